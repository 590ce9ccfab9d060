"""What an agent can do."""

from attrs import frozen

from deduction_core import Action, Seat


@frozen
class Work(Action):
    type = "work"
    sabotage: bool


@frozen
class Accuse(Action):
    type = "accuse"
    risky = False  # Everyone must accuse, and a wrong guess puts nobody out.
    suspect: Seat


Order = Work | Accuse
