"""Mole: one agent sabotages missions in secret, and in the end all say whom they suspect."""

from .actions import Accuse, Order, Work
from .events import Answered, Called, GameEnded, MissionEnded, MoleChosen, Sealed
from .rules import MOLE, Mole
from .state import MISSIONS, State, View

__all__ = [
    "MISSIONS",
    "MOLE",
    "Accuse",
    "Answered",
    "Called",
    "GameEnded",
    "MissionEnded",
    "Mole",
    "MoleChosen",
    "Order",
    "Sealed",
    "State",
    "View",
    "Work",
]
