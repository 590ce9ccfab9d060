"""Mole: one agent sabotages missions in secret, and in the end all say whom they suspect."""

from .actions import Accuse, Move, Order, Send, Work
from .events import Answered, Called, GameEnded, LeaderNamed, MissionEnded, MoleChosen, Sealed
from .rules import MOLE, Mole
from .state import MISSIONS, State, View

__all__ = [
    "MISSIONS",
    "MOLE",
    "Accuse",
    "Answered",
    "Called",
    "GameEnded",
    "LeaderNamed",
    "MissionEnded",
    "Mole",
    "MoleChosen",
    "Move",
    "Order",
    "Sealed",
    "Send",
    "State",
    "View",
    "Work",
]
