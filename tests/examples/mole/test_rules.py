from deduction_core.bots import run_arena
from examples.mole.mole import MOLE


def test_games_keep_the_digests_of_the_first_release():
    digest = run_arena(MOLE, ["random"], 50, players=4, seed=1, jobs=1).digest
    assert digest == "9c73f3a84e6b32292fd89d0850ae6960b21cc00d4d1de61cb932a6f5c4f87507"


def test_roles_are_public_only_after_the_end(match):
    assert match.at(match.step - 1).roles == ()
    assert match.roles[match.state.mole] == "mole"
    assert match.roles.count("loyal") == match.setup.players - 1
