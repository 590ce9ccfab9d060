"""Collects the warnings of one request. `warnings.catch_warnings` would take other threads' too."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_wanted: ContextVar[tuple[type[Warning], list[str]] | None] = ContextVar("wanted", default=None)
_show_as_usual = warnings.showwarning


@contextmanager
def caught_warnings(category: type[Warning]) -> Iterator[list[str]]:
    """The texts of this thread's warnings of this category."""
    texts: list[str] = []
    warnings.simplefilter("always", category)
    warnings.showwarning = _show
    token = _wanted.set((category, texts))
    try:
        yield texts
    finally:
        _wanted.reset(token)


def _show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
    wanted = _wanted.get()
    if wanted is not None and category is wanted[0]:
        wanted[1].append(str(message))
    else:
        _show_as_usual(message, category, *where, **more)
