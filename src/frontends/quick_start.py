"""Lets a command have flags, and yet start without loading Typer when it is given none."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., None])


class Flag(NamedTuple):
    """What `--help` says about one parameter."""

    metavar: str
    help: str


def quick_start(**flags: Flag) -> Callable[[F], F]:
    """Mark a command whose parameters all have plain defaults, and describe them by name.

    @quick_start(store=Flag("URL", "Keep the matches here."))
    def serve(store: str | None = None) -> None: ...
    """

    def mark(command: F) -> F:
        vars(command)["quick_start_flags"] = flags
        return command

    return mark


def quick_start_flags(command: Callable[..., Any]) -> Mapping[str, Flag] | None:
    """The flags of a marked command, and None for any other."""
    return getattr(command, "quick_start_flags", None)
