"""Finds what could be changed inside a value that must never change."""

from enum import Enum
from fractions import Fraction
from types import NoneType
from typing import Any

import attrs

from deduction_core.data.caching import memoized

_ATOMS = (NoneType, int, str, bytes, float, Fraction, range, Enum, type)


class Inspector:
    """Looks at each object once, since one state shares nearly all of itself with the last."""

    def __init__(self) -> None:
        # The objects are kept, so that no other can take over an id.
        self._cleared: dict[int, object] = {}

    def mutable_part(self, value: object) -> str | None:
        """The path to the first part that is not immutable, with what is wrong with it."""
        if isinstance(value, _ATOMS) or id(value) in self._cleared:
            return None
        cls: Any = type(value)
        if isinstance(value, tuple | frozenset):
            parts = [(f"[{index}]", item) for index, item in enumerate(value)]
        elif flaw := class_flaw(cls):
            return f" is a {cls.__name__}, which {flaw}"
        else:
            parts = [(f".{field.name}", getattr(value, field.name)) for field in attrs.fields(cls)]
        for place, part in parts:
            if found := self.mutable_part(part):
                return place + found
        self._cleared[id(value)] = value
        return None


@memoized
def class_flaw(cls: type) -> str | None:
    """What keeps a class from being a frozen, slotted attrs class."""
    if not attrs.has(cls):
        return "is neither a tuple nor an `attrs.frozen` class"
    blank = object.__new__(cls)
    if hasattr(blank, "__dict__"):
        return "has no slots"
    try:
        blank.probe = None  # type: ignore[attr-defined]
    except AttributeError as error:
        if isinstance(error, attrs.exceptions.FrozenInstanceError):
            return None
    return "is not frozen"
