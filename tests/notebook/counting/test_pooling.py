import pytest
from hypothesis import given
from hypothesis import strategies as st

from deduction_core import Match
from deduction_core.games.cluedo.deduction.evidence import puzzle_of
from deduction_core.notebook.counting import plan as planning
from deduction_core.notebook.counting.deals import Deals
from deduction_core.notebook.counting.facts import ASIDE, Fact, Puzzle
from deduction_core.notebook.counting.plan import plan
from tests.notebook.brute_force import all_deals, categories_of
from tests.notebook.counting.test_deals import check_against
from tests.support import played

SMALL = categories_of(4, 3)
CARDS = st.lists(st.sampled_from([*SMALL[0], *SMALL[1]]), min_size=1, max_size=3).map(tuple)


@given(
    st.sampled_from([(2, 2, 1), (1, 2, 2), (3, 2), (2, 3)]),
    st.lists(st.builds(Fact, st.sampled_from([0, 1, ASIDE]), CARDS, st.booleans()), max_size=4),
)
def test_a_pooled_count_equals_brute_force(sizes, facts):
    assert plan(Puzzle(SMALL, sizes)).pool
    puzzle = Puzzle(SMALL, sizes, tuple(facts))
    check_against(Deals(puzzle), all_deals(puzzle))


@pytest.mark.parametrize("players", [3, 4, 5])
def test_pooling_changes_no_result_and_no_deal_s_number(players, monkeypatch):
    def results(puzzle):
        deals = Deals(puzzle)
        some = [deals.deal((deals.total - 1) * part // 5) for part in range(6)]
        return deals.total, deals.counts, list(deals.solutions(1000).items()), some

    log = played("cluedo", players).seen_by(None)
    puzzles = [puzzle_of(log.at(step)) for step in (0, 5, 10, 15)]
    assert all(plan(puzzle).pool for puzzle in puzzles)
    pooled = list(map(results, puzzles))
    monkeypatch.setattr(planning, "choose_pool", lambda *_: None)
    assert pooled == list(map(results, puzzles))


def test_a_player_s_count_is_not_pooled():
    """The bots give up at a number of moves, so another plan would change how they play."""
    assert plan(puzzle_of(Match.start("cluedo", 5).seen_by(0))).pool is None
