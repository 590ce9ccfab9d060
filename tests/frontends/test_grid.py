import re

import pytest
from rich.cells import cell_len

from deduction_core.notebook import Candidate, Holder, Notebook, Row, Section
from frontends.grid import print_notebook


@pytest.fixture
def printed(capsys, monkeypatch):
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")

    def run(holders, rows, lang="en", deals=1000):
        section = Section("s", "Cards", tuple(Row(card, card, rows[card]) for card in rows))
        solutions = tuple(Candidate((c,), c, rows[c][-1]) for c in rows if rows[c][-1])
        columns = tuple(Holder(name, name) for name in holders)
        print_notebook(Notebook(deals, columns, (section,), solutions), lang)
        return capsys.readouterr().out

    return run


def words(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_near_certain_does_not_pass_for_certain(printed):
    rows = {"a": (10**30, 0), "b": (10**30 - 1, 1), "c": (10**29, 9 * 10**29)}
    lines = words(printed(["Ann", "Solution"], rows, deals=10**30))
    assert {"a yes -", "b >99% <1%", "c 10% 90%", "<1% b", "90% c"} <= set(lines)


def test_a_notebook_may_have_the_solution_alone(printed):
    lines = words(printed(["Lösung"], {"a": (1000,), "b": (0,)}, "de"))
    assert {"a ja", "b -", "Die Lösung steht fest: a"} <= set(lines)
    assert "Passende Möglichkeiten: 1.000" in lines


@pytest.mark.parametrize("holders", [1, 4, 7, 13])
@pytest.mark.parametrize("letter", ["x", "名"])
def test_long_names_fit_80_columns_and_nothing_is_cut(printed, holders, letter):
    names = [letter * 39 + "Q"] * holders
    text = printed(names, {letter * 39 + "Q": (999,) * (holders - 1) + (0,)})
    assert max(map(cell_len, text.splitlines())) <= 80
    assert text.count("Q") == holders + 1
    assert text.count(">99%") == holders - 1


def test_names_are_never_markup_or_control_codes(printed):
    text = printed(["[red]A[/]", ":cat:"], {"\x1b[2J[/b]": (500, 500), "b\rc": (500, 500)})
    assert "\x1b" not in text
    assert all(name in text for name in ["[red]A[/]", ":cat:", "\\x1b[2J[/b]", "b\\rc"])


def test_no_color_is_respected(printed, monkeypatch):
    green = re.compile(r"\x1b\[[\d;]*32m")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert green.search(printed(["A"], {"a": (1000,)}))
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in printed(["A"], {"a": (1000,)})


def test_a_brief_grid_marks_cells_and_names_one_solution(capsys):
    rows = Row("a", "A", (4, 0)), Row("b", "B", (1, 3)), Row("c", "C", (3, 1))
    solutions = Candidate(("b",), "B", 3), Candidate(("c",), "C", 1)
    holders = Holder("0", "Ann"), Holder("solution", "Solution")
    sheet = Notebook(4, holders, (Section("s", "Cards", rows),), solutions)
    print_notebook(sheet, "en", {("a", "0")}, brief=True)
    shown = words(capsys.readouterr().out)[2:]
    assert shown == ["A *yes -", "B 25% 75%", "C 75% 25%", "Likeliest solution: B (75%)"]
