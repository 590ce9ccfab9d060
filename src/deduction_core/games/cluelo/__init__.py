"""Cluelo, a whodunit of poker and role-playing. The rules are in docs/cluelo.md."""

from deduction_core.games.cluelo import actions, events
from deduction_core.games.cluelo.options import Options
from deduction_core.games.cluelo.rules import CLUELO
from deduction_core.games.cluelo.scenario import Scenario
from deduction_core.games.cluelo.state import View

__all__ = ["CLUELO", "Options", "Scenario", "View", "actions", "events"]
