"""The one boundary between frozen classes and plain data.

cattrs finds the hook for each type, but none of its own hooks is left in place: they turn 3.9
into 3 and "false" into True, and pass over unknown keys. A type without a hook here, such as a
float, a set or a dict, cannot cross the boundary at all.
"""

from collections.abc import Callable, Mapping
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
from cattrs import BaseConverter

from deduction_core.data.caching import memoized
from deduction_core.data.errors import BadData, PluginError, listing, quote, unknown_name
from deduction_core.data.plain import MAX_INTEGER, Plain, is_text
from deduction_core.data.values import Action, Event, wire_fields

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]


class Mismatch(BadData):
    """Data of the wrong form, with the path to it."""

    def __init__(self, problem: str, path: str = "") -> None:
        super().__init__(f"{path}: {problem}" if path else problem)
        self.problem, self.path = problem, path

    def under(self, key: str) -> "Mismatch":
        joint = "" if not self.path or self.path.startswith("[") else "."
        return Mismatch(self.problem, key + joint + self.path)


def from_plain(data: object, cls: type[T]) -> T:
    """Build a frozen class from plain data, strictly. Raises `BadData`."""
    built: T = _reader_of(cls)(data, cls)
    return built


def to_plain(value: object) -> Any:
    """Turn an event, action, view or other frozen value into data that JSON can hold."""
    return _writer_of(type(value))(value)


@memoized
def tagged_reader(classes: tuple[type, ...], what: str) -> Callable[[object], Any]:
    """A function that builds one of these classes, as told by the `type` of its data.

    Given an instance of one, it checks the fields and builds it anew.
    """
    hooks = {str(_tag(cls)): _converter.get_structure_hook(cls) for cls in classes}

    def read(data: Any) -> Any:
        try:
            hook = hooks[data["type"]]
        except (KeyError, TypeError, IndexError):
            if type(data) in classes:
                return read(_unpacked(data))
            if isinstance(data, Mapping) and "type" in data:
                raise Mismatch(unknown_name(f"{what} type", data["type"], hooks)) from None
            expected = f'a table whose "type" is one of {listing(hooks)}'
            raise Mismatch(f"expected {expected}, got {quote(data)}") from None
        try:
            return hook(data, None)
        except Mismatch as error:
            raise error.under(data["type"]) from None

    return read


def _tag(cls: Any) -> str | None:
    return cls.type if isinstance(cls, type) and issubclass(cls, Event | Action) else None


def _unpacked(value: object) -> Plain:
    """An instance's fields, to be checked like any data: attrs lets it hold anything."""
    tag = _tag(type(value))
    fields = {field.name: getattr(value, field.name) for field in wire_fields(type(value))}
    return fields | {"type": tag} if tag else fields


def _expected(what: str, value: object) -> Mismatch:
    return Mismatch(f"expected {what}, got {quote(value)}")


def _text(value: object, _: object = None) -> str:
    if type(value) is str and (value.isascii() or is_text(value)):
        return value
    raise _expected("text without lone surrogates" if type(value) is str else "text", value)


def _integer(value: object, _: object = None) -> int:
    if type(value) is int and -MAX_INTEGER <= value <= MAX_INTEGER:
        return value
    raise _expected("a whole number" + (" below 2^53" if type(value) is int else ""), value)


def _boolean(value: object, _: object = None) -> bool:
    if type(value) is bool:
        return value
    raise _expected("true or false", value)


def _literal_hook(hint: Any) -> Hook:
    allowed = get_args(hint)
    types = {type(value) for value in allowed}

    def hook(value: object, _: object) -> object:
        if type(value) in types and value in allowed:
            return value
        raise _expected(f"one of {listing(allowed)}", value)

    return hook


def _tuple_hook(hint: Any) -> Hook:
    arguments = get_args(hint)
    any_length = arguments[-1] is ...
    hooks = [_converter.get_structure_hook(item) for item in arguments if item is not ...]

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


