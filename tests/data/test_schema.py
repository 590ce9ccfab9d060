from typing import Literal

import attrs
import pytest
from jsonschema import Draft7Validator

from deduction_core import (
    Action,
    BadData,
    Local,
    PluginError,
    Seat,
    from_plain,
    json_schema,
    to_plain,
)


@attrs.frozen
class Move(Action):
    """Go somewhere."""

    type = "move"
    seat: Seat
    far: bool = False


@attrs.frozen
class Sample:
    pair: tuple[int, str]
    twins: tuple[int, int] = (1, 2)
    words: tuple[str, ...] = attrs.field(default=(), metadata={"help": "any words"})
    mode: Literal["a", 3] = "a"
    move: Move | None = None
    cache: Local[object] = None


@attrs.frozen
class Chain:
    rest: "Chain | None"


def valid(data, hint, **keywords):
    schema = json_schema(hint, **keywords)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema).is_valid(data)


@pytest.mark.parametrize(
    ("changes", "accepted"),
    [
        ({}, True),
        ({"twins": [3, 4], "words": ["x"], "mode": 3, "move": None}, True),
        ({"move": {"type": "move", "seat": 0, "far": True}}, True),
        ({"move": {"type": "move", "seat": 0}}, False),
        ({"move": {"seat": 0, "far": True}}, False),
        ({"pair": ["a", 1]}, False),
        ({"pair": [1, "a", 2]}, False),
        ({"twins": [1]}, False),
        ({"twins": [1, True]}, False),
        ({"words": "x"}, False),
        ({"mode": "b"}, False),
        ({"cache": None}, False),
    ],
)
def test_the_schema_for_reading_takes_what_the_codec_takes(changes, accepted):
    data = {"pair": [1, "a"]} | changes
    assert valid(data, Sample, reading=True) is accepted
    if accepted:
        assert valid(to_plain(from_plain(data, Sample)), Sample)
    else:
        with pytest.raises(BadData):
            from_plain(data, Sample)


def test_what_is_written_has_every_field():
    assert json_schema(Sample)["required"] == ["pair", "twins", "words", "mode", "move"]


def test_docstrings_and_help_become_descriptions():
    assert json_schema(Move)["description"] == "Go somewhere."
    assert json_schema(Sample)["properties"]["words"]["description"] == "any words"


def test_a_class_may_hold_itself():
    assert valid(to_plain(Chain(Chain(Chain(None)))), Chain)
    assert not valid({"rest": 1}, Chain)


@pytest.mark.parametrize("hint", [float, list[int], dict[str, int], frozenset[int]])
def test_what_cannot_be_plain_data_has_no_schema(hint):
    with pytest.raises(PluginError, match="has no schema"):
        json_schema(hint)
