"""A point in a match, and the two ways to the next: deciding a step, or following a record."""

from collections.abc import Iterable
from typing import Any

import attrs

from deduction_core.engine.audience import Addressed, private
from deduction_core.engine.chance import Chance
from deduction_core.engine.errors import PluginError
from deduction_core.engine.history import Origin, Record, new_record
from deduction_core.engine.rules import AnyRules
from deduction_core.engine.setup import Setup
from deduction_core.engine.values import Action, Said, constructor

_MOST_EVENTS_IN_A_STEP = 100_000


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Position:
    """Never changed once made. It is not frozen only because that would slow every step."""

    state: Any
    last: Record
    length: int
    """The number of records, with the header."""
    to_act: tuple[int, ...]
    winners: tuple[int, ...] | None
    kept_waiting: dict[int, int] | None
    """For seats whose decision was open before the last step, the step that opened it."""

    def awaited_since(self, seat: int) -> int:
        return (self.kept_waiting or {}).get(seat, self.last.step)


_new_position = constructor(Position)


def set_up(origin: Origin) -> Position:
    """Deal a new match."""
    setup = origin.setup
    state = setup.rules.initial_state(setup.players, setup.options)
    return _run(setup.rules, None, state, (), Chance(origin.key), None, None)


def decide(origin: Origin, before: Position, seat: int, action: Action) -> Position:
    """Play a legal action, and all that follows from it by itself."""
    rules, chance = origin.setup.rules, Chance(origin.key, before.last.step + 1)
    caused = rules.decide(before.state, seat, action, chance)
    return _run(rules, before, before.state, caused, chance, seat, action)


def follow(setup: Setup[Any, Any, Any], before: Position | None, record: Record) -> Position:
    """Fold a record's events. This draws nothing from chance."""
    rules = setup.rules
    if before is None:
        state = rules.initial_state(setup.players, setup.options)
    elif record.action is None:
        return attrs.evolve(before, last=record, length=before.length + 1)
    else:
        state = before.state
    for event, _ in record.events:
        if type(event) is not Said:
            state = rules.evolve(state, event)
    winners = rules.winners(state)
    return _after(before, record, state, rules.to_act(state) if winners is None else (), winners)


def _run(
    rules: AnyRules,
    before: Position | None,
    state: Any,
    batch: Iterable[Any],
    chance: Chance,
    seat: int | None,
    action: Action | None,
) -> Position:
    events: list[Addressed[Any]] = []
    evolve, count = rules.evolve, -1
    while True:
        for addressed in batch:
            if type(addressed) is not tuple:
                addressed = private(addressed)
            state = evolve(state, addressed[0])
            events.append(addressed)
        winners = rules.winners(state)
        to_act = rules.to_act(state) if winners is None else ()
        if to_act or winners is not None:
            break
        if not count < len(events) < _MOST_EVENTS_IN_A_STEP:
            raise PluginError(f"{rules.id} is stuck: advance() leads to no decision and no end")
        batch, count = rules.advance(state, chance), len(events)
    if before is None:
        return _after(None, Record(None, 0, None, None, tuple(events)), state, to_act, winners)
    record = new_record(before.last, before.last.step + 1, seat, action, tuple(events), None)
    return _after(before, record, state, to_act, winners)


def _after(
    before: Position | None,
    record: Record,
    state: Any,
    to_act: tuple[int, ...],
    winners: tuple[int, ...] | None,
) -> Position:
    if before is None:
        return Position(state, record, 2, to_act, winners, None)
    kept_waiting = None
    if len(before.to_act) > 1:
        kept_waiting = _kept_waiting(before, record.seat, to_act)
    return _new_position(state, record, before.length + 1, to_act, winners, kept_waiting)


def _kept_waiting(before: Position, actor: int | None, to_act: tuple[int, ...]) -> dict[int, int]:
    others = (seat for seat in to_act if seat != actor and seat in before.to_act)
    return {seat: before.awaited_since(seat) for seat in others}
