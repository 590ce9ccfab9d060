"""How often Cluedo's bots win, against each other and against opponents with other habits.

No seed here was used to tune a bot. The whole takes about half an hour of one core.
"""

import time
from collections.abc import Iterator

import attrs

from benchmarks.harness import Samples
from benchmarks.report import Figure, Target, milliseconds
from deduction_core import Chance, EngineEvent, Legal, Match
from deduction_core.bots import BotFactory, Bots, Score, play_out, run_arena
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.bots.notepad import Notepad
from deduction_core.games.cluedo.bots.sleuth.bot import Sleuth
from deduction_core.games.cluedo.deck import CATEGORIES
from deduction_core.games.cluedo.state import View

SEED = "final"


def _now_and_then(
    cards: tuple[str, ...], action: do.AnyAction, legal: Legal[do.AnyAction], chance: Chance
) -> do.AnyAction:
    """Puts one of these cards in each place of a suggestion, one time in three."""
    if isinstance(action, do.Suggest):
        for name in CATEGORIES:
            changed = [attrs.evolve(action, **{name: card}) for card in cards]
            if (allowed := [other for other in changed if other in legal]) and not chance.below(3):
                action = chance.pick(allowed)
    return action


class Bluffer(Notepad):
    """A note-taker who sometimes names its own cards."""

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        return _now_and_then(view.hand.cards, super().choose(view, legal, chance), legal, chance)


class HardFacts(Sleuth):
    """The sleuth without its hunch."""

    def observe(self, event: ev.AnyEvent | EngineEvent) -> None:
        if isinstance(event, ev.Suggested):
            Notepad.observe(self, event)
            self._evidence.note(event)
        else:
            super().observe(event)


class Misleader(HardFacts):
    """Sometimes names cards that it has seen in other hands. The expert was not tuned on it."""

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        seen = tuple(sighting.card for sighting in view.hand.seen)
        return _now_and_then(seen, super().choose(view, legal, chance), legal, chance)


def among(bot: str, opponent: str | BotFactory, players: int, games: int) -> Score:
    """One bot's score at a table of these opponents."""
    return run_arena("cluedo", [bot, *[opponent] * (players - 1)], games, seed=SEED, jobs=1).bots[0]


def escapes(fugitive: str, detectives: list[str], games: int) -> float:
    """The share of games of One against all that the fugitive wins. `deduction arena` would
    rotate the two sides into one figure, so only the detectives' seats are rotated here."""
    escaped = 0
    for game in range(games):
        first = game % len(detectives)
        options = {"variant": "one_against_all"}
        match = Match.start("cluedo", len(detectives) + 1, f"chase-{game}", options)
        play_out(match, [fugitive, *detectives[first:], *detectives[:first]])
        escaped += 0 in match.winners
    return escaped / games


def _with_interval(score: Score) -> str:
    return "{} {:.1%} ({:.1%} to {:.1%})".format(score.name, score.win_rate, *score.interval)


def _standard_game() -> Iterator[Figure]:
    tables: list[tuple[str, str | BotFactory, int, int]] = [
        ("sleuths", "sleuth", 4, 2000),
        ("notepads", "notepad", 4, 2000),
        ("bluffers", Bluffer, 4, 2000),
        ("misleaders", Misleader, 4, 480),
        ("hard-facts bots", HardFacts, 4, 480),
        ("sleuths", "sleuth", 3, 240),
        ("sleuths", "sleuth", 5, 240),
    ]
    for name, opponent, players, games in tables:
        scores = [among("expert", opponent, players, games)]
        least = 0.4 if players == 4 else 1 / players
        if opponent != "sleuth":
            scores.append(among("sleuth", opponent, players, games))
            least = scores[1].win_rate
        rate, beside = scores[0].win_rate, "; ".join(map(_with_interval, scores))
        work = f"Wins of the expert among {players - 1} {name}, {games} games"
        target = Target(100 * rate, "%", at_least=100 * least)
        yield Figure(work, Samples([rate]), "{:.1%}".format, beside, target)


def _one_against_all() -> Iterator[Figure]:
    for players in (3, 4, 5):
        notepads = ["notepad"] * (players - 1)
        usual = escapes("notepad", notepads, 1000)
        sides = [("sleuth", "the fugitive", escapes("sleuth", notepads, 1000), usual)]
        for bot, games in ("sleuth", 1000), ("expert", 200):
            rate = 1 - escapes("notepad", [bot, *notepads[1:]], games)
            sides.append((bot, "one detective", rate, 1 - usual))
        for bot, side, rate, peer in sides:
            work = f"Wins of the {bot}'s side as {side}, {players} players"
            yield Figure(work, Samples([rate]), "{:.1%}".format, f"notepad: {peer:.1%}")


def _time_to_move() -> Iterator[Figure]:
    """Only the choice of a detective card is timed, since that is the slowest kind of move."""
    for players in (3, 4, 5):
        times = []
        for game in range(5):
            match = Match.start("cluedo", players, f"{SEED}-{game}")
            with Bots(match, dict.fromkeys(range(players), "expert")) as bots:
                while (seat := bots.awaited) is not None:
                    start = time.process_time()
                    action = bots.choose(seat)
                    if match.view(seat).table.phase == "play":
                        times.append(time.process_time() - start)
                    match.act(seat, action)
        samples = Samples(times)
        target = Target(1000 * samples.median, "ms", at_most=100)
        work = f"The expert picks a card, {players} players"
        yield Figure(work, samples, milliseconds, f"slowest: {milliseconds(max(times))}", target)


def measure() -> list[Figure]:
    return [*_standard_game(), *_one_against_all(), *_time_to_move()]
