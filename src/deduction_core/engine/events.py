"""The engine's own events: what happens at a table beside the moves."""

import attrs

from deduction_core.data.values import Event, Seat


class EngineEvent(Event):
    """The base of the events that belong to no game. No game's reducer ever gets one."""

    __slots__ = ()


@attrs.frozen
class Said(EngineEvent):
    """A seat talks to the table. Visible to: everyone."""

    type = "said"
    seat: Seat
    text: str


ENGINE_EVENTS: tuple[type[EngineEvent], ...] = (Said,)
