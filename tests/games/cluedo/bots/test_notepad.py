import pytest

from deduction_core.bots import advise
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from tests.games.cluedo.table import HANDS, SOLUTION, table
from tests.support import played


def test_it_asks_only_about_cards_that_are_still_open():
    moves = [
        advise(table("suggestion", pile=["suggestion"], seed=s), 0, "notepad") for s in range(40)
    ]
    named = {card for move in moves for card in (move.suspect, move.vehicle, move.city)}
    assert named == {*HANDS[1], *HANDS[2], *SOLUTION}


def test_it_accuses_when_all_have_passed_on_cards_that_it_lacks():
    match = table("suggestion")
    match.act(0, do.Suggest("suggestion", *SOLUTION))
    assert advise(match, 0, "notepad") == do.Accuse(*SOLUTION)


def test_it_does_not_accuse_while_two_answers_are_left():
    match = table("suggestion")
    match.act(0, do.Suggest("suggestion", "scarlet", "train", "rome"))
    assert advise(match, 0, "notepad") == do.EndTurn()


@pytest.mark.parametrize("players", [3, 4, 5])
def test_it_solves_the_case_and_is_never_wrong(players):
    for seed in range(15):
        match = played("cluedo", players, seed)
        assert [e.correct for e in match.events(None) if isinstance(e, ev.Accused)] == [True]
