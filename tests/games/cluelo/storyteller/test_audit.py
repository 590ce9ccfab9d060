"""A log with a ruling that the rules do not allow is refused when it is read."""

import pytest

from deduction_core import BadLog, Chance, Match, dumps, loads, read_log, save
from deduction_core.bots import play_out
from deduction_core.testing.plays import any_action
from tests.games.cluelo.storyteller.evening import BYSTANDER, CULPRIT, Evening, whole_evening
from tests.log.logs import relinked

HONEST = whole_evening()


def forged(kind, number, changes):
    """The log, with one event of this kind changed."""
    records = HONEST.records()
    events = [event for record in records[1:] for event in record["events"]]
    event = [each for each in events if each["type"] == kind][number]
    for name, value in changes.items():
        (event["clues"][0] if name in ("colour", "item") else event)[name] = value
    return relinked(records)


@pytest.mark.parametrize(
    ("kind", "number", "changes"),
    [
        ("character_invented", 0, {"name": "x" * 41}),
        ("character_invented", 0, {"description": " "}),
        ("paper_written", 0, {"paper": ["x" * 121, "y", "z"]}),
        ("searched", 0, {"room": ""}),
        ("colours_given", 0, {"seat": 2}),
        ("find_described", 0, {"audience": "all"}),
        ("colours_seen", 2, {"colour": "red"}),  # A search after the cleaning.
        ("colours_seen", 3, {"item": "what the Witness never said"}),
        ("colours_seen", 4, {"colour": "black"}),  # The card of the threat.
        ("colours_seen", 5, {"colour": "black"}),  # The culprit, in a Hypothesis.
        ("colours_seen", 6, {"colour": "black"}),  # The same, when it is shared.
        ("witness_asked", 0, {"witness": CULPRIT}),
        ("witness_answered", 0, {"question": "another"}),
        ("scapegoat_chosen", 0, {"suspect": CULPRIT}),
        ("accusation_lodged", 0, {"seat": 0}),
        ("accused", 0, {"outcome": "scapegoat"}),
        ("commissioner_arrived", 0, {"reason": "two_broke"}),
        ("deposition_opened", 0, {"seat": 1}),
        ("deposition_upheld", 0, {"seat": 1}),
        ("deposition_upheld", 0, {"audience": "all"}),
        ("game_ended", 0, {"winners": [1]}),
        ("game_ended", 0, {"scapegoat": ""}),
    ],
)
def test_a_forged_event_is_refused(kind, number, changes):
    with pytest.raises(BadLog, match=kind):
        loads(forged(kind, number, changes))


@pytest.mark.parametrize(
    ("kind", "number", "copies"),
    [
        ("colours_seen", 3, 0),  # Of testimony.
        ("colours_seen", 3, 2),
        ("colours_seen", 5, 0),  # Of a Hypothesis.
        ("witness_threatened", 0, 0),
    ],
)
def test_a_ruling_with_an_event_missing_or_doubled_is_refused(kind, number, copies):
    records = HONEST.records()
    step, place = [
        (step, place)
        for step, record in enumerate(records[1:], 1)
        for place, event in enumerate(record["events"])
        if event["type"] == kind
    ][number]
    events = records[step]["events"]
    events[place : place + 1] = [events[place]] * copies
    with pytest.raises(BadLog, match=f"step {records[step]['step']}"):
        loads(relinked(records[: step + 1]))


def test_the_unchanged_log_is_read():
    assert loads(forged("scapegoat_chosen", 0, {"suspect": BYSTANDER})).digest == HONEST.digest


@pytest.mark.parametrize("players", [3, 4, 5])
def test_reckless_games_end_and_are_read_back(players):
    for seed in range(8):
        match = Match.start("cluelo", players, seed, {"judge": "storyteller", "max_rounds": 3})
        chance = Chance.seeded(seed)
        while not match.over:
            seat = chance.pick(match.to_act)
            match.act(seat, any_action(match.legal(seat), chance))
        for log in (match, match.seen_by(0), match.seen_by(players)):
            assert read_log(dumps(log)).step == match.step


@pytest.mark.parametrize("bot", ["notepad", "random"])
def test_honest_logs_are_read_whole_and_by_seat(bot, tmp_path):
    match = Evening().threat().match
    play_out(match, bot)
    for each in (match, HONEST):
        assert loads(dumps(each), verify=True).digest == each.digest
        for seat in (None, 0, 1, 2, 3):
            path = tmp_path / f"{each.digest}-{seat}.dlog"
            save(each.seen_by(seat), path)
            assert read_log(path).view() == each.view(seat)
