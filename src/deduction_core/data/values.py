"""What games are made of: frozen events and actions, and the kinds of their fields."""

from typing import (
    Annotated,
    Any,
    ClassVar,
    TypeVar,
    get_args,
    get_type_hints,
)

import attrs

from deduction_core.data.caching import memoized

T = TypeVar("T")


class Event:
    """Something that happened. Subclasses are frozen attrs classes that set `type`."""

    __slots__ = ()
    type: ClassVar[str]


class Action:
    """Something a seat may do. Subclasses are frozen attrs classes that set `type`."""

    __slots__ = ()
    type: ClassVar[str]
    risky: ClassVar[bool]
    """Set it on an action that can put its player out. Front ends then warn, and `random` avoids
    it. An action that does not say is risky if its type is `accuse`."""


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
