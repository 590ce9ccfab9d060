import json

import pytest

from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from tests.games.cluelo.table import CALL, CHECK, DECLINE, FOLD, JOIN, KEEP, PASS, WRONG, Table
from tests.support import shared_data

# Seat 1 opens with the lowest card, then seat 0 with a pair, then seat 2 with three of a kind.
# In the end seat 2 has the best hand and seat 1 the worst.
CARDS = ("6c 7d Ac As 8d Jc Qd", "6d 8c 7c Tc Jd Kh Qs", "6h 7h 9c Kc Td 9d 9h")
ALIKE = (
    "6c 7d 9c Jc Qd Kc Ad",
    "6d 7h 9d Jd Qh Kd Ah",
    "6h 7s 9h Jh Qs Kh As",
    "6s 7c 9s Js Qc Ks Ac",
)


def betting(cards=CARDS, **settings):
    return Table(len(cards), cards=cards, **settings).coup()


def test_the_initiator_pays_and_the_others_are_asked_going_left():
    table = Table(4, first=2).play(do.StartCoup("inspection"))
    assert (table.public.tokens, table.public.coup.pot) == ((20, 20, 19, 20), 1)
    for seat, answer in [(3, JOIN), (0, DECLINE), (1, JOIN)]:
        assert table.match.to_act == (seat,)
        table.play(answer)
    assert (table.public.tokens, table.public.coup.pot) == ((20, 19, 19, 19), 3)
    assert table.public.coup.entrants == (2, 3, 1)


def test_whoever_is_broke_or_out_is_not_asked():
    table = Table(4, tokens=(20, 20, 0, 20)).play(WRONG, do.StartCoup("search"))
    assert table.public.waiting == (3,)


def test_if_nobody_joins_the_token_comes_back_and_the_initiator_investigates_alone():
    table = Table().play(do.StartCoup("search"), DECLINE, DECLINE)
    assert (table.public.tokens, table.public.coup.pot) == ((20, 20, 20), 0)
    assert (table.match.to_act, table.offered()) == ((0,), ["search"])
    assert table.play(do.Search("cellar")).who_saw(ev.ColoursSeen) == {0}


def test_two_cards_down_and_one_up_from_the_left_then_twice_two_more():
    table = Table(first=1).coup()
    assert [len(table.hand(seat).down) for seat in range(3)] == [2, 2, 2]
    for exposed in (1, 3, 5):
        assert [len(cards) for cards in table.public.coup.up] == [exposed] * 3
        table.play(CHECK, CHECK, CHECK)
    assert [event.seats for event in table.seen(ev.UpCardsDealt)] == [(2, 0, 1)] * 3
    assert [len(event.cards) for event in table.seen(ev.HandShown)] == [7, 7, 7]


def test_five_actors_use_fifty_cards_and_each_coup_is_shuffled_afresh():
    table = Table(5)
    for _ in range(2):
        table.coup().repeat(CHECK, "bet").play(do.Search("cellar"))
    shown = [event.cards for event in table.seen(ev.HandShown)]
    advantage = [table.hand(seat).advantage for seat in range(5)]
    assert (
        len(set().union(*shown[:5], *advantage)) == len(set().union(*shown[5:], *advantage)) == 50
    )
    assert set(shown[:5]).isdisjoint(shown[5:])


def test_only_the_initiator_may_swap_one_to_three_cards():
    table = Table(first=2).play(do.StartCoup("search"), JOIN, JOIN)
    assert table.match.to_act == (2,)
    assert [len(choice) for choice in table.match.legal(2).choices] == [1, 3 * 3, 3 * 6, 6]
    assert table.play(KEEP).public.phase == "bet"


