from collections import Counter
from math import sqrt

import attrs
import pytest

from deduction_core import (
    BadLog,
    BadOptions,
    Chance,
    Delivery,
    LimitExceeded,
    Match,
    Said,
    SeatLog,
    dumps,
    to_plain,
)
from deduction_core.bots import play_out
from deduction_core.games.cluedo import Options
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deduction.imagine import pile as imagine_pile
from deduction_core.notebook import imagine, notebook
from tests.games.cluedo.sampling import rash_game
from tests.support import played
from tests.toy import DIE


def deck_with(**counts):
    deck = to_plain(Options().deck)
    deck["detective_cards"] = [
        card | {"count": counts[card["id"]]}
        for card in deck["detective_cards"]
        if card["id"] in counts
    ]
    return deck


FEW_CARDS = deck_with(suggestion=2, lead_air=1, tip_red=1, tip_cities=2, tip_north=1, tip_female=1)
TABLES = {
    "standard": (4, {}),
    "fugitive": (3, {"variant": "one_against_all"}),
    "five against": (5, {"variant": "one_against_all"}),
    "many shuffles": (5, {"deck": FEW_CARDS, "reshuffles": 12}),
}


def check_history(log, seed):
    """Each invented answer is one that the rules offer, and no detective card is made or lost."""
    setup, rules = log.setup, log.setup.rules
    state = rules.initial_state(setup.players, setup.options)
    deck, discards = Counter(setup.options.deck.index.pile), Counter()
    before = state
    for event, _ in rules.imagine(log, Chance.seeded(seed, "imagine")):
        match event:
            case Said():
                continue
            case ev.Refuted() | ev.LeadAnswered() | ev.TipAnswered():
                before = state
            case ev.CardShown(seat, _, card):
                assert any(do.Show(card) in c for c in rules.choices(rules.view(before, seat)))
            case ev.CardsHanded(seat, _, cards):
                assert do.AnswerTip(cards) in rules.choices(rules.view(before, seat))[0]
            case ev.Passed(seat):
                assert not set(state.hands[seat].cards) & set(state.table.asked_for)
            case ev.CardSeen(_, holder, card):
                assert card in state.hands[holder].cards
            case ev.Accused():
                assert event.correct == (
                    (event.suspect, event.vehicle, event.city) == state.solution
                )
            case ev.CardDrawn(_, card):
                assert card == state.pile[0]
            case ev.RewardDiscarded(card):
                assert card == state.pile[0]
                discards[card] += 1
            case ev.CardPlayed(seat, card):
                assert card in state.hands[seat].detective_cards
                discards[card] += 1
            case ev.TipRead(_, card):
                assert card.startswith("tip")
            case ev.PileStacked(cards):
                held = [card for hand in state.hands for card in hand.detective_cards]
                assert Counter([*cards, *held]) == deck
                assert len(cards) == state.table.pile
                assert not discards or discards == Counter(cards)
                discards = Counter()
        state = rules.evolve(state, event)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("table", TABLES)
def test_a_world_fits_the_seat_obeys_the_rules_and_plays_on(table, seed):
    players, options = TABLES[table]
    real = rash_game(players, options, seed)
    seats = [*range(players), None]
    for number, step in enumerate([*range(0, real.step, real.step // 7 + 1), real.step]):
        match, seat = real.at(step), seats[(seed + number) % len(seats)]
        world = imagine(match.seen_by(seat), step)
        assert world.events(seat) == match.events(seat)
        assert world.view(seat) == match.view(seat)
        assert (world.to_act, world.winners) == (match.to_act, match.winners)
        for other in seats:
            assert world.seen_by(other).view() == world.view(other)
            assert list(map(type, world.events(other))) == list(map(type, match.events(other)))
        check_history(match.seen_by(seat), step)
        play_out(world, ["notepad", "sleuth", "random"])
        assert world.over


def test_worlds_match_the_odds_of_the_notebook():
    log, worlds = played(players=4, seed="odds").at(12).seen_by(1), 500
    found = Counter()
    for seed in range(worlds):
        state = imagine(log, seed).state
        found.update((card, "solution") for card in state.solution)
        found.update((c, str(seat)) for seat, hand in enumerate(state.hands) for c in hand.cards)
    odds = notebook(log).odds
    assert sum(0 < p < 1 for row in odds.values() for p in row.values()) > 30
    for card, row in odds.items():
        for holder, p in row.items():
            assert abs(found[card, holder] / worlds - p) <= 4 * sqrt(p * (1 - p) / worlds)


def test_what_is_unseen_varies_and_follows_from_the_seed_alone():
    log = played().at(10).seen_by(2)
    states = [imagine(log, seed).state for seed in range(8)]
    assert len({state.pile for state in states}) == 8
    assert len({state.hands[1].detective_cards for state in states}) > 2
    assert imagine(log, 3).state == states[3]
    assert imagine(log).state != imagine(log).state


def test_a_world_is_marked_and_cannot_be_saved():
    world = imagine(Match.start("cluedo", 3, 1).seen_by(0))
    assert world.imagined
    with pytest.raises(BadLog, match="imagined"):
        dumps(world)


def test_a_world_can_be_imagined_within_a_world():
    world = imagine(played().at(20).seen_by(0), 1)
    assert imagine(world.seen_by(3), 2).view(3) == world.view(3)


def test_a_game_without_worlds_says_so():
    with pytest.raises(BadOptions, match="die has no imagined worlds"):
        imagine(Match.start(DIE).seen_by(0))


def test_events_with_too_many_of_one_detective_card_are_refused():
    real = played(bots=["random"]).at(60).seen_by(None)
    forged = tuple(
        Delivery(item.n, item.step, attrs.evolve(item.event, card="lead_air"))
        if isinstance(item.event, ev.CardPlayed)
        else item
        for item in real.deliveries
    )
    with pytest.raises(BadLog, match="not from one real game"):
        imagine(SeatLog(real.setup, None, forged))


def test_the_search_for_a_pile_is_bounded(monkeypatch):
    monkeypatch.setattr(imagine_pile, "_MOST_TRIES", 2)
    with pytest.raises(LimitExceeded, match="order of the pile"):
        imagine(played().seen_by(0))
