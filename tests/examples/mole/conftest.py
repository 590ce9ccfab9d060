import pytest

from deduction_core import Match
from deduction_core.bots import play_out
from examples.mole.mole import MOLE


@pytest.fixture(params=[3, 4, 5])
def match(request):
    """A whole game between random bots."""
    match = Match.start(MOLE, request.param, "friday")
    play_out(match)
    return match
