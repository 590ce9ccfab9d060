"""Reports the faults of outside programs: as warnings, or to whoever collects them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from deduction_core.bots.protocol import BotFaultWarning

_collected: ContextVar[list[str] | None] = ContextVar("collected_faults", default=None)


def report_fault(text: str) -> None:
    collected = _collected.get()
    if collected is None:
        warnings.warn(text, BotFaultWarning, stacklevel=2)
    else:
        collected.append(text)


@contextmanager
def collected_faults() -> Iterator[list[str]]:
    """Gather this thread's faults, so that a worker can send them to the process that waits.

    `warnings.catch_warnings` would not do, since it is shared by all of a worker's threads.
    """
    faults: list[str] = []
    token = _collected.set(faults)
    try:
        yield faults
    finally:
        _collected.reset(token)
