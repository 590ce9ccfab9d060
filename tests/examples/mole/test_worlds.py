from collections import Counter
from math import sqrt

import attrs
import pytest

from deduction_core import BadLog, Match, Said
from deduction_core.bots import play_out
from deduction_core.notebook import imagine
from examples.mole.mole import MOLE, Answered, GameEnded, MissionEnded, Sealed, Work
from tests.examples.mole.brute_force import fitting_states


def test_a_world_fits_the_seats_events_and_plays_on(match):
    for seat in [None, *range(match.setup.seats)]:
        for step in range(match.step + 1):
            real = match.at(step)
            world = imagine(real.seen_by(seat), step)
            assert world.seen_by(seat).events == real.seen_by(seat).events
            assert (world.view(seat), world.to_act) == (real.view(seat), real.to_act)
            play_out(world)
            assert world.over


@pytest.mark.parametrize(("seat", "step"), [(None, 5), (2, 9), (1, 11), (None, 13)])
def test_each_hidden_state_is_drawn_as_often_as_a_brute_force_says(seat, step):
    match = Match.start(MOLE, 3, "friday")
    play_out(match)
    log, draws = match.seen_by(seat).at(step), 600
    exact = fitting_states(log)
    drawn = Counter(imagine(log, seed).state for seed in range(draws))
    assert len(drawn) > 1
    assert drawn.keys() <= exact.keys()
    for state, share in exact.items():
        assert abs(drawn[state] - draws * share) <= 4 * sqrt(draws * share * (1 - share))


def test_only_the_mole_sabotages_and_then_the_mission_fails():
    match = Match.start(MOLE, 3, "friday")
    play_out(match)
    sabotages = 0
    for seed in range(30):
        world = imagine(match.seen_by(None).at(10), seed)
        for seat in range(match.setup.seats):
            events = world.seen_by(seat).events
            for n, event in enumerate(events):
                if event == Sealed(seat, Work(sabotage=True)):
                    sabotages += 1
                    assert seat == world.state.mole
                    assert next(e for e in events[n:] if isinstance(e, MissionEnded)).failed
    assert sabotages


def test_table_talk_is_left_out():
    match = Match.start(MOLE, 4, "friday")
    silent = imagine(match.seen_by(0), 1)
    match.say(1, "It is not me.")
    assert Said(1, "It is not me.") in match.seen_by(0).events
    assert imagine(match.seen_by(0), 1).seen_by(0) == silent.seen_by(0)


@pytest.mark.parametrize(
    ("forged", "cause"),
    [(GameEnded(0, (0, 1)), "no accusations lead"), (Answered(7), "without being called")],
)
def test_a_forged_ending_is_refused(match, forged, cause):
    log = match.seen_by(None)
    *earlier, last = log.deliveries
    log = attrs.evolve(log, deliveries=(*earlier, attrs.evolve(last, event=forged)))
    with pytest.raises(BadLog, match=cause):
        imagine(log, 1)
