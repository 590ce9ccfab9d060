"""What holds in every game, for 3 to 5 Actors and both Judges."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deduction_core import IllegalAction, Match, Said, dumps, loads
from deduction_core.games.cluelo.poker import DECK
from tests.games.cluelo.table import MOST_STEPS, random_moves

pytestmark = [
    pytest.mark.parametrize("players", [3, 4, 5]),
    pytest.mark.parametrize("judge", ["auto", "human"]),
]
house_rules = st.fixed_dictionaries(
    {
        "liar_percent": st.sampled_from([0, 75, 100]),
        "later_bet_cap": st.sampled_from([0, 1, 3]),
        "max_rounds": st.integers(1, 8),
    }
)
seeds = st.integers(0, 2**32)


@given(seed=seeds, options=house_rules)
def test_every_game_ends_and_no_token_or_card_is_lost_or_doubled(players, judge, seed, options):
    match = Match.start("cluelo", players, seed, options | {"judge": judge})
    for _ in random_moves(match, seed):
        table, hands = match.state.table, match.state.hands
        if table.tokens:
            assert sum(table.tokens) + table.coup.pot + table.spent == 20 * players
            assert min(*table.tokens, table.coup.pot) >= 0
            assert [len(hand.advantage) for hand in hands] == [3] * players
        places = (*table.coup.up, *(hand.advantage + hand.down for hand in hands))
        cards = [card for place in places for card in place]
        assert len(cards) == len(set(cards) & set(DECK))
    assert match.winners
    assert set(match.winners) <= set(range(players))


@settings(max_examples=8)
@given(seed=seeds, options=house_rules)
def test_talk_changes_no_deal(players, judge, seed, options):
    silent, chatty = (
        Match.start("cluelo", players, seed, options | {"judge": judge}) for _ in "ab"
    )
    for seat, action in random_moves(silent, seed):
        chatty.say(silent.step % silent.setup.seats, "I was in the garden.")
        chatty.act(seat, action)
        assert chatty.state == silent.state
    assert [event for event in chatty.events(0) if type(event) is not Said] == list(
        silent.events(0)
    )


@settings(max_examples=8)
@given(seed=seeds, options=house_rules)
def test_replay_equals_live_play(players, judge, seed, options):
    match = Match.start("cluelo", players, seed, options | {"judge": judge})
    seats = [None, *range(match.setup.seats)]
    folded, states = [match.seen_by(seat).view() for seat in seats], [match.state]
    counts = [len(match.events(seat)) for seat in seats]
    for _ in random_moves(match, seed):
        states.append(match.state)
        for place, seat in enumerate(seats):
            for event in match.events(seat, counts[place]):
                folded[place] = match.setup.rules.observe(folded[place], event)
                counts[place] += 1
            assert folded[place] == match.view(seat)
    replayed = loads(dumps(match), verify=True)
    assert (replayed.digest, replayed.state) == (match.digest, match.state)
    assert replayed.at(seed % len(states)).state == states[seed % len(states)]


def test_always_the_first_action_ends_the_game_without_an_accusation(players, judge):
    match = Match.start("cluelo", players, 0, {"judge": judge})
    while not match.over:
        seat = match.to_act[0]
        assert match.step < 3 * MOST_STEPS
        assert match.legal(seat)[0].type != "accuse"
        match.act(seat, match.legal(seat)[0])
    assert match.state.table.result.ending == "unsolved"


def test_any_action_out_of_place_is_refused_by_any_seat(players, judge):
    options = {"judge": judge, "max_rounds": 2}
    samples = {
        action.type: action
        for seed in range(6)
        for _, action in random_moves(Match.start("cluelo", players, seed, options), seed)
    }
    match = Match.start("cluelo", players, "other", options)
    for _ in random_moves(match, "other"):
        seats = {*match.to_act[:1], match.step % match.setup.seats}
        for seat, action in ((seat, action) for seat in seats for action in samples.values()):
            if action not in match.legal(seat):
                with pytest.raises(IllegalAction):
                    match.act(seat, action)
