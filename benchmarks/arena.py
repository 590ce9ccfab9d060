"""The arena: two workers against one, with the start of the processes included."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks.harness import Turn, compare, timed
from benchmarks.report import Figure, Target, per_second
from deduction_core.bots import run_arena

GAMES = 700


@contextmanager
def _arena(jobs: int) -> Iterator[Turn]:
    play = partial(run_arena, "cluedo", ["notepad"], GAMES, seed="benchmark", jobs=jobs)
    yield timed(lambda: play().games, time.perf_counter)


def measure() -> list[Figure]:
    two, one = compare(partial(_arena, 2), alone=[partial(_arena, 1)], rounds=5, warm_up=0)
    return [
        Figure(
            "Arena games with two workers, Cluedo with four `notepad` bots",
            two,
            per_second,
            f"one worker: {per_second(one.median)}",
            Target(one.times(two), at_least=1.7),
        )
    ]
