"""A tournament of bots.

Game number `n` has the seed `f"{seed}-{n}"`, and its seating follows from `n` too. So a game
depends on nothing but its number, wherever and whenever it is played.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from itertools import cycle, islice
from math import sqrt
from pathlib import Path
from typing import Any

import attrs

from deduction_core.bots.lookup import factory_of, lineup_of
from deduction_core.bots.protocol import BotFactory
from deduction_core.bots.seating import Bots
from deduction_core.data.errors import BadOptions, DeductionError, PluginError, quote
from deduction_core.data.files import PathLike, file_errors, replace_file
from deduction_core.engine.chance import settle_seed
from deduction_core.engine.match import Match
from deduction_core.engine.registry import find_game, is_rules
from deduction_core.engine.rules import AnyRules
from deduction_core.engine.setup import Setup
from deduction_core.log.storage import dumps

_Z_95 = 1.959963984540054


@attrs.frozen
class Score:
    """How one entry of the line-up did. A shared win counts in full for each winner."""

    name: str
    wins: int
    games: int

    @property
    def win_rate(self) -> float:
        """The share of the games that it won."""
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        losses = self.games - self.wins
        return _lowest_rate(self.wins, self.games), 1 - _lowest_rate(losses, self.games)


@attrs.frozen
class Standings:
    """The result of the first `games` games."""

    seed: str
    games: int
    bots: tuple[Score, ...]
    """In the order given."""
    without_winner: int
    digest: str
    """The sum of the games' digests, modulo 2^256."""


class GameFailed(PluginError):
    """A game of the arena broke off. Its `seed`, `players` and `bots`, by seat, reproduce it."""

    def __init__(self, message: str, seed: str, players: int, bots: tuple[str, ...]) -> None:
        super().__init__(message)
        self.seed, self.players, self.bots = seed, players, bots

    def __reduce__(self) -> tuple[Any, ...]:
        return GameFailed, (str(self), self.seed, self.players, self.bots)


def run_arena(
    game: str | AnyRules,
    bots: Sequence[str | BotFactory],
    games: int,
    *,
    players: int | None = None,
    seed: str | int | None = None,
    options: object = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    logs: PathLike | None = None,
    progress: Callable[[Standings], object] | None = None,
) -> Standings:
    """Play many games with the seats rotated, and count each bot's wins.

    There is one player for each bot, unless `players` or the game needs more: then the list
    repeats. The games run in `jobs` processes, by default one a core and with 1 in this one, or
    on the Dask cluster at `scheduler`. `logs` is a folder to save them in, and `progress` gets the
    standings as they grow. Raises `GameFailed` for the first game in which anything raises.
    """
    # Imported late: hosts that only seat bots do not pay for multiprocessing.
    from deduction_core.bots.arena.workers import WorkerDied, parallel_map

    for name, count in [("games", games), ("jobs", 1 if jobs is None else jobs)]:
        if type(count) is not int or count < 1:
            raise BadOptions(f"{name} is a whole number from 1 up, not {quote(count)}")
    if progress is not None and not callable(progress):
        raise BadOptions(f"progress is a function that takes the standings, not {quote(progress)}")
    if jobs is not None and scheduler is not None:
        raise BadOptions("give jobs or a scheduler, not both: a cluster has its own workers")
    plan = _plan(game, bots, players, options, settle_seed(seed), keeps_logs=logs is not None)
    if logs is not None:
        with file_errors("make the folder", logs):
            Path(logs).mkdir(parents=True, exist_ok=True)
    tally = _Tally()
    try:
        with closing(parallel_map(plan.play, games, jobs, scheduler)) as batches:
            for outcomes in batches:
                for outcome in outcomes:
                    if logs is not None:
                        # With the digest in its name, a log never replaces another game's.
                        name = f"{tally.games:06}-{outcome.digest[:8]}.dlog"
                        replace_file(Path(logs, name), outcome.log)
                    tally.add(outcome)
                if progress is not None:
                    progress(tally.standings(plan))
    except WorkerDied as death:
        raise plan.failure(death.number, "it ends the process that plays it") from None
    return tally.standings(plan)


