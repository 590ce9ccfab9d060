"""Builds frozen values from plain data. Nothing is coerced, and no key is passed over."""

from collections.abc import Callable, Mapping
from types import NoneType
from typing import Any, TypeAlias, TypeVar

import attrs
from cattrs import AttributeValidationNote, ClassValidationError, override
from cattrs.gen import make_dict_structure_fn

from deduction_core.data.caching import memoized
from deduction_core.data.codec.writing import CONVERTER, unsupported_type
from deduction_core.data.errors import Mismatch, listing, quote, unknown_name
from deduction_core.data.plain import MAX_INTEGER, Plain, exact_str, is_text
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

T = TypeVar("T")
Hook: TypeAlias = Callable[[Any, Any], Any]
"""Takes the data, and from cattrs a type that we do not need. Raises `Mismatch`."""


def from_plain(data: object, cls: type[T]) -> T:
    """Build a frozen class from plain data, strictly. Raises `BadData`."""
    built: T = _hook_for_hint(cls)(data, None)
    return built


@memoized
def tagged_reader(classes: tuple[type, ...], what: str) -> Callable[[object], Any]:
    """A function that builds one of these classes, as told by the `type` of its data.

    Given an instance of one, it checks the fields and builds it anew.
    """
    by_tag = {str(tag_of(cls)): cls for cls in classes}

    def read(data: Any) -> Any:
        try:
            cls = by_tag[data["type"]]
        except (KeyError, TypeError, IndexError):
            if type(data) in classes:
                return read(_fields_of(data))
            if isinstance(data, Mapping) and "type" in data:
                raise Mismatch(unknown_name(f"{what} type", data["type"], by_tag)) from None
            raise _expected(f'a table whose "type" is one of {listing(by_tag)}', data) from None
        try:
            return _class_hook(cls)(data, None)
        except Mismatch as error:
            raise error.under(data["type"]) from None

    return read


@memoized
def _hook_for_hint(hint: Any) -> Hook:
    return _hook(shape_of(hint))


def _hook(shape: Shape) -> Hook:
    match shape:
        case Scalar():
            return _SCALAR_HOOKS[shape.type]
        case OneOf():
            return _one_of_hook(shape)
        case ListOf(item):
            return _tuple_hook([_hook(item)], any_length=True)
        case FixedList(items):
            return _tuple_hook(list(map(_hook, items)), any_length=False)
        case AnyOf():
            return _union_hook(shape)
        case Instance(cls):
            # Looked up when it is used, since a class may hold itself.
            return lambda data, _: _class_hook(cls)(data, None)
        case Unsupported(hint):
            raise unsupported_type(hint)


def _expected(what: str, value: object) -> Mismatch:
    return Mismatch(f"expected {what}, got {quote(value)}")


def _text(value: object, _: object) -> str:
    if type(value) is str and value.isascii():
        return value
    if not isinstance(value, str):
        raise _expected("text", value)
    if not is_text(text := exact_str(value)):
        raise _expected("text without lone surrogates", value)
    return text


def _integer(value: object, _: object) -> int:
    if type(value) is int and -MAX_INTEGER <= value <= MAX_INTEGER:
        return value
    raise _expected("a whole number" + (" below 2^53" if type(value) is int else ""), value)


def _boolean(value: object, _: object) -> bool:
    if type(value) is bool:
        return value
    raise _expected("true or false", value)


def _nothing(value: object, _: object) -> None:
    if value is not None:
        raise _expected("null", value)


_SCALAR_HOOKS: dict[type, Hook] = {str: _text, int: _integer, bool: _boolean, NoneType: _nothing}


def _one_of_hook(shape: OneOf) -> Hook:
    # The type is part of the key, since True and 1.0 are equal to 1.
    known = {
        (type(spelling), spelling): value
        for value, plain in zip(shape.values, shape.plain, strict=True)
        for spelling in (value, plain)
    }

    def hook(value: object, _: object) -> object:
        try:
            return known[str if isinstance(value, str) else type(value), value]
        except (KeyError, TypeError):
            raise _expected(f"one of {listing(shape.plain)}", value) from None

    return hook


