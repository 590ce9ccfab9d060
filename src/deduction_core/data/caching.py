"""Shares the results of pure functions between matches."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def memoized(function: F) -> F:
    """Share the results of a pure function of frozen values, and keep its signature for mypy."""
    return cast(F, lru_cache(maxsize=4096)(function))
