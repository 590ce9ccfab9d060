"""Checks any game against the engine's contract with one call. See docs/extending.md."""

from deduction_core.testing.check import Report, check_game
from deduction_core.testing.faults import GameFault

__all__ = ["GameFault", "Report", "check_game"]
