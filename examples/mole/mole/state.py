"""What the referee knows, what a seat knows, and the terms of the game."""

from collections.abc import Iterable

from attrs import field, frozen

from deduction_core import Seat

from .actions import Accuse
from .events import Sealed

MISSIONS = 5
CREW = 2
DIE = 6
"""A die with this many faces is thrown for each mission, and 0 is bad luck."""


@frozen
class View:
    seat: Seat | None
    players: int
    is_mole: bool = False
    waiting: tuple[Seat, ...] = ()
    failed: tuple[bool, ...] = ()
    winners: tuple[Seat, ...] | None = None
    leader: Seat | None = field(default=None, metadata={"added_later": True})


@frozen
class State:
    table: View  # What everyone knows is a spectator's view.
    mole: int | None = None
    orders: tuple[Sealed, ...] = ()
    with_leaders: bool = False


def mission_fails(face: int, *, sabotaged: bool) -> bool:
    return sabotaged or face == 0


def who_wins(mole: int, table: View, accusations: Iterable[Sealed]) -> tuple[int, ...]:
    """The mole, if more missions failed than agents named it. Otherwise those who named it."""
    right = sorted(sealed.seat for sealed in accusations if sealed.order == Accuse(mole))
    return (mole,) if sum(table.failed) > len(right) else tuple(right)
