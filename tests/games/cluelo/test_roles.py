import pytest

from deduction_core.games.cluelo import CLUELO
from deduction_core.games.cluelo import actions as do
from tests.games.cluelo.table import PASS, TRUTH, Table


@pytest.mark.parametrize(("judge", "last"), [("auto", ()), ("human", ("judge",))])
def test_the_roles_are_public_only_after_the_end(judge, last):
    table = Table(judge=judge)
    assert table.match.roles == ()
    table.play(do.Accuse(*TRUTH))
    assert table.match.roles == ("innocent", "culprit", "innocent", *last)


def test_only_an_accusation_is_risky():
    assert [cls for cls in CLUELO.action_types if getattr(cls, "risky", False)] == [do.Accuse]


def test_a_deposition_is_offered_as_harmless():
    match = Table().repeat(PASS, "turn").match
    offered = {choice.type: choice.risky for choice in match.legal(0).choices}
    assert offered == {"abstain": False, "depose": False}
