from math import sqrt

import pytest

from deduction_core import Chance
from deduction_core.games.cluedo.bots.expert.questions import Sample
from tests.games.cluedo.bots.expert.position import ROME_OR_ATHENS, facts_of

# Seat 0 holds Rome or Athens. To learn which takes the clarity from the root of a half to 1.
SOLVES = pytest.approx(sqrt(2) - 1, abs=0.01)


@pytest.fixture(scope="module")
def sample():
    return Sample(facts_of(ROME_OR_ATHENS), Chance.seeded(0))


def test_any_question_that_settles_the_case_gains_the_same(sample):
    assert sample.suggestion([2, 0], ["plum", "train", "rome"]) == SOLVES
    assert sample.all_cards(0, ["berlin", "rome"]) == SOLVES
    assert sample.one_card_each([2, 0], ["rome", "athens"]) == SOLVES


def test_a_question_with_a_known_answer_gains_nothing(sample):
    assert sample.suggestion([2, 0], ["green", "train", "rome"]) == 0
    assert sample.all_cards(2, ["rome", "athens"]) == 0
    assert sample.search(2) == pytest.approx(0)


def test_a_search_finds_the_open_card_one_time_in_six(sample):
    assert 6 * sample.search(0) == SOLVES


def test_a_known_card_that_could_be_shown_instead_spoils_a_question(sample):
    assert 0 < sample.suggestion([2, 0], ["peacock", "train", "rome"]) < (sqrt(2) - 1) / 2
