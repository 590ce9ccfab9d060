import pytest

from deduction_core.games.cluedo.bots.expert.bot import Expert
from tests.games.cluedo.sampling import deck_of
from tests.support import played


@pytest.mark.parametrize("variant", ["standard", "one_against_all"])
@pytest.mark.parametrize(("players", "sizes"), [(3, (1, 1, 4)), (5, (6, 6, 9)), (4, (9, 7, 10))])
def test_experts_play_any_deck_to_the_end(variant, players, sizes):
    match = played(players=players, bots=[Expert], variant=variant, deck=deck_of(*sizes))
    assert match.view(None).table.result.ending == "solved"
