"""Describes in JSON Schema (draft 7) the plain data that the codec reads and writes."""

import inspect
from types import NoneType
from typing import Any, get_args, get_origin

import attrs

from deduction_core.data.errors import PluginError
from deduction_core.data.frozen_map import FrozenMap
from deduction_core.data.plain import Plain
from deduction_core.data.shapes import (
    AnyOf,
    FixedList,
    Instance,
    ListOf,
    OneOf,
    Scalar,
    Shape,
    Unsupported,
    shape_of,
    tag_of,
    wire_fields,
)

_SCALARS = {str: "string", int: "integer", bool: "boolean", NoneType: "null"}


def json_schema(hint: Any, *, reading: bool = False) -> Plain:
    """The schema of what `to_plain` gives for a frozen class or other type. It has no references.

    With `reading`, it is the schema of what `from_plain` takes, where a field with a default may
    be left out, unless it belongs to an event or action.
    """
    return _schema(shape_of(hint), reading, ())


def _schema(shape: Shape, reading: bool, within: tuple[type, ...]) -> Plain:
    match shape:
        case Scalar():
            return {"type": _SCALARS[shape.type]}
        case OneOf():
            return {"enum": list(shape.plain)}
        case AnyOf(members):
            return {"anyOf": [_schema(member, reading, within) for member in members]}
        case ListOf(item):
            return {"type": "array", "items": _schema(item, reading, within)}
        case FixedList():
            items = [_schema(item, reading, within) for item in shape.items]
            alike = bool(items) and all(item == items[0] for item in items)
            size = {"minItems": len(items), "maxItems": len(items)}
            return {"type": "array", "items": items[0] if alike else items or {}, **size}
        case Instance(cls):
            # A class that holds itself is spelled out once.
            again = cls in within
            return {"type": "object"} if again else _class_schema(cls, reading, (*within, cls))
        case Unsupported(hint):
            # These two can be written, though not read.
            if hint is Any and not reading:
                return {}
            if get_origin(hint) is FrozenMap and not reading:
                values = _schema(shape_of(get_args(hint)[0]), reading, within)
                return {"type": "object", "additionalProperties": values}
            raise PluginError(f"{hint!r} cannot be turned into plain data, so it has no schema")


def _class_schema(cls: type, reading: bool, within: tuple[type, ...]) -> Plain:
    tag = {"type": {"const": tag_of(cls)}} if tag_of(cls) else {}
    fields, declared = wire_fields(cls), attrs.fields_dict(cls)
    properties: Plain = {field.name: _schema(field.shape, reading, within) for field in fields}
    for name, schema in properties.items():
        if "help" in declared[name].metadata:
            schema["description"] = declared[name].metadata["help"]
    return {
        **({"description": inspect.cleandoc(cls.__doc__)} if cls.__doc__ else {}),
        "type": "object",
        "properties": tag | properties,
        "required": [*tag, *(f.name for f in fields if f.required or tag or not reading)],
        "additionalProperties": False,
    }
