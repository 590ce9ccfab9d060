from collections import Counter
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deduction_core import IllegalAction, Match, Narrator, dumps, loads
from deduction_core.games.cluedo import CLUEDO, Options
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.decide import discards

INDEX = Options().deck.index
ENDINGS = {
    "standard": {"solved", "all_wrong", "unsolved"},
    "one_against_all": {"solved", "all_wrong", "escaped"},
}
tables = pytest.mark.parametrize(("players", "variant"), list(product((3, 4, 5), ENDINGS)))


@st.composite
def games(draw, players, variant):
    """A whole game, as its positions. The temper of its players decides how it can end."""
    options = {"variant": variant, "reshuffles": draw(st.integers(0, 1))}
    match = Match.start(CLUEDO, players, draw(st.integers(0, 10**6)), options)
    dice = draw(st.randoms(use_true_random=True))
    positions, temper = [match.fork()], dice.choice(["timid", "rash", "lucky"])
    while not match.over:
        assert match.step < 80 * (players + 2), "the game does not end"
        (seat,) = match.to_act
        *others, last = match.legal(seat).choices
        if last.type != "accuse":
            action = dice.choice(dice.choice([*others, last]))
        elif temper == "timid" or dice.random() > 0.2:
            action = dice.choice(dice.choice(others))
        else:
            right = temper == "lucky" and dice.random() < 0.7
            action = do.Accuse(*match.state.solution) if right else dice.choice(last)
        match.act(seat, action)
        positions.append(match.fork())
    return positions


@cache
def every_action():
    threes, cards = list(product(*INDEX.categories)), list(INDEX.detective)
    some = threes[::23]
    return [
        *(action(*three) for action in (do.Accuse, do.ChooseSolution) for three in some),
        *(do.Suggest(card, *three) for card in cards[:3] for three in some),
        *(do.Travel(card, city) for card in cards[:3] for city in INDEX.cities),
        *(
            act(card, seat)
            for act in (do.SingleSearch, do.SecretTip)
            for card in cards
            for seat in range(-1, 6)
        ),
        *(act(card) for act in (do.GroupSearch, do.HotLead) for card in cards),
        *(do.Show(card) for card in INDEX.identities),
        *(do.AnswerTip(cards) for cards in [(), *zip(INDEX.identities), *INDEX.categories]),
        do.EndTurn(),
        do.Decline(),
    ]


@tables
def test_games_end_in_every_way_and_keep_their_cards(players, variant):
    endings = set()

    @given(games(players, variant))
    def check(positions):
        endings.add(positions[-1].view(None).table.result.ending)
        discarded = Counter()
        for match, record in zip(positions, positions[-1].records(1), strict=True):
            assert match.over or len(match.legal(match.to_act[0])) > 0
            for event in record["events"]:
                if event["type"] in (ev.CardPlayed.type, ev.RewardDiscarded.type):
                    discarded[event["card"]] += 1
                elif event["type"] == ev.Reshuffled.type:
                    discarded.clear()
            state = match.state
            if state.table.phase != "choose_solution":
                held = [card for hand in state.hands for card in hand.cards]
                assert sorted([*held, *state.solution]) == sorted(INDEX.identities)
                in_play = [*state.pile, *(c for hand in state.hands for c in hand.detective_cards)]
                assert Counter(in_play) + discarded == Counter(INDEX.pile)
                assert Counter(discards(state)) == discarded
                assert state.table.pile == len(state.pile)
                assert len(set(state.table.tiles)) == players

    check()
    assert endings == ENDINGS[variant]


@tables
@settings(max_examples=6)
@given(data=st.data())
def test_all_that_is_offered_is_accepted_and_all_else_refused(players, variant, data):
    positions = data.draw(games(players, variant))
    for match in data.draw(st.lists(st.sampled_from(positions), min_size=3, max_size=3)):
        for seat in range(players):
            offered, before = set(match.legal(seat)), match.state
            for action in offered:
                trial = match.fork()
                trial.act(seat, action)
                assert trial.step == match.step + 1
            for action in every_action()[:: 1 if offered else 17]:
                if action not in offered:
                    with pytest.raises(IllegalAction):
                        match.act(seat, action)
            assert match.state is before


@tables
@settings(max_examples=5)
@given(data=st.data())
def test_replay_equals_live_play_and_each_view_is_the_fold_of_its_events(players, variant, data):
    positions = data.draw(games(players, variant))
    replayed = loads(dumps(positions[-1]), verify=True)
    for live in positions:
        again = replayed.at(live.step)
        assert (again.state, again.to_act, again.digest) == (live.state, live.to_act, live.digest)
    for viewer in (*range(players), None):
        narrator, told = Narrator(replayed.setup, viewer), 0
        for live in positions:
            for event in live.events(viewer, told):
                narrator.tell(event, live.step)
                told += 1
            assert narrator.view == live.view(viewer)
