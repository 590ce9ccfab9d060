"""The exact odds of every card, against python-sat saying only where each card can lie."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Minisat22

from benchmarks.harness import Figure
from deduction_core import Match, SeatLog
from deduction_core.bots import play_out
from deduction_core.games.cluedo.deduction.evidence import puzzle_of
from deduction_core.notebook import notebook
from deduction_core.notebook.counting.deals import Deals
from deduction_core.notebook.counting.facts import ASIDE, Puzzle

GAMES = 20
POSITIONS_IN_A_GAME = 10
REPEATS = 3

Places = dict[tuple[str, int], int]


def positions(*, spectator: bool, games: int) -> Iterator[SeatLog[Any, Any, Any]]:
    """Evenly spaced through games of 3, 4 and 5 players, from the deal on."""
    for players in (3, 4, 5):
        for game in range(games):
            match = Match.start("cluedo", players, f"benchmark-{game}")
            play_out(match)
            log = match.seen_by(None if spectator else game % players)
            for part in range(POSITIONS_IN_A_GAME):
                yield log.at(match.step * part // POSITIONS_IN_A_GAME)


def exact_grid(puzzle: Puzzle) -> dict[str, list[float]]:
    deals = Deals(puzzle)
    return {card: [count / deals.total for count in row] for card, row in deals.counts.items()}


@cache
def rules_of_the_deal(blank: tuple[Any, ...]) -> tuple[Places, list[list[int]]]:
    """Encoded once for each table size, which spares the peer that time."""
    puzzle, pool = Puzzle(*blank), IDPool()
    holders = [*range(len(puzzle.hand_sizes)), ASIDE]
    places = {(card, seat): pool.id((card, seat)) for card in puzzle.cards for seat in holders}
    exactly = [([places[card, holder] for holder in holders], 1) for card in puzzle.cards]
    exactly += [([places[card, ASIDE] for card in cards], 1) for cards in puzzle.categories]
    for seat, size in enumerate(puzzle.hand_sizes):
        exactly.append(([places[card, seat] for card in puzzle.cards], size))
    encoded = (CardEnc.equals(some, count, vpool=pool) for some, count in exactly)
    return places, [clause for formula in encoded for clause in formula.clauses]


def sat_grid(puzzle: Puzzle) -> set[tuple[str, int]]:
    """The places that are possible. Each model found answers for all its places at once."""
    places, clauses = rules_of_the_deal((puzzle.categories, puzzle.hand_sizes))
    possible: set[int] = set()
    with Minisat22(bootstrap_with=clauses) as solver:
        for fact in puzzle.facts:
            named = [places[card, fact.holder] for card in fact.cards]
            solver.append_formula([named] if fact.has else [[-place] for place in named])
        for place in places.values():
            if place not in possible and solver.solve(assumptions=[place]):
                possible.update(solver.get_model()[: len(places)])
    return {where for where, place in places.items() if place in possible}


def check_agreement(puzzle: Puzzle) -> None:
    holders = [*range(len(puzzle.hand_sizes)), ASIDE]
    odds = exact_grid(puzzle)
    if sat_grid(puzzle) != {(card, seat) for card in odds for seat in holders if odds[card][seat]}:
        raise AssertionError(f"the two disagree on {puzzle}")


def milliseconds(work: Callable[[Any], object], position: object) -> float:
    """The best of a few tries, so that the slowest positions are not the machine's hiccups."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work(position)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def timings(*, spectator: bool, games: int) -> list[tuple[float, ...]]:
    """For the exact grid, the peer's and the whole notebook, the time of each position."""
    rows = []
    for log in positions(spectator=spectator, games=games):
        puzzle = puzzle_of(log)
        check_agreement(puzzle)
        works = (exact_grid, puzzle), (sat_grid, puzzle), (notebook, log)
        rows.append([milliseconds(work, position) for work, position in works])
    return list(zip(*rows, strict=True))


def compared(work: str, ours: float, sat: tuple[float, ...], at_most: float | None) -> Figure:
    peer = statistics.median(sat)
    shown = f"python-sat, median yes/no grid: {peer:.2f} ms"
    return Figure(work, f"{ours:.2f} ms", shown, ours / peer, at_most=at_most)


def measure() -> list[Figure]:
    grid, sat, whole = timings(spectator=False, games=GAMES)
    watched, watched_sat, _ = timings(spectator=True, games=GAMES // 5)
    slowest = statistics.mean(sorted(grid)[-len(grid) // 100 :])
    return [
        compared("A player's exact odds, median", statistics.median(grid), sat, 0.5),
        compared("A player's exact odds, mean of the slowest 1%", slowest, sat, 10),
        compared("A player's whole notebook from events", statistics.median(whole), sat, None),
        compared("A spectator's exact odds, median", statistics.median(watched), watched_sat, None),
    ]