@attrs.frozen
class _Outcome:
    winners: tuple[int, ...]
    """As places in the line-up."""
    digest: str
    log: bytes


@attrs.frozen
class _Plan:
    """All that a worker needs to play any game by its number."""

    rules: AnyRules
    players: int
    options: object
    seed: str
    lineup: tuple[str | BotFactory, ...]
    """The bots of game 0, by seat."""
    scored: int
    keeps_logs: bool

    def places(self, number: int) -> list[int]:
        """Each seat's place in the line-up. Seats beyond the players' own do not rotate.

        It matters who one's neighbours are, so each full rotation takes the next order of bots.
        """
        rotation, shift = divmod(number, self.players)
        order, rest = [0], list(range(1, self.players))
        while rest:
            rotation, pick = divmod(rotation, len(rest))
            order.append(rest.pop(pick))
        return [*order[-shift:], *order[:-shift], *range(self.players, len(self.lineup))]

    def play(self, number: int) -> _Outcome:
        places, acting = self.places(number), None
        bots = {seat: self.lineup[place] for seat, place in enumerate(places)}
        try:
            match = Match.start(self.rules, self.players, self._seed_of(number), self.options)
            with Bots(match, bots) as seated:
                while (acting := seated.awaited) is not None:
                    match.act(acting, seated.choose(acting))
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, DeductionError) else repr(error)
            if acting is not None:
                cause = f"{_name(bots[acting])} in seat {acting} at step {match.step}: {cause}"
            raise self.failure(number, cause) from error
        winners = tuple(places[seat] for seat in match.winners)
        return _Outcome(winners, match.digest, dumps(match) if self.keeps_logs else b"")

    def failure(self, number: int, cause: str) -> GameFailed:
        seed = self._seed_of(number)
        bots = tuple(_name(self.lineup[place]) for place in self.places(number))
        message = f"the game with the seed {seed!r} failed: {cause}"
        return GameFailed(message, seed, self.players, bots)

    def _seed_of(self, number: int) -> str:
        return f"{self.seed}-{number}"


@attrs.define
class _Tally:
    games: int = 0
    wins: Counter[int] = attrs.Factory(Counter)
    without_winner: int = 0
    digest: int = 0

    def add(self, outcome: _Outcome) -> None:
        self.games += 1
        self.wins.update(outcome.winners)
        self.without_winner += not outcome.winners
        self.digest = (self.digest + int(outcome.digest, 16)) % 2**256

    def standings(self, plan: _Plan) -> Standings:
        entries = enumerate(plan.lineup[: plan.scored])
        scores = tuple(Score(_name(bot), self.wins[place], self.games) for place, bot in entries)
        return Standings(plan.seed, self.games, scores, self.without_winner, f"{self.digest:064x}")


def _plan(
    game: Any,
    bots: Sequence[str | BotFactory],
    players: int | None,
    options: object,
    seed: str,
    *,
    keeps_logs: bool,
) -> _Plan:
    rules: AnyRules = game if is_rules(game) else find_game(game)
    given = lineup_of(bots)
    if not given:
        raise BadOptions("the arena needs at least one bot")
    if players is None and len(given) >= min(rules.players):
        players = max(count for count in rules.players if count <= len(given))
    setup = Setup.of(rules, players, options)
    if len(given) > setup.seats:
        raise BadOptions(f"there are {len(given)} bots for {setup.seats} seats")
    scored = list(islice(cycle(given), max(len(given), setup.players)))
    lineup = (*scored, *[rules.default_bot] * (setup.seats - len(scored)))
    for bot in lineup:
        factory_of(rules.id, bot)
    options = dict(options) if isinstance(options, Mapping) else options
    return _Plan(rules, setup.players, options, seed, lineup, len(scored), keeps_logs)


def _name(bot: str | BotFactory) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def _lowest_rate(hits: int, trials: int) -> float:
    if hits == 0:
        return 0.0
    margin = _Z_95 * sqrt(hits * (trials - hits) / trials + _Z_95**2 / 4)
    return (hits + _Z_95**2 / 2 - margin) / (trials + _Z_95**2)
