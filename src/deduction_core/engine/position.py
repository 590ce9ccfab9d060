"""A point in a match, and the two ways to the next: deciding a step, or applying a record."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import attrs

from deduction_core.data.errors import GameStuck
from deduction_core.data.values import Action
from deduction_core.engine.audience import Addressed, private
from deduction_core.engine.chance import Chance
from deduction_core.engine.conduct import Conduct
from deduction_core.engine.events import Aborted, EngineEvent
from deduction_core.engine.history import MatchIdentity, Record
from deduction_core.engine.setup import AnySetup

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
    """None until the end. Seats that have resigned are still among them here."""
    kept_waiting: dict[int, int] | None
    """For seats whose decision was open before the last step, the step that opened it."""
    conduct: Conduct

    def awaited_since(self, seat: int) -> int:
        return (self.kept_waiting or {}).get(seat, self.last.step)


def set_up(identity: MatchIdentity) -> Position:
    """Deal a new match."""
    return decide(identity, _blank(identity.setup), None, None)


def decide(
    identity: MatchIdentity,
    before: Position,
    seat: int | None,
    action: Action | None,
    tags: dict[str, str] | None = None,
) -> Position:
    """Play a legal action, and all that follows from it by itself."""
    rules, state, previous = identity.setup.rules, before.state, before.last
    step = previous.step + 1
    chance, evolve, count = Chance(identity.key, step), rules.evolve, -1
    batch = () if seat is None else rules.decide(state, seat, action, chance)
    events: list[Addressed[Any]] = []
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
            raise GameStuck(f"{rules.id} is stuck: advance() leads to no decision and no end")
        batch, count = rules.advance(state, chance), len(events)
    record = Record(previous if step else None, step, seat, action, tuple(events), tags)
    return _after_step(before, record, state, to_act, winners)


def apply_record(
    setup: AnySetup,
    before: Position | None,
    record: Record,
    evolve: Callable[[Any, Any], Any] | None = None,
) -> Position:
    """Fold a record's events, with the rules' `evolve` or this one. Nothing is drawn."""
    if before is None:
        before = _blank(setup)
    elif record.action is None:
        position = attrs.evolve(before, last=record, length=before.length + 1)
        return _after_engine_event(position, record.events[0][0])
    rules, state, own = setup.rules, before.state, []
    evolve = evolve or rules.evolve
    for event, _ in record.events:
        # Only the set-up of an imagined match has the engine's events among the game's.
        if isinstance(event, EngineEvent):
            own.append(event)
        else:
            state = evolve(state, event)
    winners = rules.winners(state)
    position = _after_step(
        before, record, state, rules.to_act(state) if winners is None else (), winners
    )
    return reduce(_after_engine_event, own, position) if own else position


def _after_step(
    before: Position,
    record: Record,
    state: object,
    to_act: tuple[int, ...],
    winners: tuple[int, ...] | None,
) -> Position:
    kept_waiting = _kept_waiting(before, record.seat, to_act) if len(before.to_act) > 1 else None
    return Position(state, record, before.length + 1, to_act, winners, kept_waiting, before.conduct)


def _after_engine_event(position: Position, event: EngineEvent) -> Position:
    if isinstance(event, Aborted):
        return attrs.evolve(position, to_act=(), winners=event.winners)
    return attrs.evolve(position, conduct=position.conduct.after(event, position.last.tags))


def _blank(setup: AnySetup) -> Position:
    """The point before the set-up, when the log is only its header."""
    state = setup.rules.initial_state(setup.players, setup.options)
    return Position(state, Record(None, -1, None, None, ()), 1, (), None, None, Conduct())


def _kept_waiting(before: Position, actor: int | None, to_act: tuple[int, ...]) -> dict[int, int]:
    others = (seat for seat in to_act if seat != actor and seat in before.to_act)
    return {seat: before.awaited_since(seat) for seat in others}
