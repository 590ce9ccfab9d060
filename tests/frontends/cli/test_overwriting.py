import shutil

import pytest

from deduction_core import dumps, load, read_log, save
from tests.frontends.cli.test_commands import DECK
from tests.log.logs import short_match
from tests.support import played


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_simulate_keeps_an_unfinished_game_but_not_a_finished_one(deduction, tmp_path):
    save(short_match(), "g.dlog")
    first = deduction("simulate", "cluedo", "--seed", 1, "--out", "g.dlog")
    assert (first.code, first.err) == (0, "deduction: what g.dlog held is kept as g.1.dlog\n")
    assert deduction("simulate", "cluedo", "--seed", 2, "--out", "g.dlog").err == ""
    assert (load("g.dlog").seed, load("g.1.dlog").digest) == ("2", short_match().digest)
    assert len(list(tmp_path.iterdir())) == 2


def test_simulate_keeps_its_own_deck(deduction, tmp_path):
    shutil.copy(DECK, "deck.toml")
    ran = deduction("simulate", "cluedo", "--option", "deck=./deck.toml", "--out", "deck.toml")
    assert "kept as deck.1.toml" in ran.err
    assert (tmp_path / "deck.1.toml").read_bytes() == DECK.read_bytes()
    assert load("deck.toml").over


def test_convert_keeps_a_full_log_that_a_seat_log_replaces(deduction):
    save(played(), "a.dlog")
    assert deduction("convert", "a.dlog", "b.jsonl").err == ""
    assert "kept as b.1.jsonl" in deduction("convert", "a.dlog", "b.jsonl", "--seat", 2).err
    assert (read_log("b.jsonl").seat, load("b.1.jsonl").digest) == (2, played().digest)


def test_a_page_keeps_a_log_but_not_an_earlier_page(deduction, tmp_path):
    save(short_match(), "a.dlog")
    save(played(), "b.json")
    assert "kept as b.1.json" in deduction("replay", "a.dlog", "--html", "b.json").err
    assert deduction("replay", "a.dlog", "--html", "b.json").err == ""
    assert (tmp_path / "b.1.json").read_bytes() == dumps(played(), "jsonl")
