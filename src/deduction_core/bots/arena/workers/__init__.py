"""Spreads numbered jobs over processes or a Dask cluster, and gives their results in order."""

import os
from collections.abc import Callable, Generator

from deduction_core.bots.arena.workers.batches import Batches, R, WorkerDied
from deduction_core.bots.arena.workers.cluster import on_cluster
from deduction_core.bots.arena.workers.pool import in_processes

__all__ = ["WorkerDied", "parallel_map"]


def parallel_map(
    job: Callable[[int], R], count: int, processes: int | None, scheduler: str | None
) -> Generator[list[R], None, None]:
    """The results of `job(0)` to `job(count - 1)`, a batch at a time. Closing it ends the work."""
    batches = Batches(job, count)
    if scheduler is not None:
        yield from on_cluster(batches, scheduler)
    elif (processes := processes or _cores()) > 1:
        yield from in_processes(batches, min(processes, count))
    else:
        yield from batches.run_here()


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
