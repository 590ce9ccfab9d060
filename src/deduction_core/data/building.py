"""Builds and copies frozen values quickly enough for reducers."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

import attrs

__all__ = ["fast_constructor", "fast_replacer", "replace", "replace_at"]

T = TypeVar("T")
P = ParamSpec("P")


def replace_at(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one item exchanged."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def fast_constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """A frozen, slotted attrs class's constructor, at under half the cost. It takes every field."""
    names = [field.name for field in attrs.fields(cast(type, cls))]
    return _compile(cast(type, cls), ", ".join(names), [f"_new.{name} = {name}" for name in names])


def fast_replacer(cls: type[T]) -> Callable[..., T]:
    """`replace` for one class that is copied at nearly every event, and a third quicker."""
    names = [field.name for field in attrs.fields(cast(type, cls))]
    body = [f"_new.{name} = _old.{name} if {name} is ... else {name}" for name in names]
    return _compile(cls, ", ".join(["_old", *(f"{name}=..." for name in names)]), body)


_replacers: dict[type, Callable[[Any, dict[str, Any]], Any]] = {}


def _make_replacer(cls: type) -> Callable[[Any, dict[str, Any]], Any]:
    body = [f"_new.{field.name} = old.{field.name}" for field in attrs.fields(cls)]
    body.append("for name in changes: setattr(_new, name, changes[name])")
    return _replacers.setdefault(cls, _compile(cls, "old, changes", body))


_HOOKS = ("__new__", "__init__", "__setattr__", "__delattr__")


def _compile(cls: type, parameters: str, body: list[str]) -> Callable[..., Any]:
    # A frozen class pays a function call for each field it sets. So fill in a writable twin with
    # the same slots, and turn it into the frozen class before anyone else can see it.
    writable = {name: getattr(object, name) for name in _HOOKS}
    twin = type(cls.__name__, (cls,), {"__slots__": (), **writable})
    lines = ["_new = _twin()", *body, "_new.__class__ = _frozen", "return _new"]
    scope: dict[str, Any] = {"_twin": twin, "_frozen": cls}
    exec("\n    ".join([f"def build({parameters}):", *lines]), scope)
    return cast(Callable[..., Any], scope["build"])


if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for attrs' own function.
    from attrs import evolve as replace
else:

    def replace(value, /, **changes):
        """Copy a frozen, slotted attrs object with some fields changed.

        Like `attrs.evolve`, but quick enough for reducers, since it runs no `__init__`: so no
        validator or converter either, and it is not for classes that cache their hash.
        """
        return (_replacers.get(type(value)) or _make_replacer(type(value)))(value, changes)
