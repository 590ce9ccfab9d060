"""How a function becomes a method of the protocol."""

from collections.abc import Callable
from typing import NamedTuple

MATCH_ERRORS = ("unknown_match", "bad_log", "store_error")
"""What any method with a `match` can raise."""
SEAT_ERRORS = (*MATCH_ERRORS, "illegal_action")
CHANGE_ERRORS = (*SEAT_ERRORS, "bad_options", "io_error", "limit")


class Method(NamedTuple):
    """The function takes the session, and as keywords the parameters."""

    name: str
    function: Callable[..., object]
    errors: tuple[str, ...]
    slow: bool


def method(*errors: str, slow: bool = False) -> Callable[[Callable[..., object]], Method]:
    """Name the kinds of error that a method can give. A `slow` one may take seconds."""
    return lambda function: Method(function.__name__, function, errors, slow)
