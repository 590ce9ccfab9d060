"""What a type hint means as plain data.

This is the only module that takes hints apart. Reading, writing, schemas and the description of
options all work from the shapes that it gives, so they cannot disagree about a type.
"""

from collections.abc import Iterator
from enum import Enum
from itertools import combinations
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
    for field, shape in _shapes_in(cls):
        if isinstance(shape, Unsupported):
            yield field, shape.hint


def ambiguous_unions(cls: type) -> Iterator[tuple[str, type]]:
    """Each field with a union, and a class in it that would be read back as an earlier member."""
    for field, shape in _shapes_in(cls):
        for earlier, later in combinations(shape.members if isinstance(shape, AnyOf) else (), 2):
            if hidden := _read_as(earlier, later):
                yield field, hidden


@memoized
def holds_enums(cls: type) -> bool:
    """Whether any field, of this class or one that it holds, is declared with an enum."""
    return any(isinstance(shape, OneOf) and not is_scalar(shape) for _, shape in _shapes_in(cls))


def is_scalar(shape: Shape) -> bool:
    """Whether a value of this shape is its own plain data."""
    if isinstance(shape, AnyOf):
        return all(map(is_scalar, shape.members))
    if isinstance(shape, OneOf):
        return not any(isinstance(value, Enum) for value in shape.values)
    return isinstance(shape, Scalar)


def _shapes_in(cls: type) -> Iterator[tuple[str, Shape]]:
    """Every shape in a class and in those that it holds, with the field in which it stands."""
    seen, pending = {cls}, [cls]
    while pending:
        holder = pending.pop()
        for field in wire_fields(holder):
            for shape in _with_parts(field.shape):
                yield f"{holder.__name__}.{field.name}", shape
                if isinstance(shape, Instance) and shape.cls not in seen:
                    seen.add(shape.cls)
                    pending.append(shape.cls)


def _with_parts(shape: Shape) -> Iterator[Shape]:
    yield shape
    match shape:
        case ListOf(item):
            yield from _with_parts(item)
        case FixedList(parts) | AnyOf(parts):
            for part in parts:
                yield from _with_parts(part)


def _read_as(earlier: Shape, later: Shape) -> type | None:
    """The class of `later`, if `earlier` is sure to take its plain form and give something else."""
    match earlier, later:
        case Instance(first), Instance(second) if not tag_of(first) and not tag_of(second):
            taken, given = ({(f.name, f.hint) for f in wire_fields(c)} for c in (first, second))
            needed = {(f.name, f.hint) for f in wire_fields(first) if f.required}
            return second if needed <= given <= taken else None
        case Scalar(scalar), OneOf(values, plain):
            pairs = zip(values, plain, strict=True)
            return next((type(v) for v, data in pairs if type(data) is scalar and v != data), None)
        case _:
            return None


def _one_of(hint: Any, values: tuple[Any, ...]) -> Shape:
    plain = tuple(value.value if isinstance(value, Enum) else value for value in values)
    fits = all(type(value) in (str, int, bool, NoneType) for value in plain)
    return OneOf(values, plain) if fits else Unsupported(hint)


def _kind_of(hint: object) -> str | None:
    if isinstance(hint, Kind):
        return hint.name
    return next(filter(None, map(_kind_of, get_args(hint))), None)
