"""Legal moves as choices: an action type, and the allowed values of each of its fields."""

import builtins
from collections.abc import Iterator, Mapping, Sequence
from itertools import product, starmap
from math import prod
from operator import index as as_index
from types import MappingProxyType
from typing import Any, Generic, TypeVar, overload

import attrs

from deduction_core.engine.codec import to_plain
from deduction_core.engine.errors import PluginError
from deduction_core.engine.plain import Plain
from deduction_core.engine.values import Action, memoized, wire_fields

A = TypeVar("A", bound=Action, covariant=True)


class _Actions(Sequence[A], Generic[A]):
    """A sequence that builds an action only when it is asked for."""

    __slots__ = ()

    def _at(self, position: int) -> A:
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> A: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[A]: ...
    def __getitem__(self, index: int | slice) -> A | Sequence[A]:
        size = len(self)
        if isinstance(index, slice):
            return tuple(map(self._at, range(size)[index]))
        if not -size <= as_index(index) < size:
            raise IndexError(f"action {index} of {size}")
        return self._at(as_index(index) % size)


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Choice(_Actions[A]):
    """Every combination of the fields' values is a legal action; the last field varies fastest.

    `Choice(Accuse, suspect=suspects, vehicle=vehicles, city=cities)`
    """

    action: type[A]
    _values: tuple[tuple[Any, ...], ...]
    fields: Mapping[str, tuple[Any, ...]] = attrs.field(eq=False)
    _size: int = attrs.field(eq=False)
    type: str = attrs.field(eq=False)

    def __init__(self, action: builtins.type[A], /, **fields: Sequence[Any]) -> None:
        if tuple(fields) != _field_names(action):
            raise PluginError(f"a choice of {action.type!r} lists {_field_names(action)}, in order")
        values = tuple(map(tuple, fields.values()))
        by_name = MappingProxyType(dict(zip(fields, values, strict=True)))
        size = prod(map(len, values))
        self.__attrs_init__(action, values, by_name, size, action.type)

    @property
    def kinds(self) -> Mapping[str, str]:
        """What each field means: `seat`, `card`, `amount`, a game's own kind, or `value`."""
        return {field.name: field.kind for field in wire_fields(self.action)}

    def to_plain(self) -> Plain:
        """The choice as `{type, fields: {name: [values]}}`."""
        fields = {name: to_plain(values) for name, values in self.fields.items()}
        return {"type": self.type, "fields": fields}

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[A]:
        return starmap(self.action, product(*self._values))

    def __contains__(self, action: object) -> bool:
        if type(action) is not self.action:
            return False
        for name, allowed in self.fields.items():
            value = getattr(action, name)
            if value not in allowed or not (
                type(value) is str or _same_types(value, allowed[allowed.index(value)])
            ):
                return False
        return True

    def _at(self, position: int) -> A:
        picked = []
        for allowed in reversed(self._values):
            picked.append(allowed[position % len(allowed)])
            position //= len(allowed)
        return self.action(*reversed(picked))

    def __repr__(self) -> str:
        fields = "".join(f", {name}={values}" for name, values in self.fields.items())
        return f"Choice({self.action.__name__}{fields})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_choice, (self.action, dict(self.fields))


class Legal(_Actions[A]):
    """All that a seat may do now: the actions of its `choices`, one choice after the other."""

    __slots__ = ("_choices",)

    def __init__(self, choices: Sequence[Choice[A]] = ()) -> None:
        self._choices = tuple([choice for choice in choices if choice._size])

    @property
    def choices(self) -> tuple[Choice[A], ...]:
        """Disjoint, never empty themselves, and in a fixed order."""
        return self._choices

    def __len__(self) -> int:
        return sum([choice._size for choice in self._choices])

    def __iter__(self) -> Iterator[A]:
        return (action for choice in self._choices for action in choice)

    def __contains__(self, action: object) -> bool:
        for choice in self._choices:  # noqa: SIM110 - every step runs this, and any() is slower
            if choice.action is type(action) and action in choice:
                return True
        return False

    def _at(self, position: int) -> A:
        for choice in self._choices:
            if position < choice._size:
                break
            position -= choice._size
        return choice._at(position)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Legal) and self._choices == other._choices

    def __hash__(self) -> int:
        return hash(self._choices)

    def __repr__(self) -> str:
        return f"Legal({list(self._choices)})"


@memoized
def _field_names(action: type) -> tuple[str, ...]:
    return tuple(field.name for field in wire_fields(action))


def _same_types(given: object, offered: object) -> bool:
    """True and 1.0 equal 1, but a log must not hold them in its place."""
    if given is offered:
        return True
    if isinstance(given, tuple) and isinstance(offered, tuple):
        return type(given) is type(offered) and all(map(_same_types, given, offered))
    if attrs.has(type(given)) and attrs.has(type(offered)):
        return _same_types(attrs.astuple(given, False), attrs.astuple(offered, False))  # type: ignore[arg-type]
    return type(given) is type(offered)


def _restore_choice(action: type[A], fields: dict[str, Any]) -> Choice[A]:
    return Choice(action, **fields)
