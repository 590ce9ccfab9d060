"""Checks that each field of a kind, such as a seat or a card, holds a value of that kind."""

from collections.abc import Container, Mapping
from typing import Any

from deduction_core.data.caching import memoized
from deduction_core.data.errors import BadData, quote
from deduction_core.data.shapes import AnyOf, Instance, ListOf, Scalar, Shape, wire_fields


def check_fields(item: Any, values: Mapping[str, Container[object]]) -> None:
    """Raises `BadData` for the first field whose value is not among those of its kind."""
    for name, kind in _checked_fields(type(item)):
        if kind is None or kind in values:
            _check_value(getattr(item, name), name, kind, values)


def _check_value(
    value: object, name: str, kind: str | None, values: Mapping[str, Container[object]]
) -> None:
    if type(value) is tuple:
        for each in value:
            _check_value(each, name, kind, values)
    elif value is None:
        return
    elif kind is None:
        check_fields(value, values)
    elif value not in values[kind]:
        raise BadData(f"{name}: there is no {kind.replace('_', ' ')} {quote(value)} in this game")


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
