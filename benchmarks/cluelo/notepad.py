"""How often Cluelo's culprit wins among `notepad` bots, and how long their games are."""

from statistics import mean

import attrs

from deduction_core import Chance, Legal, Match
from deduction_core.bots import play_out
from deduction_core.games.cluelo import CLUELO, View, actions, events
from deduction_core.games.cluelo.bots.notepad.bot import Notepad

GAMES = 1000


class Bully(Notepad):
    """As the culprit it never folds, and bets the most that it may."""

    def choose(self, view: View, legal: Legal, chance: Chance) -> actions.AnyAction:
        if view.hand.guilty and view.table.phase == "bet":
            return [action for action in legal if action.type != "fold"][-1]
        return super().choose(view, legal, chance)


@attrs.frozen
class Game:
    culprit_won: bool
    ending: str
    coups: int
    turns: int
    decisions: int


def play(players: int, seed: str, bot: type[Notepad]) -> Game:
    match = Match.start(CLUELO, players, seed)
    play_out(match, [bot])
    result, kinds = match.view(None).table.result, list(map(type, match.events(None)))
    coups, turns = kinds.count(events.CoupStarted), kinds.count(events.TurnBegan)
    return Game(result.culprit in result.winners, result.ending, coups, turns, match.step)


def row(players: int, count: int) -> str:
    games = [play(players, f"balance-{n}", Notepad) for n in range(count)]
    bullied = [play(players, f"balance-{n}", Bully) for n in range(count)]
    cells = [
        str(players),
        f"{mean(game.culprit_won for game in games):.1%}",
        f"{mean(game.ending == 'framed' for game in games):.1%}",
        f"{mean(game.coups for game in games):.1f}",
        f"{mean(game.turns for game in games):.1f}",
        f"{mean(game.decisions for game in games):.0f}",
        f"{mean(game.culprit_won for game in bullied):.1%}",
    ]
    return f"| {' | '.join(cells)} |"


def report(count: int = GAMES) -> None:
    print(
        "| Actors | Culprit wins | By the scapegoat | Coups | Turns | Decisions "
        "| Culprit wins, always betting the most |"
    )
    print("|---" * 7 + "|")
    for players in CLUELO.players:
        print(row(players, count), flush=True)
