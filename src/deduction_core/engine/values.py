"""What games are made of: frozen events and actions, and the kinds of their fields."""

from collections.abc import Callable
from functools import lru_cache
from typing import (
    Annotated,
    Any,
    ClassVar,
    TypeVar,
    cast,
    get_args,
    get_type_hints,
)

import attrs

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def memoized(function: F) -> F:
    """Share the results of a pure function of frozen values, and keep its signature for mypy."""
    return cast(F, lru_cache(maxsize=4096)(function))


class Event:
    """Something that happened. Subclasses are frozen attrs classes that set `type`."""

    __slots__ = ()
    type: ClassVar[str]


class Action:
    """Something a seat may do. Subclasses are frozen attrs classes that set `type`."""

    __slots__ = ()
    type: ClassVar[str]


@attrs.frozen
class Kind:
    """Tells front ends what a field means: `Annotated[str, Kind("room")]`."""

    name: str


Seat = Annotated[int, Kind("seat")]
Card = Annotated[str, Kind("card")]
Amount = Annotated[int, Kind("amount")]

LOCAL = Kind("local")
Local = Annotated[T, LOCAL]
"""A field that stays out of plain data, such as the options that a view carries for its rules."""


@attrs.frozen
class Said(Event):
    """Table talk. It belongs to the engine, so no game's reducer ever gets it."""

    type = "said"
    seat: Seat
    text: str


@attrs.frozen
class FieldSpec:
    """One field of a frozen class, as it appears in plain data."""

    name: str
    hint: Any
    kind: str
    required: bool


@memoized
def wire_fields(cls: type) -> tuple[FieldSpec, ...]:
    """The fields of an attrs class that appear in plain data, in their declared order."""
    bare, annotated = get_type_hints(cls), get_type_hints(cls, include_extras=True)
    kinds = {field.name: _kind_of(annotated[field.name]) for field in attrs.fields(cls)}
    return tuple(
        FieldSpec(
            field.name,
            bare[field.name],
            kinds[field.name] or "value",
            required=field.default is attrs.NOTHING,
        )
        for field in attrs.fields(cls)
        if field.init and kinds[field.name] != LOCAL.name
    )


def _kind_of(hint: object) -> str | None:
    if isinstance(hint, Kind):
        return hint.name
    return next(filter(None, map(_kind_of, get_args(hint))), None)
