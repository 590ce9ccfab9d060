"""Runs batches in local processes, whether they are forked or start afresh."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any

from deduction_core.bots.arena.workers.batches import (
    Batches,
    R,
    Submit,
    WorkerDied,
    pack,
    run_packed,
)
from deduction_core.data.errors import PluginError

_MOST_PROCESSES = 61 if sys.platform == "win32" else 1024
_STDOUT, _STDERR = 1, 2


def in_processes(batches: Batches[R], processes: int) -> Iterator[list[R]]:
    packed, processes = pack(batches.job, pickle.dumps), min(processes, _MOST_PROCESSES)
    while batches.done < batches.count:
        try:
            with _pool(packed, processes) as submit:
                yield from batches.run_on(submit, processes)
        except BrokenProcessPool:
            # Either a job is to blame, which shows when it runs alone, or nothing is lost.
            try:
                with _pool(packed, 1) as submit:
                    _check_start(submit)
                    yield from batches.repeat_singly(submit)
            except BrokenProcessPool:
                raise WorkerDied(batches.done) from None


def _check_start(submit: Submit) -> None:
    """No job is to blame for a worker that dies of an empty batch."""
    try:
        submit(range(0))()
    except BrokenProcessPool:
        raise PluginError(
            "the worker processes end before they do any work. Each imports the main script, so "
            'it must be a file with its work under `if __name__ == "__main__":`; or use jobs=1'
        ) from None


@contextmanager
def _pool(packed: bytes, processes: int) -> Iterator[Submit]:
    stop_signal, stopper = multiprocessing.Pipe(duplex=False)
    settings = stop_signal, sys.stdout is sys.stderr
    pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=settings)
    with stop_signal, stopper, pool:
        try:
            yield lambda numbers: pool.submit(run_packed, packed, numbers).result
        except BaseException:
            # Left alone, the pool would wait for every job, even one that never ends.
            stopper.send_bytes(b"")
            raise


def _start_worker(stop_signal: Any, prints_to_stderr: bool) -> None:  # pragma: no cover
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        wait([stop_signal, parent.sentinel])
        os._exit(1)

    if prints_to_stderr:
        # The parent has redirected its prints, which only a forked worker would inherit.
        os.dup2(_STDERR, _STDOUT)
        sys.stdout = sys.stderr
    # Ctrl-C reaches every process of the terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, lambda *_: None)
    threading.Thread(target=end_with_parent, daemon=True).start()
