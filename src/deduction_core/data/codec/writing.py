"""Turns frozen values into plain data.

It goes by the class of each value, so a view may hold any of them. It does not check that a value
fits its field: whatever stores a log reads it back first.
"""

from collections.abc import Callable
from enum import Enum
from types import NoneType
from typing import Any

import attrs
from cattrs import BaseConverter, override
from cattrs.fns import identity
from cattrs.gen import make_dict_unstructure_fn

from deduction_core.data.caching import memoized
from deduction_core.data.errors import PluginError
from deduction_core.data.frozen_map import FrozenMap
from deduction_core.data.shapes import SUPPORTED, is_scalar, tag_of, wire_fields

_SCALARS = frozenset({str, int, bool, NoneType})


def to_plain(value: object) -> Any:
    """Turn an event, action, view or other frozen value into data that JSON can hold."""
    return value if type(value) in _SCALARS else _writer_of(type(value))(value)


def unsupported_type(hint: object) -> PluginError:
    return PluginError(f"{hint!r} cannot be turned into plain data or back; use {SUPPORTED}")


@memoized
def _writer_of(cls: type) -> Callable[[Any], Any]:
    if issubclass(cls, tuple):
        return lambda items: [item if type(item) in _SCALARS else to_plain(item) for item in items]
    if cls is FrozenMap:
        return lambda table: {key: to_plain(table[key]) for key in table}
    if issubclass(cls, Enum):
        return lambda member: to_plain(member.value)
    if issubclass(cls, str):
        return str.__str__
    if issubclass(cls, int):
        return int
    if not attrs.has(cls):
        raise unsupported_type(cls)
    return _class_writer(cls)


def _class_writer(cls: type) -> Callable[[Any], Any]:
    fields: dict[str, Any] = {field.name: override(omit=True) for field in attrs.fields(cls)}
    for field in wire_fields(cls):
        fields[field.name] = override(
            unstruct_hook=identity if is_scalar(field.shape) else to_plain
        )
    write: Callable[[Any], Any] = make_dict_unstructure_fn(cls, CONVERTER, **fields)
    tag = tag_of(cls)
    return (lambda value: {"type": tag, **write(value)}) if tag else write


CONVERTER = BaseConverter()
"""The generators need one. Every field is given its hook, so none of this one's is ever used."""
