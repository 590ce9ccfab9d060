from pathlib import Path

import pytest

from deduction_core import LANGUAGES, BadOptions, Match, dumps, loads, story
from deduction_core.games import cluelo
from deduction_core.games.cluelo.scenario import FACE_CARDS, standard_scenario
from tests.games.cluelo.table import SMALL_SCENARIO
from tests.support import played


def test_the_standard_scenario():
    scenario = standard_scenario()
    assert sorted(character.card for character in scenario.characters) == sorted(FACE_CARDS)
    assert (len(scenario.characters), *map(len, scenario.index.lists)) == (12, 6, 6, 9)
    texts = [scenario.prologue, *(entry.description for entry in scenario.entries)]
    texts += [entry.name for entry in scenario.entries[12:]]
    for lang in LANGUAGES:
        assert all(getattr(text, lang) for text in texts)
        for name in ("Émile Louvet", "Marie Duval", "Louis Delaunay", "1900"):
            assert name in getattr(scenario.prologue, lang)


def test_a_table_tells_its_own_story_and_its_log_needs_no_other_file():
    people = {"victim": "the vicar", "officer": "PC Plod", "commissioner": {"de": "Frau Holle"}}
    match = played("cluelo", 5, bots=["random"], scenario=SMALL_SCENARIO | people)
    told = " ".join(line.text for line in story(loads(dumps(match), verify=True)))
    assert told.startswith("The kettle is cold.")
    assert all(name in told for name in ("the vicar", "PC Plod", "Frau Holle", "pantry"))
    assert not any(name in told for name in ("Louvet", "Duval", "Delaunay", "  "))


def entries(*ids, **more):
    return [{"id": each, **more} for each in ids]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"motives": entries("spite")}, "motives: 2 to 20 are needed, not 1"),
        ({"characters": entries(*"abcdefghijklm")}, "characters: 4 to 12 are needed, not 13"),
        (
            {"characters": entries(*"abcd")},
            "4 Actors and a Witness need 5 characters, and it has 4",
        ),
        ({"rooms": entries("hall", "hall")}, "rooms: the id 'hall' is used twice"),
        ({"rooms": entries("hall", "spoon")}, "the id 'spoon' is in two lists"),
        ({"rooms": entries("hall", "")}, "an id has 1 to 40 characters"),
        ({"characters": entries(*"abcde", card="Ks")}, "two have the card 'Ks'"),
        ({"characters": entries(*"abcde", card="7s")}, "'7s' is no face card; these are Jc"),
        ({"wepons": []}, "did you mean 'weapons'"),
        ({"rooms": entries("hall", "yard", name="the hall")}, "two entries are called 'the hall'"),
        ({"prologue": " "}, "prologue: it is empty"),
        ({"prologue": 7}, "prologue: expected"),
        ({"prologue": {"en": ""}}, "at least one of en, de, fr"),
    ],
)
def test_a_broken_scenario_is_refused_with_the_reason(change, reason):
    with pytest.raises(BadOptions, match=reason):
        Match.start("cluelo", 4, 0, {"scenario": SMALL_SCENARIO | change})


def test_a_scenario_file_on_the_command_line(deduction, tmp_path):
    text = Path(cluelo.__file__).with_name("scenario.toml").read_text(encoding="utf-8")
    path = tmp_path / "lyon.toml"
    path.write_text(text.replace("Paris", "Lyon"), encoding="utf-8")
    assert deduction("simulate", "cluelo", "--option", f"scenario={path}").out.startswith("Lyon")
    path.write_text(text.replace("[[rooms]]", "[[room]]"), encoding="utf-8")
    outcome = deduction("simulate", "cluelo", "--option", f"scenario={path}")
    assert outcome.code == 1
    assert "unknown field 'room'" in outcome.err