@pytest.mark.parametrize(
    ("places", "cards", "down", "up", "advantage"),
    [
        (("second_down",), ("2h",), ("6c", "2h"), "Ac", ("2c", "2d", "7d")),
        (("first_down", "up"), ("2d", "2c"), ("2d", "7d"), "2c", ("Ac", "6c", "2h")),
        (
            ("first_down", "second_down", "up"),
            ("2h", "2c", "2d"),
            ("2h", "2c"),
            "2d",
            ("7d", "Ac", "6c"),
        ),
    ],
)
def test_displaced_cards_become_advantage_cards(places, cards, down, up, advantage):
    table = Table(cards=CARDS).play(do.StartCoup("search"), JOIN, JOIN, do.Swap(places, cards))
    assert (table.hand(0).down, table.hand(0).advantage) == (down, advantage)
    assert table.public.coup.up[0] == (up,)
    assert table.seen(ev.CardsSwapped) == [ev.CardsSwapped(0, places, up)]
    assert table.who_saw(ev.AdvantageUsed) == {0}
    assert table.match.to_act == ((1,) if up == "Ac" else (0,))


def test_the_lowest_card_opens_first_and_then_the_best_exposed_hand():
    table = betting()
    for order in [(1, 2, 0), (0, 1, 2), (2, 0, 1)]:
        assert table.public.waiting == order
        table.play(CHECK, CHECK, CHECK)


def test_three_exposed_cards_make_no_straight_flush_but_five_do():
    table = betting(("6d 7d 8c 9c Tc Jc Qc", "6h 7h Ad 9d 5s As Ah", "6s 7s Kd Ks Kh 8d 8h"))
    assert table.play(CHECK).public.waiting == (1, 2)
    assert table.play(CHECK, FOLD).match.to_act == (1,)
    assert table.play(CHECK, CHECK).match.to_act == (0,)


def test_tied_openers_go_by_the_order_from_the_initiator():
    table = betting(ALIKE, first=2)
    assert table.match.to_act == (2,)
    assert table.play(FOLD, CHECK, CHECK, CHECK).match.to_act == (3,)


def test_the_openers_of_real_stud_hands():
    """Stud's fifth street exposes three cards, as our second round does."""
    compared = 0
    for path in sorted(shared_data("stud").glob("wsop*.json")):
        hand = json.loads(path.read_text())
        for street in hand["streets"][2:3]:
            players = list(street["up_cards"])
            cards = [" ".join(hand["cards_in_deal_order"][player]) for player in players]
            table = Table(max(len(cards), 3), cards=cards).play(do.StartCoup("search"))
            table.play(*[JOIN] * (len(cards) - 1)).repeat(DECLINE, "join").play(KEEP)
            table.play(*[CHECK] * len(cards))
            assert players[table.match.to_act[0]] == street["first_to_act"]
            compared += 1
    assert compared


def test_no_bet_is_forced_and_a_raise_makes_everyone_answer_again():
    table = betting()
    assert table.offered() == ["check", "bet", "fold"]
    assert table.play(CHECK, do.Bet(1)).offered() == ["call", "raise", "fold"]
    assert table.play(CALL, do.Raise(3)).public.waiting == (2, 0)
    assert table.offered() == ["call", "fold"]
    assert table.play(CALL).public.coup.round == 1
    assert table.play(CALL).public.coup.round == 2
    assert (table.public.tokens, table.public.coup.pot) == ((16, 16, 16), 12)


@pytest.mark.parametrize(
    ("options", "later"), [({}, 3), ({"later_bet_cap": 7}, 7), ({"later_bet_cap": 0}, 19)]
)
def test_the_first_round_is_capped_at_three_and_the_others_by_the_option(options, later):
    table = betting(**options)
    for cap in (3, later, later):
        bets = table.match.legal(table.match.to_act[0]).choices[1]
        assert bets.fields["amount"] == tuple(range(1, cap + 1))
        table.play(CHECK, CHECK, CHECK)


def test_best_and_worst_share_the_pot_and_the_odd_token_goes_to_the_best():
    table = betting().play(do.Bet(2), CALL, CALL).repeat(CHECK, "bet")
    assert table.seen(ev.PotShared) == [ev.PotShared(2, 5, 1, 4)]
    assert (table.public.tokens, table.public.coup.pot) == ((17, 21, 22), 0)
    assert [event.category for event in table.seen(ev.HandShown)] == [
        "pair",
        "high_card",
        "three_of_a_kind",
    ]
    assert table.match.to_act == (2,)


