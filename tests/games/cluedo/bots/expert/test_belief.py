import pytest

from deduction_core import Resigned, TimedOut
from deduction_core.gamekit import ASIDE
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.bots.expert.habits import AIMLESS, BLUFFER, NOTE_TAKER
from tests.games.cluedo.bots.expert.position import (
    belief_of,
    facts_of,
    memory_of,
    odds,
    seen,
    suggests,
)

PASSES = ev.Passed(1), ev.Passed(2)
ANSWER = ev.Passed(1), ev.Refuted(2)
QUESTIONS = [
    *suggests(0, "peacock airliner berlin", *ANSWER, card="suggestion_or_travel"),
    *suggests(0, "mustard limousine berlin", *ANSWER, card="suggestion_or_travel"),
    *suggests(0, "plum train rome", *ANSWER),
]
HONEST = [*seen(2, "peacock", "airliner", "mustard", "limousine"), *QUESTIONS]
BLUFFS = [*seen(0, "peacock", "airliner", "mustard", "limousine"), *QUESTIONS]


def test_without_a_story_the_odds_are_those_of_the_facts():
    events = seen(0, "peacock", "rome")
    weighed, facts = belief_of(events).deals, facts_of(events)
    for card in facts.counts:
        for holder in 0, 1, 2, ASIDE:
            assert odds(weighed, card, holder) == pytest.approx(odds(facts, card, holder))


def test_it_learns_who_bluffs():
    honest, bluffs = (belief_of(events).readings[0].habits for events in (HONEST, BLUFFS))
    assert max(honest, key=honest.get) is NOTE_TAKER
    assert max(bluffs, key=bluffs.get).bluffing >= BLUFFER.bluffing
    assert bluffs[NOTE_TAKER] < 0.001


def test_the_same_question_means_less_from_a_bluffer():
    honest, bluffs = (
        odds(belief_of(events).deals, "rome", 0) / odds(facts_of(events), "rome", 0)
        for events in (HONEST, BLUFFS)
    )
    assert honest < 0.5 < bluffs


def test_a_card_named_again_was_not_the_one_shown():
    again = [*suggests(0, "plum train rome", *ANSWER), *suggests(0, "plum train paris", *ANSWER)]
    weighed, facts = belief_of(again).deals, facts_of(again)
    assert odds(weighed, "plum", 2) < odds(facts, "plum", 2) - 0.1
    assert odds(weighed, "rome", 2) > odds(facts, "rome", 2)


def test_a_city_that_the_tile_forced_was_not_chosen():
    turn = suggests(0, "plum train rome", *ANSWER, card="suggestion_or_travel")
    assert [naming.card for naming in memory_of(turn).stories[0][:-1]] == ["plum", "train"]


def test_who_shows_one_card_is_less_likely_to_hold_the_others():
    turn = suggests(1, "plum train rome", ev.Refuted(2), ev.CardShown(2, 1, "plum"))
    assert odds(belief_of(turn).deals, "rome", 2) < 0.7 * odds(facts_of(turn), "rome", 2)


def test_who_is_not_refuted_and_does_not_accuse_was_bluffing():
    solution, turn = ("plum", "train", "rome"), suggests(0, "plum train rome", *PASSES)
    assert solution in facts_of(turn).solutions(200)
    assert solution not in belief_of(turn).deals.solutions(200)


@pytest.mark.parametrize("absence", [Resigned(0), TimedOut(0)])
def test_it_reads_nothing_into_a_stand_ins_turn(absence):
    began, *rest = suggests(0, "plum train rome", *PASSES)
    memory = memory_of([began, absence, *rest])
    assert (memory.stories[0], memory.assumptions) == ([], [])
    later = memory_of([began, absence, *rest, began, *rest])
    assert bool(later.assumptions) == isinstance(absence, TimedOut)


def test_an_assumption_gives_way_to_the_facts():
    overlooked = suggests(0, "plum train rome", *PASSES)
    asked = suggests(2, "plum train rome", ev.Passed(0), ev.Passed(1))
    assert list(belief_of([*overlooked, *asked]).deals.solutions(2)) == [("plum", "train", "rome")]


def test_it_assumes_nothing_of_a_player_who_asks_for_cards_they_were_shown():
    shown = ev.Refuted(1), ev.CardShown(1, 0, "scarlet")
    aimless = suggests(0, "scarlet balloon london", *shown) * 4
    belief = belief_of([*aimless, *suggests(0, "plum train rome", *PASSES)])
    assert belief.readings[0].habits[AIMLESS] > 0.5
    assert ("plum", "train", "rome") in belief.deals.solutions(200)


def test_a_rival_grows_dangerous_with_what_they_see_and_is_harmless_once_resigned():
    search = [ev.TurnBegan(0), ev.Searched(0, 1), ev.TurnBegan(0), ev.Searched(0, 2)]
    dangers = [belief_of(search * rounds).readings[0].danger for rounds in (0, 3, 6, 40)]
    assert dangers == sorted(set(dangers))
    assert dangers[0] < 0.01 < 0.3 < dangers[-1] < 1
    assert belief_of([*search * 40, Resigned(0)]).readings[0].danger == 0


def test_no_story_however_long_rules_out_a_deal():
    events = suggests(0, "plum train rome", *ANSWER) * 400
    weighed, facts = belief_of(events).deals, facts_of(events)
    for card, row in facts.counts.items():
        assert list(map(bool, weighed.counts[card])) == list(map(bool, row))
