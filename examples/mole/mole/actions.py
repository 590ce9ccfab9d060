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


@frozen
class Send(Action):
    type = "send"
    added_later = True
    crew: tuple[Seat, ...]


Order = Work | Accuse
Move = Order | Send
