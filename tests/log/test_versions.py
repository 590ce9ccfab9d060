import pickle

import pytest

from deduction_core import (
    BadLog,
    Journal,
    Match,
    Upgrade,
    dumps,
    load,
    loads,
    read_log,
    save,
    verify,
)
from tests.log.logs import encodings, relinked, step
from tests.toy import DIE, OLD_DIE, Die, Guess, Guessed


def old_match():
    match = step(Match.start(OLD_DIE, seed=1))
    match.say(1, "n")
    return match


def test_a_newer_format_asks_for_an_upgrade_before_anything_else_is_checked():
    records = Match.start(DIE).records()
    records[0]["format"] = 2
    with pytest.raises(BadLog, match=r"format version 2.*upgrade deduction-core"):
        loads(records)


def test_newer_rules_ask_for_an_upgrade_of_the_game():
    with pytest.raises(BadLog, match=r"version 2 of the rules of die.*upgrade the package"):
        loads(dumps(Match.start(DIE)), rules=OLD_DIE)


@encodings
def test_an_older_log_is_upgraded_in_memory_and_keeps_its_digest(encoding):
    old = old_match()
    match = loads(dumps(old, encoding), rules=DIE, verify=True)
    assert match.events(0)[0] == Guessed(0, 1)
    assert (match.digest, match.records()) == (old.digest, old.records())
    assert match.at(0).digest == old.at(0).digest
    assert pickle.loads(pickle.dumps(match)).records() == old.records()


@encodings
def test_an_older_match_goes_on_under_its_own_rules(tmp_path, encoding):
    path = tmp_path / f"old.{encoding}"
    save(old_match(), path)
    with Journal(load(path, rules=DIE), path) as journal:
        journal.match.act(1, Guess(1))
    assert verify(path, rules=DIE, digest=journal.match.digest).winners == (0, 1)
    assert step(step(Match.start(DIE, seed=1))).winners == ()


def test_an_older_seat_s_log_is_upgraded_too(tmp_path):
    save(old_match(), tmp_path / "full")
    save(old_match().seen_by(0), tmp_path / "seat")
    assert read_log(tmp_path / "seat", rules=DIE).events[0] == Guessed(0, 1)
    assert verify(tmp_path / "full", against=tmp_path / "seat", rules=DIE).agreed == 2


def test_a_header_without_a_later_option_keeps_its_link():
    records = Match.start(DIE, seed=1).records()
    records[0]["options"] = {}
    match = step(loads(relinked(records), rules=DIE))
    assert match.records()[:2] == records
    assert loads(dumps(match), rules=DIE, verify=True).digest == match.digest


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ({}, "no upgrade from version 1"),
        ({1: Upgrade(event=lambda e: e["x"])}, "cannot be upgraded"),
    ],
)
def test_a_missing_or_failing_upgrade_is_named(steps, message):
    class Careless(Die):
        upgrades = steps

    with pytest.raises(BadLog, match=message):
        loads(dumps(old_match()), rules=Careless())
