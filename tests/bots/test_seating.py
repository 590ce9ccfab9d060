from collections import Counter

import pytest

from deduction_core import BadOptions, IllegalAction, Match, UnknownSeat
from deduction_core.bots import Bots, RandomBot, advise, play_out
from tests.games.cluedo.table import table
from tests.support import played


class Spy(RandomBot):
    def __init__(self, setup, seat):
        super().__init__(setup, seat)
        self.events, self.closed = [], 0

    def observe(self, event):
        self.events.append(event)

    def close(self):
        self.closed += 1


def test_a_bot_gets_its_own_seat_s_events_to_the_end_and_is_closed_once():
    match = Match.start("cluedo", 3, 1)
    spy = Spy(match.setup, 1)
    with Bots(match, {0: "random", 1: lambda setup, seat: spy, 2: "random"}) as bots:
        bots.play()
        bots.close()
    assert (tuple(spy.events), spy.closed) == (match.events(1), 1)


def test_bots_already_seated_are_closed_if_a_later_one_fails():
    match = Match.start("cluedo", 3, 1)
    spy = Spy(match.setup, 0)
    with pytest.raises(UnknownSeat):
        Bots(match, {0: lambda setup, seat: spy, 3: "random"})
    assert spy.closed == 1


def test_bots_stop_for_a_person_and_choosing_plays_nothing():
    match = Match.start("cluedo", 3, 1)
    with Bots(match, {0: "notepad", 2: "notepad"}) as bots:
        assert bots.choose(0) == advise(match, 0)
        with pytest.raises(IllegalAction, match="not the turn of seat 2"):
            bots.choose(2)
        with pytest.raises(IllegalAction, match="not the turn of seat 1"):
            advise(match, 1)
        bots.play()
        assert (match.to_act, bots.awaited) == ((1,), None)
        with pytest.raises(BadOptions, match="no bot plays seat 1"):
            bots.choose(1)


def test_the_deal_does_not_depend_on_who_plays():
    assert played(bots=["random"]).records()[:2] == played(bots=["notepad"]).records()[:2]


def test_a_short_list_repeats_and_a_long_one_is_refused():
    assert (
        played(bots=["random", "notepad"]).digest == played(bots=["random", "notepad"] * 2).digest
    )
    with pytest.raises(BadOptions, match="5 bots for 4 seats"):
        play_out(Match.start("cluedo"), ["random"] * 5)


def test_random_picks_a_choice_first_and_does_not_accuse():
    moves = Counter(advise(table("suggestion", seed=seed), 0, "random").type for seed in range(200))
    assert set(moves) == {"suggest", "single_search"}
    assert min(moves.values()) > 75
