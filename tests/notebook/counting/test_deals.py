from collections import Counter
from itertools import combinations, product
from math import factorial, prod

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deduction_core import LimitExceeded
from deduction_core.notebook.counting import deals as counting
from deduction_core.notebook.counting.deals import Deals
from deduction_core.notebook.counting.facts import ASIDE, Fact, Puzzle, has_one, not_the_solution
from tests.notebook.brute_force import all_deals, categories_of

STANDARD = categories_of(6, 6, 9)


@st.composite
def puzzles(draw):
    categories = categories_of(*draw(st.lists(st.integers(1, 3), min_size=1, max_size=3)))
    cards = [card for category in categories for card in category]
    seats = st.integers(0, (players := draw(st.integers(1, 4))) - 1)
    dealt = [draw(seats) for _ in range(len(cards) - len(categories))]
    named = st.lists(st.sampled_from(cards), max_size=4).map(tuple)
    facts = st.builds(Fact, seats | st.just(ASIDE), named, st.booleans())
    puzzle = Puzzle(categories, tuple(map(dealt.count, range(players))))
    # Facts about one real deal, so that most puzzles have an answer, and perhaps a false one.
    truth = draw(st.sampled_from(all_deals(puzzle)))
    true = [
        attrs.evolve(fact, has=any(truth[card] == fact.holder for card in fact.cards))
        for fact in draw(st.lists(facts, max_size=7))
    ]
    return attrs.evolve(puzzle, facts=(*true, *draw(st.lists(facts, max_size=1))))


def check_against(deals, expected):
    puzzle = deals.puzzle
    holders = [*range(len(puzzle.hand_sizes)), ASIDE]
    assert deals.total == len(expected)
    assert deals.counts == {
        card: [sum(deal[card] == holder for deal in expected) for holder in holders]
        for card in puzzle.cards
    }
    solutions = deals.solutions(1000)
    assert solutions == Counter(
        tuple(card for card in puzzle.cards if deal[card] == ASIDE) for deal in expected
    )
    assert list(solutions.values()) == sorted(solutions.values(), reverse=True)
    numbered = Counter(frozenset(deals.deal(number).items()) for number in range(deals.total))
    assert numbered == Counter(frozenset(deal.items()) for deal in expected)


@settings(max_examples=300)
@given(puzzles())
def test_counts_solutions_and_numbered_deals_equal_brute_force(puzzle):
    check_against(Deals(puzzle), all_deals(puzzle))


@given(puzzles(), st.data())
def test_a_weight_counts_a_deal_that_many_times(puzzle, data):
    row = st.tuples(*[st.integers(1, 3)] * (len(puzzle.hand_sizes) + 1))
    weights = data.draw(st.dictionaries(st.sampled_from(puzzle.cards), row, max_size=2))
    expected = [
        deal
        for deal in all_deals(puzzle)
        for _ in range(prod(row[deal[card]] for card, row in weights.items()))
    ]
    check_against(Deals(attrs.evolve(puzzle, weights=weights)), expected)


def test_without_facts_the_count_is_the_multinomial():
    deals = Deals(Puzzle(STANDARD, (3,) * 6))
    assert deals.total == 324 * factorial(18) // factorial(3) ** 6
    assert set(deals.solutions(1000).values()) == {deals.total // 324}


def test_a_wrong_accusation_rules_out_one_solution():
    puzzle = Puzzle(STANDARD, (6, 6, 6))
    wrong = not_the_solution(("a0", "b1", "c2"), puzzle.cards)
    solutions = Deals(attrs.evolve(puzzle, facts=(wrong,))).solutions(1000)
    assert set(product(*STANDARD)) - set(solutions) == {("a0", "b1", "c2")}


def test_a_million_solutions_are_counted_and_the_likeliest_listed():
    deals = Deals(Puzzle(categories_of(100, 100, 100), (149, 148), (has_one(0, ["a0", "b0"]),)))
    assert deals.total > 2**300
    solutions = deals.solutions(3)
    assert len(solutions) == 3
    assert not {"a0", "b0"} & {card for cards in solutions for card in cards}


def test_too_many_moves_are_refused():
    with pytest.raises(LimitExceeded, match="too large to count"):
        Deals(Puzzle(STANDARD, (3,) * 6), most_moves=1000)


def test_too_many_open_facts_are_refused():
    puzzle = Puzzle(STANDARD, (9, 9))
    facts = tuple(has_one(0, cards) for cards in combinations(puzzle.cards, 3))
    with pytest.raises(LimitExceeded):
        Deals(attrs.evolve(puzzle, facts=facts))


@pytest.mark.parametrize("limit", ["_MOST_DIGITS", "_MOST_BYTES"])
def test_solutions_that_would_take_too_much_memory_are_refused(monkeypatch, limit):
    deals = Deals(Puzzle(STANDARD, (9, 9), (has_one(0, ["a0", "b0"]),)))
    monkeypatch.setattr(counting, limit, 3)
    with pytest.raises(LimitExceeded):
        deals.solutions(1)
