"""What games are made of: frozen events and actions, and the kinds of their fields."""

from collections.abc import Callable
from functools import lru_cache
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    ParamSpec,
    TypeVar,
    cast,
    get_args,
    get_type_hints,
)

import attrs

T = TypeVar("T")
P = ParamSpec("P")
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


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one item exchanged."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """A frozen, slotted attrs class's constructor, at under half the cost. It takes every field."""
    names = [field.name for field in attrs.fields(cast(type, cls))]
    return _compile(cast(type, cls), ", ".join(names), [f"_new.{name} = {name}" for name in names])


def copier(cls: type[T]) -> Callable[..., T]:
    """`replace` for one class that is copied at nearly every event, and a third quicker."""
    names = [field.name for field in attrs.fields(cast(type, cls))]
    body = [f"_new.{name} = _old.{name} if {name} is ... else {name}" for name in names]
    return _compile(cls, ", ".join(["_old", *(f"{name}=..." for name in names)]), body)


_replacers: dict[type, Callable[[Any, dict[str, Any]], Any]] = {}


def _make_replacer(cls: type) -> Callable[[Any, dict[str, Any]], Any]:
    body = [f"_new.{field.name} = old.{field.name}" for field in attrs.fields(cls)]
    body.append("for name in changes: setattr(_new, name, changes[name])")
    return _replacers.setdefault(cls, _compile(cls, "old, changes", body))


_HOOKS = ("__new__", "__init__", "__setattr__", "__delattr__")


def _compile(cls: type, parameters: str, body: list[str]) -> Callable[..., Any]:
    # A frozen class pays a function call for each field it sets. So fill in a writable twin with
    # the same slots, and turn it into the frozen class before anyone else can see it.
    writable = {name: getattr(object, name) for name in _HOOKS}
    twin = type(cls.__name__, (cls,), {"__slots__": (), **writable})
    lines = ["_new = _twin()", *body, "_new.__class__ = _frozen", "return _new"]
    scope: dict[str, Any] = {"_twin": twin, "_frozen": cls}
    exec("\n    ".join([f"def build({parameters}):", *lines]), scope)
    return cast(Callable[..., Any], scope["build"])


if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for attrs' own function.
    from attrs import evolve as replace
else:

    def replace(value, /, **changes):
        """Copy a frozen, slotted attrs object with some fields changed.

        Like `attrs.evolve`, but quick enough for reducers, since it runs no `__init__`: so no
        validator or converter either, and it is not for classes that cache their hash.
        """
        return (_replacers.get(type(value)) or _make_replacer(type(value)))(value, changes)


__all__ = [
    "Action",
    "Amount",
    "Card",
    "Event",
    "FieldSpec",
    "Kind",
    "Local",
    "Said",
    "Seat",
    "constructor",
    "copier",
    "memoized",
    "put",
    "replace",
    "wire_fields",
]
