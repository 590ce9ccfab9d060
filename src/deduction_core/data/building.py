"""Builds and copies frozen values quickly enough for reducers.

A frozen attrs class pays a function call for each field that it sets, which is about half the cost
of a step. So the functions made here fill in a writable subclass with the same slots, and change
its class to the frozen one before anyone else can see it. That skips `__init__`, so it is done
only for classes whose `__init__` does nothing but store its arguments. All others get attrs' own
constructor and `evolve`.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, cast

import attrs

__all__ = ["fast_constructor", "fast_replacer", "replace", "replace_at"]

T = TypeVar("T")
P = ParamSpec("P")

_HOOKS = ("__new__", "__init__", "__setattr__", "__delattr__")
_INIT_HOOKS = ("__attrs_pre_init__", "__attrs_post_init__")


def replace_at(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one item exchanged."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def fast_constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """A frozen class's constructor at under half the cost. It must be given every field, and may
    skip validators and converters."""
    if not _is_plain_record(cast(type, cls)):
        return cls
    return unchecked_constructor(cast(type, cls))


def unchecked_constructor(cls: type) -> Callable[..., Any]:
    """Takes all slots in order, private ones too. It is for a class that makes itself with it."""
    names = [field.name for field in attrs.fields(cls)]
    return _compile(cls, ", ".join(names), [f"_new.{name} = {name}" for name in names])


def fast_replacer(cls: type[T]) -> Callable[..., T]:
    """`replace` for one class that is copied at nearly every event, and a third quicker."""
    if not _is_plain_record(cls):
        return replace
    names = [field.name for field in attrs.fields(cast(type, cls))]
    body = [f"_new.{name} = _old.{name} if {name} is ... else {name}" for name in names]
    return _compile(cls, ", ".join(["_old", *(f"{name}=..." for name in names)]), body)


def _is_plain_record(cls: type) -> bool:
    """Whether copying its slots makes a whole instance, and a subclass of it goes unnoticed."""
    fields = attrs.fields(cls)
    bases = [base for base in cls.__mro__ if base not in (object, Generic)]
    slots = {slot for base in bases for slot in vars(base).get("__slots__", ["__dict__"])}
    return (
        type(cls) is type
        and not any("__init_subclass__" in vars(base) for base in bases)
        and not any(hasattr(cls, hook) for hook in _INIT_HOOKS)
        and all(field.init and field.alias == field.name for field in fields)
        # Any other slot holds a cached hash or a cached property.
        and slots - {"__weakref__"} == {field.name for field in fields}
    )


def _compile(cls: type, parameters: str, body: list[str]) -> Callable[..., Any]:
    hooks = {name: getattr(object, name) for name in _HOOKS}
    writable = type(cls.__name__, (cls,), {"__slots__": (), **hooks})
    lines = ["_new = _writable()", *body, "_new.__class__ = _frozen", "return _new"]
    scope: dict[str, Any] = {"_writable": writable, "_frozen": cls}
    exec("\n    ".join([f"def build({parameters}):", *lines]), scope)
    return cast(Callable[..., Any], scope["build"])


_replacers: dict[type, Callable[[Any, dict[str, Any]], Any]] = {}


def _make_replacer(cls: type) -> Callable[[Any, dict[str, Any]], Any]:
    if not _is_plain_record(cls):
        return _replacers.setdefault(cls, partial(_evolve, attrs.fields_dict(cls)))
    body = [f"_new.{field.name} = old.{field.name}" for field in attrs.fields(cls)]
    body.append("for name in changes: setattr(_new, name, changes[name])")
    return _replacers.setdefault(cls, _compile(cls, "old, changes", body))


def _evolve(fields: dict[str, Any], old: Any, changes: dict[str, Any]) -> Any:
    """`attrs.evolve`, which also takes a private field's own name and fields without `init`."""
    later = {
        name: changes.pop(name) for name in fields if name in changes and not fields[name].init
    }
    aliased = {fields[name].alias if name in fields else name: changes[name] for name in changes}
    new = attrs.evolve(old, **aliased)
    for name, value in later.items():
        object.__setattr__(new, name, value)
    return new


if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for attrs' own function.
    from attrs import evolve as replace
else:

    def replace(value, /, **changes):
        """Copy a frozen attrs object with some fields changed, and derived ones worked out again.

        Like `attrs.evolve`, but quick enough for reducers. It may skip validators and converters.
        """
        return (_replacers.get(type(value)) or _make_replacer(type(value)))(value, changes)
