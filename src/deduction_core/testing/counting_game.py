"""The least game that can be stored, for checking stores. The kit knows no real game."""

from collections.abc import Iterator

import attrs

from deduction_core.data.values import Action, Event
from deduction_core.engine.audience import Addressed, public
from deduction_core.engine.chance import Chance
from deduction_core.engine.choices import Choice
from deduction_core.engine.rules import Rules


@attrs.frozen
class Count(Action):
    type = "count"


@attrs.frozen
class Counted(Event):
    type = "counted"


@attrs.frozen
class Total:
    total: int


class Counting(Rules[object, Total, Total, Count, Counted]):
    """One seat counts for ever."""

    id = "counting"
    players = range(1, 2)
    view_type = Total
    action_types = (Count,)
    event_types = (Counted,)

    def initial_state(self, players: int, options: object) -> Total:
        return Total(0)

    def advance(self, state: Total, chance: Chance) -> Iterator[Addressed[Counted]]:
        yield public(Counted())

    def decide(
        self, state: Total, seat: int, action: Count, chance: Chance
    ) -> Iterator[Addressed[Counted]]:
        yield public(Counted())

    def evolve(self, state: Total, event: Counted) -> Total:
        return Total(state.total + 1)

    def observe(self, view: Total, event: Counted) -> Total:
        return self.evolve(view, event)

    def to_act(self, state: Total) -> tuple[int, ...]:
        return (0,) if state.total else ()

    def winners(self, state: Total) -> None:
        return None

    def view(self, state: Total, seat: int | None) -> Total:
        return state

    def choices(self, view: Total) -> list[Choice[Count]]:
        return [Choice(Count)]