@pytest.mark.parametrize(
    ("moves", "finders"), [((), (2, 1)), ((FOLD,), (3, 1)), ((CHECK, CHECK, CHECK, FOLD), (2, 0))]
)
def test_of_tied_hands_the_first_from_the_initiator_is_best_and_the_last_worst(moves, finders):
    assert betting(ALIKE, first=2).play(*moves).repeat(CHECK, "bet").public.coup.finders == finders


def test_if_all_others_fold_the_last_takes_the_pot_and_shows_nothing():
    table = betting().play(do.Bet(1), do.Raise(3), FOLD, FOLD)
    assert table.seen((ev.BetReturned, ev.PotTaken)) == [ev.BetReturned(2, 2), ev.PotTaken(2, 5)]
    assert table.public.tokens == (19, 18, 23)
    assert table.who_saw(ev.HandShown) == set()
    assert table.play(do.Search("library")).who_saw(ev.ColoursSeen) == {2}


def test_after_a_fold_the_last_to_speak_may_still_bet():
    table = betting().play(CHECK, FOLD)
    assert (table.public.waiting, table.public.coup.round) == ((0,), 1)


def test_the_last_contender_is_not_asked_to_fold_too():
    assert betting().play(FOLD, FOLD).public.coup.finders == (0,)


def test_unequal_all_ins_make_one_pot_and_what_nobody_matched_goes_back():
    table = betting(tokens=(3, 20, 2)).play(do.Bet(3), CALL, CALL)
    assert table.seen(ev.Called) == [ev.Called(2, 1), ev.Called(0, 2)]
    assert table.seen(ev.BetReturned) == [ev.BetReturned(1, 1)]
    # Nobody is left to bet against, so the cards run out. The shortest stack wins half of it all.
    assert table.seen(ev.PotShared) == [ev.PotShared(2, 4, 1, 4)]
    assert (table.match.step, table.public.tokens) == (7, (0, 21, 4))


def test_nobody_bets_more_than_they_have():
    table = betting(tokens=(20, 3, 20))
    assert table.match.legal(1).choices[1].fields["amount"] == (1, 2)


def test_if_the_opener_is_all_in_the_next_to_the_left_opens():
    table = betting(tokens=(20, 1, 20))
    assert table.public.waiting == (2, 0)
    assert table.repeat(CHECK, "bet").public.coup.finders == (2, 1)


def test_there_is_no_raise_that_nobody_could_answer():
    table = betting(tokens=(20, 2, 20)).play(do.Bet(1), FOLD)
    assert table.offered() == ["call", "fold"]


def test_a_fold_can_leave_too_few_to_bet():
    table = betting(tokens=(20, 1, 20)).play(FOLD)
    assert table.public.coup.finders == (0, 1)


def test_the_turn_goes_on_from_the_initiator_and_the_cards_are_gathered():
    table = betting().repeat(CHECK, "bet").play(do.Search("cellar"))
    assert (table.match.to_act, table.public.coup.up) == ((1,), ())
    assert [table.hand(seat).down for seat in range(3)] == [(), (), ()]
    assert table.play(PASS).match.to_act == (2,)


def test_who_learns_what_in_a_coup_and_its_showdown():
    table = betting(judge="human").play(do.Bet(1), CALL, FOLD).repeat(CHECK, "bet")
    spectator = table.match.events(None)
    assert set(map(type, spectator)) == {
        *(ev.CoupStarted, ev.Joined, ev.UpCardsDealt, ev.CardsKept, ev.BetPlaced, ev.Called),
        *(ev.Folded, ev.Checked, ev.HandShown, ev.PotShared),
    }
    assert [event.seat for event in table.seen(ev.HandShown)] == [1, 2]
    assert table.match.events(3) == spectator
    for seat in range(3):
        own = ev.DownCardsDealt(seat, tuple(CARDS[seat].split()[:2]))
        assert [event for event in table.match.events(seat) if event not in spectator] == [own]
    for seat in (None, 1, 2, 3):
        assert "'6c'" not in repr((table.match.events(seat), table.match.view(seat)))
