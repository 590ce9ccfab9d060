from deduction_core.games.cluedo import CLUEDO
from deduction_core.games.cluedo import actions as do
from tests.games.cluedo.table import SOLUTION, against_all, table


def test_the_standard_game_has_no_roles():
    match = table()
    match.act(0, do.Accuse(*SOLUTION))
    assert match.over
    assert match.roles == ()


def test_one_against_all_has_a_fugitive_and_detectives():
    match = against_all()
    assert match.roles == ()
    match.act(1, do.Accuse(*SOLUTION))
    assert match.roles == ("fugitive", "detective", "detective")


def test_only_an_accusation_is_risky():
    assert [cls for cls in CLUEDO.action_types if getattr(cls, "risky", False)] == [do.Accuse]
