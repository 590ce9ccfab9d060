"""Cluedo, the card game, and its variant One against all. The rules are in docs/cluedo.md."""

from deduction_core.games.cluedo import actions, events
from deduction_core.games.cluedo.deck import Deck
from deduction_core.games.cluedo.options import Options
from deduction_core.games.cluedo.rules import CLUEDO
from deduction_core.games.cluedo.state import View

__all__ = ["CLUEDO", "Deck", "Options", "View", "actions", "events"]
