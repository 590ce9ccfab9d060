"""The fuzzers need atheris and run rarely, so this keeps their targets in working order."""

import importlib

import pytest

from fuzz import notes


@pytest.mark.parametrize("name", ["logs", "notes", "stdio"])
def test_a_target_has_seeds_and_runs_them(name):
    target = importlib.import_module(f"fuzz.{name}")
    seeds = target.seeds()
    assert seeds
    for seed in seeds:
        target.run(seed)


def test_the_seeds_of_the_notes_are_sound_and_in_all_three_forms():
    seeds = notes.seeds()
    assert all(notes.solved(seed).notebook.deals for seed in seeds)
    for opening in (b'deck = "classic"', b'{"deck": "classic"', b"deck classic\nplayers Ann, Bob"):
        assert any(seed.startswith(opening) for seed in seeds)
