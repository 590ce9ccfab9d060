"""Keeps what plug-ins print out of a command's report."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress

_STDOUT, _STDERR = 1, 2


@contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """Whatever writes to stdout meanwhile, be it `print`, a C library or a child process, reaches
    stderr instead."""
    # If stdout has been replaced, the report does not go to the descriptor.
    shares_descriptor = sys.stdout is sys.__stdout__ and sys.stderr is not None
    descriptor = _descriptor_diverted() if shares_descriptor else nullcontext()
    with descriptor, redirect_stdout(sys.stderr):
        yield


@contextmanager
def _descriptor_diverted() -> Iterator[None]:
    original = os.dup(_STDOUT)
    _divert()
    try:
        yield
    finally:
        _flush()
        os.dup2(original, _STDOUT)
        os.close(original)
        # C libraries empty their buffers only at exit, where a plug-in's own handlers may print
        # too. The handler that was registered last runs first.
        atexit.register(_divert)


def _divert() -> None:
    _flush()
    os.dup2(_STDERR, _STDOUT)


def _flush() -> None:
    with suppress(OSError, ValueError):
        sys.stdout.flush()
