"""Cuts numbered jobs into batches, and collects their results in order.

Only a few batches are under way at a time, so memory does not grow with the number of jobs.
"""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeAlias, TypeVar

from deduction_core.data.errors import BadOptions

R = TypeVar("R")

Batch: TypeAlias = tuple[list[Any], float]
"""The results of some jobs, and the seconds that they took."""
Submit: TypeAlias = Callable[[range], Callable[[], Batch]]
"""Hands these numbers to a worker, and gives a function that waits for the batch."""

# Long enough to hide the cost of sending a batch, short enough for a lively progress bar.
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 200
_BATCHES_PER_WORKER = 3

_ADVICE = "define them at the top of a module that workers can import, or use jobs=1"


class WorkerDied(Exception):
    """This job ended its process, and did so again when it was run alone."""

    def __init__(self, number: int) -> None:
        self.number = number


class Batches(Generic[R]):
    """The jobs below `done` have given their results, and those below `sent` were handed out."""

    def __init__(self, job: Callable[[int], R], count: int) -> None:
        self.job, self.count = job, count
        self.done = self.sent = 0
        self._batch_size = 1

    def run_here(self) -> Iterator[list[R]]:
        while self.done < self.count:
            yield self._collect(*_run(self.job, self._next_batch(1)))

    def run_on(self, submit: Submit, workers: int) -> Iterator[list[R]]:
        pending: deque[Callable[[], Batch]] = deque()
        while self.done < self.count:
            while self.sent < self.count and len(pending) < _BATCHES_PER_WORKER * workers:
                pending.append(submit(self._next_batch(workers)))
            yield self._collect(*pending.popleft()())

    def repeat_singly(self, submit: Submit) -> Iterator[list[R]]:
        """Run the jobs again that were handed out in vain, each alone."""
        for number in range(self.done, self.sent):
            yield self._collect(*submit(range(number, number + 1))())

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


def pack(job: Callable[[int], object], dumps: Callable[[object], bytes]) -> bytes:
    """The job as `run_packed` takes it."""
    try:
        return dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise BadOptions(f"the bots cannot be sent to a worker ({error}); {_ADVICE}") from None


def run_packed(packed: bytes, numbers: range) -> Batch:
    """Runs in a worker. If a pool unpickled the job itself, a failure would end the worker."""
    try:
        job = pickle.loads(packed)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BadOptions(f"a worker cannot load the game or bots ({cause}); {_ADVICE}") from None
    return _run(job, numbers)


def _run(job: Callable[[int], R], numbers: range) -> tuple[list[R], float]:
    start = time.perf_counter()
    return [job(number) for number in numbers], time.perf_counter() - start
