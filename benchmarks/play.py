"""Decisions a second, forks, the cost of a step late in a game, and the memory of a match."""

import gc
import tracemalloc
from collections.abc import Callable

from benchmarks import games
from benchmarks.harness import Figure, rates
from deduction_core import Match


def measure() -> list[Figure]:
    return [*_decisions(), *_forks(), _late_steps(), _memory()]


def _decisions() -> list[Figure]:
    cluedo, uno, hanabi, cluelo, stud = rates(
        games.ours("cluedo"),
        games.rlcard_uno(),
        games.open_spiel_hanabi(),
        games.ours("cluelo"),
        games.pokerkit_stud(),
    )

    def figure(game: str, rate: float, peer: str, peer_rate: float, target: float | None) -> Figure:
        work = f"{game} decisions/s, with the actor's view"
        return Figure(
            work, f"{rate:,.0f}", f"{peer}, {peer_rate:,.0f}", rate / peer_rate, at_least=target
        )

    return [
        figure("Cluedo", cluedo, "RLCard Uno", uno, 1.3),
        figure("Cluedo", cluedo, "OpenSpiel's C++ Hanabi", hanabi, None),
        figure("Cluelo", cluelo, "PokerKit seven-card stud", stud, 6),
    ]


def _repeated(copy: Callable[[], object], times: int = 100) -> Callable[[], int]:
    def work() -> int:
        for _ in range(times):
            copy()
        return times

    return work


def _forks() -> list[Figure]:
    match = games.random_match("cluedo", 0)
    fork, dominoes, hanabi = rates(
        _repeated(match.at(match.step // 2).fork),
        _repeated(games.open_spiel_state("python_block_dominoes", 18).clone),
        _repeated(games.open_spiel_state("hanabi", 14).clone),
        seconds=0.1,
    )
    return [
        Figure(
            "Forks/s in mid-game",
            f"{fork:,.0f}",
            f"{peer}, {rate:,.0f}",
            fork / rate,
            at_least=target,
        )
        for peer, rate, target in [
            ("OpenSpiel's Python dominoes", dominoes, 30),
            ("OpenSpiel's C++ Hanabi", hanabi, None),
        ]
    ]


def _late_steps() -> Figure:
    """500 steps from two points of one long game, each polled as a host would."""

    def play(match: Match, steps: int, seen: list[int]) -> int:
        for _ in range(steps):
            seat = match.to_act[0]
            match.act(seat, match.legal(seat)[0])
            seen[seat] += len(match.events(seat, seen[seat]))
        return steps

    long_game = Match.start("cluedo", games.PLAYERS, 0, {"reshuffles": 100})
    play(long_game, 9000, [0] * games.PLAYERS)

    def stretch(step: int) -> Callable[[], int]:
        start = long_game.at(step)
        seen = [len(start.events(seat)) for seat in range(games.PLAYERS)]
        return lambda: play(start.fork(), 500, seen.copy())

    early, late = rates(stretch(100), stretch(8000), seconds=0.15)
    work = "Cost of a step from step 8,000 on"
    return Figure(
        work,
        f"{1e6 / late:.1f} µs",
        f"from step 100 on, {1e6 / early:.1f} µs",
        early / late,
        at_most=1.2,
    )


def _memory(count: int = 300) -> Figure:
    gc.collect()
    tracemalloc.start()
    matches = [games.random_match("cluedo", seed) for seed in range(count)]
    gc.collect()
    size = tracemalloc.get_traced_memory()[0] / count / 1000
    tracemalloc.stop()
    steps = sum(match.step for match in matches) / count
    work = "Memory of a finished four-player Cluedo match"
    return Figure(work, f"{steps:.0f} steps", "none", size, "kB", at_most=100)
