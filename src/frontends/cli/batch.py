"""Runs one job over many logs: finds them in folders, uses all cores, and shows progress."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from deduction_core import DeductionError, FileError
from frontends.console import complain
from frontends.progress import progress_bar
from frontends.settings import LOG_ENDINGS

R = TypeVar("R")

Jobs = Annotated[
    int | None,
    typer.Option(
        metavar="J", min=1, help="The number of worker processes.", show_default="all cores"
    ),
]

_FILES_WORTH_A_WORKER = 16
"""Starting a process takes as long as several logs do."""
_LARGEST_BATCH = 8
_MOST_WORKERS = 61 if sys.platform == "win32" else 1024


def find_logs(paths: Sequence[Path]) -> list[Path]:
    """Files as they are given, and in place of a folder the logs in and below it, by name."""
    return [log for path in paths for log in (_logs_in(path) if path.is_dir() else [path])]


def run_on_logs(
    job: Callable[[Path], R], files: Sequence[Path], jobs: int | None
) -> Iterator[tuple[Path, R | DeductionError]]:
    """Each file in turn, with the job's result or its error. The job must be fit for pickle."""
    workers = jobs or min(_cores(), len(files) // _FILES_WORTH_A_WORKER)
    bar = progress_bar() if len(files) > 1 else nullcontext(lambda done, total: None)
    with _mapped(partial(_attempt, job), files, workers) as outcomes, bar as show:
        show(0, len(files))
        for done, (file, (outcome, warned)) in enumerate(zip(files, outcomes, strict=True), 1):
            for warning in warned:
                complain(f"warning: {warning}")
            yield file, outcome
            show(done, len(files))


def _logs_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise FileError(f"cannot read the folder {error.filename}: {error.strerror}")

    # `Path.rglob` would pass over a folder that cannot be read.
    found = (Path(at, name) for at, _, names in os.walk(folder, onerror=refuse) for name in names)
    logs = sorted(file for file in found if file.suffix.lower() in LOG_ENDINGS)
    if not logs:
        raise FileError(f"the folder {folder} has no {' or '.join(LOG_ENDINGS)} file")
    return logs


def _attempt(job: Callable[[Path], R], file: Path) -> tuple[R | DeductionError, list[str]]:
    """Warnings are handed back too, so that they come out in order and from one process."""
    with warnings.catch_warnings(record=True) as warned:
        outcome: R | DeductionError
        try:
            outcome = job(file)
        except DeductionError as error:
            outcome = error
    return outcome, [str(warning.message) for warning in warned]


@contextmanager
def _mapped(job: Callable[[Path], R], files: Sequence[Path], workers: int) -> Iterator[Iterator[R]]:
    workers = min(workers, len(files), _MOST_WORKERS)
    if workers < 2:
        yield map(job, files)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_start_worker)
    try:
        batch = min(len(files) // (4 * workers) + 1, _LARGEST_BATCH)
        yield pool.map(job, files, chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    from multiprocessing import parent_process

    def end_with(parent: Any) -> None:
        parent.join()
        os._exit(1)

    # Ctrl-C reaches every process of the terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=(parent_process(),), daemon=True).start()


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
