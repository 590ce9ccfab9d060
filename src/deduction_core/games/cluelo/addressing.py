"""Addresses the secrets of the story, all of which a human Judge sees."""

from collections.abc import Iterable
from typing import TypeAlias

from deduction_core import Addressed, private
from deduction_core.games.cluelo.events import AnyEvent
from deduction_core.games.cluelo.state import PublicState, judges

Events: TypeAlias = Iterable[Addressed[AnyEvent]]


def private_with_judge(table: PublicState, event: AnyEvent, *seats: int) -> Addressed[AnyEvent]:
    """Address an event to these seats, and to the Judge if that is a seat."""
    return private(event, *seats, *judges(table))
