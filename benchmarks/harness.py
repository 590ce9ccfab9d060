"""What all benchmarks share. Each module has `measure() -> list[Figure]`."""

import gc
import statistics
import time
from collections.abc import Callable

import attrs


@attrs.frozen
class Figure:
    """One row of the table. The bounds apply to `value`, mostly a ratio to a peer."""

    work: str
    ours: str
    peer: str
    value: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        low = self.at_least is None or self.value >= self.at_least
        return low and (self.at_most is None or self.value <= self.at_most)


def rates(*works: Callable[[], int], rounds: int = 15, seconds: float = 0.25) -> list[float]:
    """The median rate a second of each work, which returns how many units it did.

    The works take turns, so that a noisy spell of the machine slows them all alike.
    """
    samples: list[list[float]] = [[] for _ in works]
    for work in works:
        work()
    for _ in range(rounds):
        for work, taken in zip(works, samples, strict=True):
            gc.collect()
            done, start = 0, time.perf_counter()
            while (elapsed := time.perf_counter() - start) < seconds:
                done += work()
            taken.append(done / elapsed)
    return [statistics.median(taken) for taken in samples]
