"""Small logs, and ways to forge them."""

import warnings

import pytest

from deduction_core import Match, loads
from deduction_core.data.plain import next_link
from tests.games.cluedo.test_deck import small_deck

encodings = pytest.mark.parametrize("encoding", ["dlog", "jsonl"])


def step(match):
    match.act(match.to_act[0], match.legal(match.to_act[0])[0])
    return match


def short_match():
    """Unfinished, with talk in several scripts, and small enough to damage at every byte."""
    match = Match.start("cluedo", 3, "short", {"deck": small_deck()})
    step(match).say(1, "Grüße \u2028 🕵")
    step(step(step(match))).say(0, '}"link":"')
    return step(match)


def relinked(records):
    """What a forger who knows the format would do after an edit."""
    link = b""
    for record in records:
        record.pop("link", None)
        link = next_link(link, record)
        record["link"] = link.hex()
    return records


def load_noting_tears(data):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return loads(data), bool(caught)
