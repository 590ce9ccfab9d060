"""What a type hint means as plain data.

This is the only module that takes hints apart. Reading, writing, schemas and the description of
options all work from the shapes that it gives, so they cannot disagree about a type.
"""

from collections.abc import Iterator
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, NewType, TypeAlias, Union, get_args, get_origin, get_type_hints

import attrs

from deduction_core.data.caching import memoized
from deduction_core.data.values import LOCAL, Action, Event, Kind

SUPPORTED = "text, whole numbers, booleans, None, Literal, enums, tuples and frozen attrs classes"


@attrs.frozen(eq=False)
class Scalar:
    """Text, a whole number, a boolean or None."""

    type: type


@attrs.frozen(eq=False)
class OneOf:
    """A `Literal` or an enum: its values, and the plain form of each."""

    values: tuple[Any, ...]
    plain: tuple[Any, ...]


@attrs.frozen(eq=False)
class ListOf:
    """A tuple of any length."""

    item: "Shape"


@attrs.frozen(eq=False)
class FixedList:
    """A tuple with a type for each place."""

    items: tuple["Shape", ...]


@attrs.frozen(eq=False)
class AnyOf:
    """A union."""

    members: tuple["Shape", ...]

    @property
    def without_none(self) -> tuple["Shape", ...]:
        return tuple(member for member in self.members if member is not NONE)


@attrs.frozen(eq=False)
class Instance:
    """An attrs class. Its fields are looked up when needed, since a class may hold itself."""

    cls: type


@attrs.frozen(eq=False)
class Unsupported:
    """A type without one fixed plain form, such as a float, a set, a dict or a path."""

    hint: Any


Shape: TypeAlias = Scalar | OneOf | ListOf | FixedList | AnyOf | Instance | Unsupported

NONE = Scalar(NoneType)
_SCALARS = (Scalar(bool), Scalar(int), Scalar(str), NONE)


@attrs.frozen
class FieldSpec:
    """One field of a frozen class, as it appears in plain data."""

    name: str
    hint: Any
    shape: Shape
    kind: str
    required: bool


def shape_of(hint: Any) -> Shape:
    """The shape of a hint without `Annotated` parts."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return _one_of(hint, arguments)
    if origin in (Union, UnionType):
        return AnyOf(tuple(map(shape_of, arguments)))
    if origin is tuple:
        items = tuple(shape_of(item) for item in arguments if item is not ...)
        return ListOf(items[0]) if ... in arguments else FixedList(items)
    if isinstance(hint, NewType):
        return shape_of(hint.__supertype__)
    if not isinstance(hint, type):
        return Unsupported(hint)
    if issubclass(hint, Enum):
        return _one_of(hint, tuple(hint))
    if attrs.has(hint):
        return Instance(hint)
    return next((shape for shape in _SCALARS if issubclass(hint, shape.type)), Unsupported(hint))


@memoized
def wire_fields(cls: type) -> tuple[FieldSpec, ...]:
    """The fields of an attrs class that appear in plain data, in their declared order."""
    bare, annotated = get_type_hints(cls), get_type_hints(cls, include_extras=True)
    specs = []
    for field in attrs.fields(cls):
        hint, kind = bare[field.name], _kind_of(annotated[field.name]) or "value"
        if field.init and kind != LOCAL.name:
            required = field.default is attrs.NOTHING
            specs.append(FieldSpec(field.name, hint, shape_of(hint), kind, required))
    return tuple(specs)


def tag_of(cls: type) -> str | None:
    """The `type` of an event or action. Other classes have none in plain data."""
    return cls.type if issubclass(cls, Event | Action) else None


def unsupported_fields(cls: type) -> Iterator[tuple[str, Any]]:
    """Each field, of this class or one that it holds, whose type has no plain form."""
    seen, pending = {cls}, [cls]
    while pending:
        holder = pending.pop()
        for field in wire_fields(holder):
            for leaf in _leaves(field.shape):
                if isinstance(leaf, Unsupported):
                    yield f"{holder.__name__}.{field.name}", leaf.hint
                elif isinstance(leaf, Instance) and leaf.cls not in seen:
                    seen.add(leaf.cls)
                    pending.append(leaf.cls)


def is_scalar(shape: Shape) -> bool:
    """Whether a value of this shape is its own plain data."""
    if isinstance(shape, AnyOf):
        return all(map(is_scalar, shape.members))
    if isinstance(shape, OneOf):
        return not any(isinstance(value, Enum) for value in shape.values)
    return isinstance(shape, Scalar)


def _leaves(shape: Shape) -> Iterator[Shape]:
    match shape:
        case ListOf(item):
            yield from _leaves(item)
        case FixedList(parts) | AnyOf(parts):
            for part in parts:
                yield from _leaves(part)
        case _:
            yield shape


def _one_of(hint: Any, values: tuple[Any, ...]) -> Shape:
    plain = tuple(value.value if isinstance(value, Enum) else value for value in values)
    fits = all(type(value) in (str, int, bool, NoneType) for value in plain)
    return OneOf(values, plain) if fits else Unsupported(hint)


def _kind_of(hint: object) -> str | None:
    if isinstance(hint, Kind):
        return hint.name
    return next(filter(None, map(_kind_of, get_args(hint))), None)
