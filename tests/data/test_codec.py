from types import MappingProxyType
from typing import Literal

import attrs
import pytest
from attrs import frozen

from deduction_core import BadData, Local, PluginError, from_plain, replace, to_plain
from deduction_core.data.building import fast_constructor
from tests.toy import Ended, Guess, Rolled


@frozen
class Sample:
    number: int = 0
    flag: bool = False
    text: str = ""
    level: Literal[0, 1] = 0
    letters: tuple[str, ...] = ()
    pair: tuple[int, str] = (0, "")
    maybe: int | None = None
    event: Rolled | Ended | None = None
    guess: Guess = attrs.Factory(lambda: Guess(1))
    own: Local[object] = None


def test_a_round_trip_keeps_everything_but_local_fields():
    sample = Sample(3, True, "é", 1, ("a",), (1, "b"), 4, Ended((0,)), own=object())
    data = to_plain(sample)
    assert data["event"] == {"type": "ended", "winners": [0]}
    assert "own" not in data
    assert from_plain(MappingProxyType(data), Sample) == replace(sample, own=None)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"number": 3.9}, "number: expected a whole number, got 3.9"),
        ({"number": "3"}, "expected a whole number"),
        ({"number": True}, "expected a whole number"),
        ({"number": 2**53}, r"below 2\^53"),
        ({"flag": "false"}, "expected true or false"),
        ({"flag": 0}, "expected true or false"),
        ({"text": 3}, "expected text"),
        ({"text": "\udc00"}, "lone surrogates"),
        ({"text": [{}]}, "got a list"),
        ({"text": ["x" * 500]}, "xxx…$"),
        ({"level": True}, "one of 0, 1"),
        ({"letters": "abc"}, "letters: expected a list"),
        ({"letters": {"a"}}, "expected a list"),
        ({"letters": ["a", 1]}, r"letters\[1\]: expected text"),
        ({"pair": [1]}, "a list of 2"),
        ({"maybe": ""}, "expected a whole number"),
        ({"event": {"type": "rolled", "face": None}}, "event.rolled.face: expected"),
        ({"guess": {"type": "other", "number": 1}}, "the type 'guess'"),
        ({"nubmer": 1}, "did you mean 'number'"),
        ({"own": 1}, "unknown field 'own'"),
        ({1: 1}, "unknown field 1"),
    ],
)
def test_nothing_is_coerced_or_passed_over(data, message):
    with pytest.raises(BadData, match=message):
        from_plain(data, Sample)


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (float, 1.5),
        (bytes, b""),
        (frozenset[str], frozenset()),
        (dict[str, int], {}),
        (list[int], []),
    ],
)
def test_types_without_a_fixed_plain_form_cannot_cross(hint, value):
    holder = attrs.make_class("Holder", {"field": attrs.field()}, frozen=True)
    holder.__annotations__ = {"field": hint}
    for cross in (lambda: to_plain(holder(value)), lambda: from_plain({"field": value}, holder)):
        with pytest.raises(PluginError, match="cannot be turned into plain data"):
            cross()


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
class Claim:
    text: str
    because: tuple["Claim", ...] = ()


@frozen
class Turn:
    order: Guess | Rolled | None


def test_a_class_that_holds_itself_is_read_back():
    claim = Claim("a", (Claim("b", (Claim("c"),)),))
    assert from_plain(to_plain(claim), Claim) == claim
    with pytest.raises(BadData, match=r"because\[0\]\.text: expected text"):
        from_plain({"text": "a", "because": [{"text": 1}]}, Claim)


def test_an_instance_is_checked_like_data_down_to_its_tagged_parts():
    assert from_plain(Turn(Guess(3)), Turn) == Turn(Guess(3))
    assert from_plain(Turn(None), Turn) == Turn(None)
    with pytest.raises(BadData, match="expected a whole number"):
        from_plain(Turn(Guess(3.0)), Turn)
