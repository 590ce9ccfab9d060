from functools import cached_property

import attrs
import pytest
from attrs import field, frozen

from deduction_core import Event, replace
from deduction_core.gamekit import fast_constructor, fast_replacer, replace_at
from tests.toy import Rolled

replacers = pytest.mark.parametrize("make", [lambda cls: replace, fast_replacer])


def test_the_quick_builders_give_ordinary_frozen_objects():
    original = Rolled(1)
    for built in (replace(original, face=2), fast_constructor(Rolled)(2)):
        assert (type(built), built, hash(built)) == (Rolled, Rolled(2), hash(Rolled(2)))
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            built.face = 3
    assert original == Rolled(1)
    with pytest.raises(AttributeError, match="side"):
        replace(original, side=2)


@frozen
class ByFactory:
    side: int
    area: int = field(init=False, default=attrs.Factory(lambda self: self.side**2, takes_self=True))


@frozen
class ByPostInit:
    side: int
    area: int = field(init=False)

    def __attrs_post_init__(self):
        object.__setattr__(self, "area", self.side**2)


@frozen
class ByCachedProperty:
    side: int

    @cached_property
    def area(self):
        return self.side**2


@frozen(cache_hash=True)
class CachesItsHash:
    side: int
    area = property(lambda self: self.side**2)


@frozen(slots=False)
class WithoutSlots:
    side: int
    area = property(lambda self: self.side**2)


@replacers
@pytest.mark.parametrize(
    "cls", [ByFactory, ByPostInit, ByCachedProperty, CachesItsHash, WithoutSlots]
)
def test_what_is_derived_is_worked_out_again(make, cls):
    small = cls(2)
    assert (small.area, hash(small)) == (4, hash(cls(2)))
    for large in (make(cls)(small, side=3), fast_constructor(cls)(3)):
        assert (large, large.area, hash(large)) == (cls(3), 9, hash(cls(3)))


@replacers
def test_a_private_field_goes_by_either_name(make):
    @frozen
    class Safe:
        _code: int
        open: bool = False

    assert make(Safe)(Safe(1), code=2) == make(Safe)(Safe(1), _code=2) == Safe(2)
    assert make(Safe)(Safe(1), open=True) == Safe(1, open=True)


def test_a_field_without_init_can_still_be_set():
    assert replace(ByFactory(2), area=5).area == 5


@replacers
def test_a_class_that_watches_its_subclasses_sees_none(make):
    seen = []

    class Registered(Event):
        __slots__ = ()

        def __init_subclass__(cls):
            seen.append(cls)

    @frozen
    class Tossed(Registered):
        heads: bool

    before = list(seen)
    assert make(Tossed)(Tossed(False), heads=True) == fast_constructor(Tossed)(True)
    assert seen == before


def test_a_plain_class_is_built_without_its_init(monkeypatch):
    build, change = fast_constructor(Rolled), fast_replacer(Rolled)
    monkeypatch.setattr(Rolled, "__init__", None)
    assert change(replace(build(1), face=2), face=3).face == 3


def test_replace_at_leaves_the_tuple_alone():
    assert replace_at((1, 2, 3), 1, 9) == (1, 9, 3)
