"""What the three `evolve` modules share: the form of an event's reducers, and common steps."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar, cast

from deduction_core.gamekit import fast_replacer
from deduction_core.games.cluelo.events import AnyEvent
from deduction_core.games.cluelo.state import Coup, Hand, PublicState, Secrets

__all__ = ["coup_with", "hand_with", "its_seat", "on", "table_with", "turn_used"]

if TYPE_CHECKING:
    # mypy checks the names and types of the changes only for attrs' own function.
    from attrs import evolve as coup_with
    from attrs import evolve as hand_with
    from attrs import evolve as table_with
else:
    coup_with, hand_with, table_with = map(fast_replacer, (Coup, Hand, PublicState))

E = TypeVar("E", bound=AnyEvent)
Part = TypeVar("Part")

_Reducer: TypeAlias = Callable[[Part, E], Part]
_HandsReducer: TypeAlias = tuple[Callable[[PublicState, E], tuple[int, ...]], _Reducer[Hand, E]]
"""Whose hands change, and how."""
_Reducers: TypeAlias = tuple[
    _Reducer[PublicState, E] | None, _HandsReducer[E] | None, _Reducer[Secrets, E] | None
]


def on(
    event: type[E],
    *,
    table: _Reducer[PublicState, E] | None = None,
    hands: _HandsReducer[E] | None = None,
    secrets: _Reducer[Secrets, E] | None = None,
) -> tuple[type, _Reducers[AnyEvent]]:
    """An event class with a reducer for each part of the state that it changes."""
    # The cast is safe because the reducers are looked up by the class of the event they get.
    return event, cast("_Reducers[AnyEvent]", (table, hands, secrets))


class _HasSeat(Protocol):
    @property
    def seat(self) -> int: ...


def its_seat(table: PublicState, event: _HasSeat) -> tuple[int, ...]:
    """Selects the hand of the event's own seat."""
    return (event.seat,)


def turn_used(table: PublicState, event: AnyEvent) -> PublicState:
    """Ends a turn that was not a pass."""
    return table_with(table, phase="end_of_turn", waiting=(), passes=0, question=None)
