"""What the three `audit` modules share: the form of an event's check, and common questions.

Every check gets the state if the log is a full one, and otherwise the view of the log's seat. What
a view does not show is taken on trust.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, TypeVar

from deduction_core.games.cluelo.events import AnyEvent
from deduction_core.games.cluelo.state import Hand, Phase, State, View

E = TypeVar("E", bound=AnyEvent)
Known: TypeAlias = State | View
Check: TypeAlias = tuple[tuple[Phase, ...], Callable[[Known, Any], bool]]


def when(event: type[E], fits: Callable[[Known, E], bool], *phases: Phase) -> tuple[type, Check]:
    """An event class, what else must hold for it, and the phases in which it can happen."""
    return event, (phases, fits)


class _HasSeat(Protocol):
    @property
    def seat(self) -> int: ...


def by_awaited_seat(known: Known, event: _HasSeat) -> bool:
    return known.table.waiting[:1] == (event.seat,)


def always(known: Known, event: AnyEvent) -> bool:
    return True


def known_hands(known: Known) -> dict[int, Hand]:
    """By seat, the Actors' hands that the log shows."""
    if isinstance(known, State):
        return dict(enumerate(known.hands))
    return {} if known.seat in (None, known.table.judge) else {known.seat: known.hand}


def are_undealt(known: Known, cards: tuple[str, ...], count: int) -> bool:
    """Whether these are so many different cards, none of them held or on the table."""
    taken = sum(known.table.coup.up, ())
    for hand in known_hands(known).values():
        taken += hand.advantage + hand.down
    return len(cards) == len(set(cards).difference(taken)) == count
