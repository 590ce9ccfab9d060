from enum import Enum, IntEnum, StrEnum
from pathlib import Path
from types import MappingProxyType
from typing import Literal

import attrs
import pytest
from attrs import frozen

from deduction_core import (
    BadData,
    Local,
    Match,
    PluginError,
    from_plain,
    json_schema,
    replace,
    to_plain,
)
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
        (Path, Path()),
    ],
)
def test_types_without_a_fixed_plain_form_cannot_cross(hint, value):
    holder = attrs.make_class("Holder", {"field": attrs.field()}, frozen=True)
    holder.__annotations__ = {"field": hint}
    for cross in (lambda: to_plain(holder(value)), lambda: from_plain({"field": value}, holder)):
        with pytest.raises(PluginError, match="cannot be turned into plain data"):
            cross()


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


class Suit(StrEnum):
    HEARTS = "hearts"


class Rank(IntEnum):
    ACE = 1


class Side(Enum):
    LEFT = "left"


@frozen
class Drawn:
    suit: Suit
    rank: Rank
    side: Side | None


def test_an_enum_is_written_as_its_value_and_read_as_its_member():
    drawn, data = Drawn(Suit.HEARTS, Rank.ACE, Side.LEFT), {"suit": "hearts", "rank": 1}
    written = to_plain(drawn)
    assert written == data | {"side": "left"}
    assert [type(value) for value in written.values()] == [str, int, str]
    for read in (from_plain(written, Drawn), from_plain(drawn, Drawn)):
        assert list(map(type, attrs.astuple(read))) == [Suit, Rank, Side]
    assert json_schema(Drawn)["properties"]["rank"] == {"enum": [1]}


@pytest.mark.parametrize("wrong", [{"suit": "cups"}, {"rank": 2}, {"rank": True}, {"side": []}])
def test_an_enum_takes_only_its_values(wrong):
    with pytest.raises(BadData, match=f"{next(iter(wrong))}: expected one of"):
        from_plain({"suit": "hearts", "rank": 1, "side": None} | wrong, Drawn)


def test_a_subclass_of_str_counts_as_its_text():
    class Label(str):
        pass

    assert type(from_plain({"text": Label("é")}, Sample).text) is str
    assert from_plain(Label("a"), Literal["a"]) == "a"


@pytest.mark.parametrize("game", ["cluedo", "cluelo"])
def test_a_view_with_a_local_part_says_why_it_cannot_be_read_back(game):
    view = Match.start(game).view(0)
    with pytest.raises(BadData, match=r"table: \w+\.options is Local"):
        from_plain(to_plain(view), type(view))
