from deduction_core import Match
from deduction_core.bots import play_out, run_arena
from deduction_core.notebook import imagine
from deduction_core.testing import check_game
from examples.mole.mole import MOLE, Called, LeaderNamed
from examples.mole.mole.bot import Analyst

LEADERS = {"leaders": True}


def test_games_keep_the_digests_of_the_first_release():
    digest = run_arena(MOLE, ["random"], 50, players=4, seed=1, jobs=1).digest
    assert digest == "9c73f3a84e6b32292fd89d0850ae6960b21cc00d4d1de61cb932a6f5c4f87507"


def test_roles_are_public_only_after_the_end(match):
    assert match.at(match.step - 1).roles == ()
    assert match.roles[match.state.mole] == "mole"
    assert match.roles.count("loyal") == match.setup.players - 1


def test_leaders_take_turns_to_pick_a_crew_in_any_order():
    match = Match.start(MOLE, 4, "friday", LEADERS)
    assert match.act(0, {"type": "send", "crew": [3, 1]}) == (Called((1, 3)),)
    play_out(match, Analyst)
    leaders = [event.seat for event in match.events(None) if isinstance(event, LeaderNamed)]
    assert leaders == [0, 1, 2, 3, 0]
    assert imagine(match.seen_by(1), seed=1).events(1) == match.events(1)


def test_the_kit_passes_a_game_with_leaders():
    assert check_game(MOLE, 4, LEADERS, hash_seeds=()).unseen == ()
