"""Spreads numbered jobs over processes or a Dask cluster, and gives their results in order.

Only a few batches are under way at a time, so memory does not grow with the number of jobs.
"""

import importlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from deduction_core.data.errors import BadOptions, DeductionError, PluginError

R = TypeVar("R")

# Long enough to hide the cost of sending a batch, short enough for a lively progress bar.
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 200
_BATCHES_PER_WORKER = 3
_CLUSTER_PATIENCE_SECONDS = 15
_MOST_PROCESSES = 61 if sys.platform == "win32" else 1024


class WorkerDied(Exception):
    """This job ended its process, and did so again when it was run alone."""

    def __init__(self, number: int) -> None:
        self.number = number


def parallel_map(
    job: Callable[[int], R], count: int, processes: int | None, scheduler: str | None
) -> Generator[list[R], None, None]:
    """The results of `job(0)` to `job(count - 1)`, a batch at a time. Closing it ends the work."""
    queue = _Queue(job, count)
    if scheduler is not None:
        yield from _on_cluster(queue, scheduler)
    elif (processes := processes or _cores()) > 1:
        yield from _in_processes(queue, min(processes, count, _MOST_PROCESSES))
    else:
        yield from queue.run_here()


class _Queue(Generic[R]):
    """The jobs below `done` have given their results, and those below `sent` were handed out."""

    def __init__(self, job: Callable[[int], R], count: int) -> None:
        self.job, self.count = job, count
        self.done = self.sent = 0
        self._batch_size = 1

    def run_here(self) -> Iterator[list[R]]:
        while self.done < self.count:
            yield self._collect(*_run_batch(self.job, self._next_batch(1)))

    def run_on(self, executor: Executor, workers: int) -> Iterator[list[R]]:
        pending: deque[Future[tuple[list[R], float]]] = deque()
        while self.done < self.count:
            while self.sent < self.count and len(pending) < _BATCHES_PER_WORKER * workers:
                pending.append(executor.submit(_run_batch, self.job, self._next_batch(workers)))
            yield self._collect(*pending.popleft().result())

    def repeat_singly(self, executor: Executor) -> Iterator[list[R]]:
        """Run the jobs again that were handed out in vain, each alone."""
        for number in range(self.done, self.sent):
            batch = range(number, number + 1)
            yield self._collect(*executor.submit(_run_batch, self.job, batch).result())

    def _next_batch(self, workers: int) -> range:
        # Batches shrink towards the end, so that all workers finish together.
        size = max(1, min(self._batch_size, (self.count - self.sent) // workers))
        self.sent += size
        return range(self.sent - size, self.sent)

    def _collect(self, results: list[R], seconds: float) -> list[R]:
        self.done += len(results)
        fitting = int(len(results) * _BATCH_SECONDS / max(seconds, 1e-6))
        self._batch_size = min(fitting, _LARGEST_BATCH)
        return results


def _run_batch(job: Callable[[int], R], numbers: range) -> tuple[list[R], float]:
    start = time.perf_counter()
    return [job(number) for number in numbers], time.perf_counter() - start


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _in_processes(queue: _Queue[R], processes: int) -> Iterator[list[R]]:
    try:
        pickle.dumps(queue.job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        advice = "define them at the top of a module, or use jobs=1"
        raise BadOptions(f"the bots cannot be sent to a worker ({error}); {advice}") from None
    while queue.done < queue.count:
        try:
            with _pool(processes) as pool:
                yield from queue.run_on(pool, processes)
        except BrokenProcessPool:
            # Either a job is to blame, which shows when it runs alone, or nothing is lost.
            try:
                with _pool(1) as pool:
                    yield from queue.repeat_singly(pool)
            except BrokenProcessPool:
                raise WorkerDied(queue.done) from None


@contextmanager
def _pool(processes: int) -> Iterator[Executor]:
    stop_signal, stopper = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=(stop_signal,))
    with stop_signal, stopper, pool:
        try:
            yield pool
        except BaseException:
            # Left alone, the pool would wait for every job, even one that never ends.
            stopper.send_bytes(b"")
            raise


def _start_worker(stop_signal: Any) -> None:  # pragma: no cover - runs in the worker
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([stop_signal, parent.sentinel])
        os._exit(1)

    # Ctrl-C reaches every process of the terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, lambda *_: None)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _on_cluster(queue: _Queue[R], address: str) -> Iterator[list[R]]:
    try:
        distributed: Any = importlib.import_module("distributed")
    except ImportError:
        raise PluginError('a cluster needs Dask: pip install ".[dask]" in the checkout') from None
    try:
        with distributed.Client(
            address, timeout=_CLUSTER_PATIENCE_SECONDS, set_as_default=False
        ) as client:
            client.wait_for_workers(1, timeout=_CLUSTER_PATIENCE_SECONDS)
            threads = sum(client.nthreads().values())
            yield from queue.run_on(client.get_executor(pure=False), max(threads, 1))
    except DeductionError:
        raise
    except Exception as error:
        games = f" in games {queue.done} to {queue.sent - 1}" if queue.sent else ""
        cause = f"{type(error).__name__}: {error}"
        raise PluginError(f"the Dask cluster at {address} failed{games}: {cause}") from error
