"""Checks any game or store against its contract with one call. See docs/extending.md."""

from deduction_core.testing.check import Report, check_game
from deduction_core.testing.faults import GameFault
from deduction_core.testing.stores import StoreFault, check_store

__all__ = ["GameFault", "Report", "StoreFault", "check_game", "check_store"]