def _union_hook(hint: Any) -> Hook:
    members = tuple(member for member in get_args(hint) if member is not NoneType)
    optional = NoneType in get_args(hint)
    if all(map(_tag, members)):
        read = tagged_reader(members, "value")
        return lambda value, _: None if optional and value is None else read(value)
    hooks = [_converter.get_structure_hook(member) for member in members]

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


_being_built: set[type] = set()


def _class_hook(cls: type) -> Hook:
    if cls in _being_built:  # The class holds itself, so its hook is looked up only when used.
        return lambda data, _: _build_class_hook(cls)(data, None)
    _being_built.add(cls)
    try:
        return _build_class_hook(cls)
    finally:
        _being_built.discard(cls)


@memoized
def _build_class_hook(cls: type) -> Hook:
    fields, tag = wire_fields(cls), _tag(cls)
    hooks = [(field.name, _converter.get_structure_hook(field.hint)) for field in fields]
    known = [field.name for field in fields] + (["type"] if tag else [])
    # A default in an event or action would let two spellings of one record into a log.
    required = [field.name for field in fields if field.required or tag]

    def check_keys(data: Mapping[Any, object]) -> None:
        for key in data:
            if key not in known:
                raise Mismatch(unknown_name("field", key, (field.name for field in fields)))
        for name in required:
            if name not in data:
                raise Mismatch(f"missing field {name!r}; needed: {listing(required)}")

    def hook(data: Any, _: object) -> object:
        if type(data) is not dict:
            if type(data) is cls:
                data = _unpacked(data)
            elif not isinstance(data, Mapping):
                raise _expected("a table", data)
        values = {}
        try:
            for name, field_hook in hooks:
                if name in data:
                    values[name] = field_hook(data[name], None)
        except Mismatch as error:
            raise error.under(name) from None
        if tag and data.get("type") != tag:
            raise _expected(f"the type {tag!r}", data.get("type"))
        if len(data) != len(known) or len(values) != len(hooks):
            check_keys(data)
        try:
            return cls(**values)
        except ValueError as error:
            raise Mismatch(str(error)) from None

    return hook


def _refuse(hint: object, *data: object) -> Any:
    raise PluginError(
        f"{hint!r} cannot be turned into plain data or back; use text, whole numbers, booleans, "
        "None, Literal, tuples and frozen attrs classes"
    )


def _class_writer(cls: type) -> Callable[[object], Plain]:
    names, tag = [field.name for field in wire_fields(cls)], _tag(cls)

    def write(value: object) -> Plain:
        data: Plain = {"type": tag} if tag else {}
        for name in names:
            item = getattr(value, name)
            data[name] = item if type(item) in _SCALARS else to_plain(item)
        return data

    return write


_SCALARS = frozenset({str, int, bool, NoneType})

_converter = BaseConverter()
_converter.register_structure_hook_factory(lambda _: True, _refuse)
_converter.register_structure_hook_factory(attrs.has, _class_hook)
for _origins, _factory in [
    ((Literal,), _literal_hook),
    ((tuple,), _tuple_hook),
    ((Union, UnionType), _union_hook),
]:
    _converter.register_structure_hook_factory(
        lambda hint, origins=_origins: get_origin(hint) in origins,  # type: ignore[misc]
        _factory,
    )
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(int, _integer)
_converter.register_structure_hook(bool, _boolean)
for _loose in (float, bytes):
    _converter.register_structure_hook(_loose, partial(_refuse, _loose))
    _converter.register_unstructure_hook(_loose, partial(_refuse, _loose))

_converter.register_unstructure_hook_factory(
    lambda cls: cls not in _SCALARS, lambda cls: partial(_refuse, cls)
)
_converter.register_unstructure_hook_factory(attrs.has, _class_writer)
_converter.register_unstructure_hook(
    tuple, lambda items: [item if type(item) in _SCALARS else to_plain(item) for item in items]
)

_reader_of: Callable[[Any], Hook] = memoized(_converter.get_structure_hook)
_writer_of: Callable[[Any], Callable[[Any], Any]] = memoized(_converter.get_unstructure_hook)
