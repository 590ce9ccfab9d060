import pytest

from deduction_core import BadLog, LimitExceeded, Match, dumps, loads
from deduction_core.log import dlog, entries
from deduction_core.log.item_cache import MOST_ITEMS, ItemCache
from deduction_core.log.reading import read_ahead
from tests.log.logs import relinked, short_match


@pytest.mark.parametrize("count", [1, 2, 5, 9])
def test_reading_ahead_keeps_the_items_and_the_place_of_an_error(count):
    assert list(read_ahead(iter(range(5)), count)) == list(range(5))
    seen = []
    with pytest.raises(ValueError, match="'x'"):
        seen.extend(read_ahead(map(int, "123x5"), count))
    assert seen == [1, 2, 3]


def test_the_first_fault_is_named_although_a_later_one_is_found_sooner():
    records = short_match().records()
    records[2]["seat"] = 2
    relinked(records)[-1]["step"] = 99
    data = b"".join(map(dlog.DlogWriter().encode, records))
    with pytest.raises(BadLog, match="at step 1: it is not the turn of seat 2"):
        loads(data)


@pytest.mark.parametrize("text", ["\1" * 2000, "\N{SLEUTH OR SPY}" * 2000], ids=["long", "short"])
def test_the_reader_counts_repeats_just_as_the_writer_does(text, monkeypatch):
    match = Match.start("cluedo", 3, 1)
    for _ in range(30):
        match.say(0, text)
    writer = dlog.DlogWriter()
    data = b"".join(map(writer.encode, match.records()))
    assert data == dumps(match)
    for module in (dlog, entries):
        monkeypatch.setattr(module, "MAX_LOG_BYTES", writer._spelled_out)
    assert loads(data).digest == match.digest
    for module in (dlog, entries):
        monkeypatch.setattr(module, "MAX_LOG_BYTES", writer._spelled_out - 1)
    with pytest.raises(LimitExceeded):
        loads(data)


@pytest.mark.parametrize("change", [{"seat": True}, {"seat": 1.0}, {"audience": (1,)}])
def test_an_item_that_only_equals_a_known_one_is_still_refused(change):
    records = Match.start("cluedo", 3, 1).records()
    loads(records)
    hands = [event for event in records[1]["events"] if event["type"] == "hand_dealt"]
    hands[1].update(change)
    with pytest.raises(BadLog, match="at step 0"):
        loads(relinked(records))


def test_an_item_is_read_once_and_few_small_ones_are_kept():
    calls, known = [], {}
    read = ItemCache(known).once_each(lambda data: calls.append(data) or data, "event")
    for data in ({"n": 1}, {"n": 1}, {"n": True}, {"n": "x" * 200}, {"n": 2**70}):
        assert read(data) == data
    assert (len(calls), len(known)) == (4, 2)
    for number in range(MOST_ITEMS + 10):
        read({"n": number})
    assert len(known) <= MOST_ITEMS
