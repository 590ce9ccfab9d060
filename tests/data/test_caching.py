"""Caches must not keep what a dropped match brought with it."""

import gc
import weakref

import pytest

from deduction_core import Match, to_plain
from tests.support import played


def own_copy(game, number):
    """The game's standard deck or scenario, with one entry renamed."""
    option, entries = {"cluedo": ("deck", "suspects"), "cluelo": ("scenario", "rooms")}[game]
    data = to_plain(getattr(Match.start(game).setup.options, option))
    data[entries][0]["name"] = f"Number {number}"
    return option, data


@pytest.mark.parametrize("game", ["cluedo", "cluelo"])
def test_only_the_last_few_decks_and_scenarios_outlive_their_matches(game):
    alive = []
    for number in range(10):
        option, data = own_copy(game, number)
        own = getattr(played(game, bots=["random"], **{option: data}).setup.options, option)
        alive.append([weakref.ref(own)])
        if game == "cluedo":
            alive[-1] += [weakref.ref(own.index), weakref.ref(own.index.offers.accuse)]
    gc.collect()
    assert [sum(ref() is not None for ref in refs) for refs in alive[:-4]] == [0] * 6