def _tuple_hook(hooks: list[Hook], *, any_length: bool) -> Hook:
    def hook(value: object, _: object) -> tuple[object, ...]:
        if not isinstance(value, list | tuple) or not (any_length or len(value) == len(hooks)):
            raise _expected("a list" if any_length else f"a list of {len(hooks)}", value)
        items: list[object] = []
        try:
            for item in value:
                items.append(hooks[0 if any_length else len(items)](item, None))
        except Mismatch as error:
            raise error.under(f"[{len(items)}]") from None
        return tuple(items)

    return hook


def _union_hook(shape: AnyOf) -> Hook:
    members = shape.without_none
    optional = len(members) < len(shape.members)
    tagged = tuple(each.cls for each in members if isinstance(each, Instance) and tag_of(each.cls))
    if len(tagged) == len(members):
        read = tagged_reader(tagged, "value")
        return lambda value, _: None if optional and value is None else read(value)
    hooks = list(map(_hook, members))

    def hook(value: object, _: object) -> object:
        if optional and value is None:
            return None
        errors = []
        for member_hook in hooks:
            try:
                return member_hook(value, None)
            except Mismatch as error:
                errors.append(error)
        # The member that got furthest into the data is the one that was meant.
        raise max(
            errors, key=lambda error: (error.path != "", not error.problem.startswith("expected"))
        )

    return hook


@memoized
def _class_hook(cls: type) -> Hook:
    tag, hooks = tag_of(cls), {field.name: _hook(field.shape) for field in wire_fields(cls)}
    overrides: dict[str, Any] = {}
    for field in attrs.fields(cls):
        if field.name in hooks:
            overrides[field.name] = override(struct_hook=hooks[field.name])
        elif field.init and field.default is attrs.NOTHING:
            name = f"{cls.__name__}.{field.name}"
            raise Mismatch(f"{name} is Local, so plain data lacks it and cannot be read back")
        else:
            overrides[field.name] = override(omit=True)
    build: Hook = make_dict_structure_fn(cls, CONVERTER, **overrides)
    keys = frozenset([*hooks, "type"] if tag else hooks)

    def hook(data: Any, _: object) -> object:
        if type(data) is not dict:
            data = _as_table(data, cls)
        if tag and data.get("type") != tag:
            raise _expected(f"the type {tag!r}", data.get("type"))
        if data.keys() != keys:
            _check_keys(data, cls, keys)
        try:
            return build(data, cls)
        except ClassValidationError as errors:
            raise _first_fault(errors) from None

    return hook


def _as_table(data: object, cls: type) -> Plain:
    if type(data) is cls:
        return _fields_of(data)
    if not isinstance(data, Mapping):
        raise _expected("a table", data)
    return dict(data)


def _fields_of(value: object) -> Plain:
    """An instance's fields, to be checked like any data: attrs lets it hold anything."""
    tag = tag_of(type(value))
    fields = {field.name: getattr(value, field.name) for field in wire_fields(type(value))}
    return fields | {"type": tag} if tag else fields


def _check_keys(data: Plain, cls: type, keys: frozenset[str]) -> None:
    fields = wire_fields(cls)
    for key in data:
        if key not in keys:
            raise Mismatch(unknown_name("field", key, (field.name for field in fields)))
    # A default in an event or action would let two spellings of one record into a log.
    required = [field.name for field in fields if field.required or tag_of(cls)]
    for name in required:
        if name not in data:
            raise Mismatch(f"missing field {name!r}; needed: {listing(required)}")


def _first_fault(errors: ClassValidationError) -> Exception:
    """cattrs collects the faults of all fields, and notes on each which field it was."""
    error = errors.exceptions[0]
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, AttributeValidationNote) and isinstance(error, Mismatch):
            return error.under(note.name)
    # A ValueError comes from the class's own check of its values.
    return Mismatch(str(error)) if isinstance(error, ValueError) else error
