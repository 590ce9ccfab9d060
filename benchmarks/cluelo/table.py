"""Plays games of four Actors, and words the shares that come of them."""

from collections.abc import Iterable, Iterator

from deduction_core import Match
from deduction_core.bots import Score, play_out

ACTORS = 4
GAMES = 2000


def games(bot, others, seed: str, count: int) -> Iterator[tuple[Match, int]]:
    """Each game of one bot among others, with that bot's seat, which rotates."""
    for number in range(count):
        match, seat = Match.start("cluelo", ACTORS, f"{seed}-{number}"), number % ACTORS
        play_out(match, [bot if each == seat else others for each in range(ACTORS)])
        yield match, seat


def culprit_of(match: Match) -> int:
    return match.roles.index("culprit")


def share(outcomes: Iterable[bool]) -> str:
    """How many are true, with Wilson's 95% interval."""
    outcomes = list(outcomes)
    if not outcomes:
        return "no games"
    score = Score("", sum(outcomes), len(outcomes))
    low, high = score.interval
    return f"{score.win_rate:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def print_wins(title: str, rows: Iterable[tuple[str, Iterable[tuple[Match, int]]]]) -> None:
    """A table of how often one seat wins, in all and by its role."""
    print(f"| {title} | Wins | As an innocent | As the culprit |\n|---|---|---|---|")
    for name, played in rows:
        won = {"innocent": [], "culprit": []}
        for match, seat in played:
            won[match.roles[seat]].append(seat in match.winners)
        cells = map(share, (won["innocent"] + won["culprit"], *won.values()))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    print()
