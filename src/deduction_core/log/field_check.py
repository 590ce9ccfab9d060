"""Checks that each field of a kind, such as a seat or a card, holds a value of that kind."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from deduction_core.data.caching import memoized
from deduction_core.data.errors import BadData, quote
from deduction_core.data.shapes import AnyOf, Instance, ListOf, Scalar, Shape, wire_fields


def check_fields(item: Any, values: Mapping[str, Container[object]]) -> None:
    """Raises `BadData` for the first field whose value is not among those of its kind."""
    for name, kind in _checked_fields(type(item)):
        value = getattr(item, name)
        if kind is None:
            for inner in _flattened(value):
                check_fields(inner, values)
        elif kind in values and (not isinstance(value, (int, str)) or value not in values[kind]):
            for each in _flattened(value):
                if each not in values[kind]:
                    what = kind.replace("_", " ")
                    raise BadData(f"{name}: there is no {what} {quote(each)} in this game")


def _flattened(value: object) -> Iterator[object]:
    for each in value if type(value) is tuple else (value,):
        if type(each) is tuple:
            yield from _flattened(each)
        elif each is not None:
            yield each


@memoized
def _checked_fields(cls: type) -> tuple[tuple[str, str | None], ...]:
    """Each field with its kind, or with None if it holds values that have fields themselves."""
    leaves = [(field, _leaf(field.shape)) for field in wire_fields(cls)]
    return tuple(
        (field.name, None if isinstance(leaf, Instance) else field.kind)
        for field, leaf in leaves
        if isinstance(leaf, Instance | Scalar)
    )


def _leaf(shape: Shape) -> Shape:
    # A union or a tuple of fixed length is left closed, since its parts may differ in kind.
    match shape:
        case ListOf(item):
            return _leaf(item)
        case AnyOf() if len(shape.without_none) == 1:
            return _leaf(shape.without_none[0])
        case _:
            return shape
