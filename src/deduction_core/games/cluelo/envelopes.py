"""How the deciding modules address their events."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from deduction_core import Addressed, Chance, private
from deduction_core.games.cluelo.events import AnyEvent
from deduction_core.games.cluelo.state import State, Table, judges

Events: TypeAlias = Iterable[Addressed[AnyEvent]]
Decider: TypeAlias = Callable[[State, int, Any, Chance], Events]


def confide(table: Table, event: AnyEvent, *seats: int) -> Addressed[AnyEvent]:
    """A secret of the story: for these seats and the Judge."""
    return private(event, *seats, *judges(table))
