"""The arena: two workers against one, with the start of the processes included."""

from benchmarks.harness import Figure, rates
from deduction_core.bots import run_arena

GAMES = 700


def _play(jobs: int) -> int:
    return run_arena("cluedo", ["notepad"], GAMES, seed="benchmark", jobs=jobs).games


def measure() -> list[Figure]:
    two, one = rates(lambda: _play(2), lambda: _play(1), rounds=5)
    return [
        Figure(
            "Arena, Cluedo with four `notepad` bots",
            f"{two:,.0f} games/s with two workers",
            f"{one:,.0f} games/s with one",
            two / one,
            at_least=1.7,
        )
    ]
