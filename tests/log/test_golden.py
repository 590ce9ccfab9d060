"""Logs as format version 1 stored them. They are never regenerated: they must open for ever."""

import pytest

from deduction_core import (
    ENGINE_EVENTS,
    dumps,
    find_game,
    load,
    paragraphs,
    read_log,
    story,
    verify,
)
from tests.log.logs import encodings
from tests.support import ROOT

FOLDERS = sorted((ROOT / "tests" / "golden").glob("clue*"))
golden = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def told(log):
    return "\n\n".join(paragraphs(story(log))) + "\n"


@golden
@encodings
def test_it_verifies_with_its_digest_and_agrees_with_its_seat_s_log(folder, encoding):
    digest = (folder / "digest.txt").read_text()
    full, seat = folder / f"full.{encoding}", folder / f"seat-1.{encoding}"
    verdict = verify(full, digest=digest, against=seat)
    assert verdict.over
    assert verdict.agreed == len(load(full).events(1))
    assert told(read_log(seat)) == (folder / "told-1.txt").read_text("utf-8")


@golden
@encodings
def test_it_is_written_back_to_the_same_bytes(folder, encoding):
    assert dumps(load(folder / "full.dlog"), encoding) == (folder / f"full.{encoding}").read_bytes()


@golden
def test_it_tells_each_viewer_the_same_story(folder):
    match = load(folder / "full.jsonl")
    viewers = {seat: match.seen_by(seat) for seat in range(match.setup.seats)}
    for name, log in (viewers | {"spectator": match.seen_by(None), "referee": match}).items():
        assert told(log) == (folder / f"told-{name}.txt").read_text("utf-8"), name


@pytest.mark.parametrize("game", ["cluedo", "cluelo"])
def test_together_they_hold_every_type_of_event_and_action(game):
    matches = [load(folder / "full.dlog") for folder in FOLDERS if folder.name.startswith(game)]
    records = [record for match in matches for record in match.records(1)]
    rules = find_game(game)
    events = {event["type"] for record in records for event in record["events"]}
    actions = {record["action"]["type"] for record in records if record["action"]}
    if game == "cluedo":  # It gives no seat a voice.
        events.add("table.voiced")
    assert events == {cls.type for cls in (*rules.event_types, *ENGINE_EVENTS)}
    assert actions == {cls.type for cls in rules.action_types}
