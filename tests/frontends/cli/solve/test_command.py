import json

import pytest

NOTES = """
deck = "classic"
players = [{ name = "Ann" }, { name = "Bob" }, { name = "Zoé" }]
me = "Ann"
my_hand = ["Scarlet", "Green", "Rope", "Hall", "Study", "Kitchen"]

[[suggestions]]
by = "Ann"
cards = ["Plum", "Rope", "Hall"]
passed = ["Bob", "Zoé"]
"""


@pytest.fixture
def solve(tmp_path, deduction):
    def run(text, *flags):
        (tmp_path / "notes").write_text(text, encoding="utf-8")
        return deduction("solve", tmp_path / "notes", *flags)

    return run


def test_the_grid_and_the_next_suggestion_are_printed(solve):
    lines = [" ".join(line.split()) for line in solve(NOTES).out.splitlines()]
    assert lines[0] == "Ann Bob Zoé Solution"
    assert {"Plum - - - yes", "Knife - 40% 40% 20%"} <= set(lines)
    assert lines[-1].startswith("Most informative suggestion: ")
    assert "Aufschlussreichster Verdacht" in solve(NOTES, "--lang", "de").out


def test_json_has_the_deals_and_the_odds(solve):
    found = json.loads(solve(NOTES, "--json").out)
    assert found["deals"] == str(5 * 6 * 924)
    assert found["odds"]["knife"] == {"Ann": 0, "Bob": 0.4, "Zoé": 0.4, "solution": 0.2}
    assert len(found["suggestion"]) == 3


def test_a_solved_case_needs_no_suggestion(solve):
    solved = NOTES.replace('"Plum", "Rope", "Hall"', '"Plum", "Knife", "Lounge"')
    assert solve(solved).out.endswith("The solution is certain: Plum, Knife, Lounge\n")
    assert json.loads(solve(solved, "--json").out)["suggestion"] is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NOTES + '[[known]]\nholder = "Bob"\ncard = "Plum"', "known[0] (number 1: Bob has Plum)"),
        (NOTES.replace("Plum", "Plam"), "did you mean 'plum'?"),
        (json.dumps({"deck": "classic", "players": [{"name": "a"}] * 13}), "at most 12 players"),
        ("", "missing field 'players'"),
        ("{", "not valid JSON"),
    ],
)
def test_bad_notes_exit_with_1_and_one_line_that_names_the_file(solve, text, message):
    outcome = solve(text, "--json")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert "notes: " in outcome.err
    assert message in outcome.err
