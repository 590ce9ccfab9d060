"""Describes in JSON Schema (draft 7) the plain data that the codec reads and writes."""

import inspect
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from deduction_core.data.errors import PluginError
from deduction_core.data.plain import Plain
from deduction_core.data.values import Action, Event, wire_fields

_SCALARS = {str: "string", int: "integer", bool: "boolean", NoneType: "null"}


def json_schema(hint: Any, *, reading: bool = False) -> Plain:
    """The schema of what `to_plain` gives for a frozen class or other type. It has no references.

    With `reading`, it is the schema of what `from_plain` takes, where a field with a default may
    be left out, unless it belongs to an event or action.
    """
    return _schema(hint, reading, ())


def _schema(hint: Any, reading: bool, within: tuple[type, ...]) -> Plain:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in _SCALARS:
        return {"type": _SCALARS[hint]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(member, reading, within) for member in arguments]}
    if origin is tuple:
        items = [_schema(item, reading, within) for item in arguments if item is not ...]
        if ... in arguments:
            return {"type": "array", "items": items[0]}
        alike = bool(items) and all(item == items[0] for item in items)
        size = {"minItems": len(items), "maxItems": len(items)}
        return {"type": "array", "items": items[0] if alike else items or {}, **size}
    if hint in within:  # A class that holds itself is spelled out once.
        return {"type": "object"}
    if isinstance(hint, type) and attrs.has(hint):
        return _class_schema(hint, reading, (*within, hint))
    raise PluginError(f"{hint!r} cannot be turned into plain data, so it has no schema")


def _class_schema(cls: type, reading: bool, within: tuple[type, ...]) -> Plain:
    tag = {"type": {"const": cls.type}} if issubclass(cls, Event | Action) else {}
    fields, declared = wire_fields(cls), attrs.fields_dict(cls)
    properties: Plain = {field.name: _schema(field.hint, reading, within) for field in fields}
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
