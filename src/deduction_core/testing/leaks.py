"""No leaks: two histories in which a seat saw the same events look the same to it in every way."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from deduction_core.engine.audience import reaches
from deduction_core.engine.chance import Chance
from deduction_core.engine.codec import to_plain
from deduction_core.engine.history import Record
from deduction_core.engine.plain import canonical
from deduction_core.engine.setup import Setup
from deduction_core.log.storage import dumps
from deduction_core.testing.choices import Probes, refusals
from deduction_core.testing.faults import AnyMatch, GameFault, blamed, content, difference, viewer
from deduction_core.testing.plays import after, any_action, last_record, moves, rerolls
from deduction_core.testing.steps import viewers

_VARIATIONS = 3
_STEPS_FOLLOWED = 4

Knowledge = tuple[int, int]
"""A number for all the events that a seat saw, and how many steps have passed since the last."""


def compare(one: AnyMatch, other: AnyMatch, seat: int | None, probes: Probes, why: str) -> None:
    """Raise a fault if the seat can tell two histories apart. `why` says why it must not."""
    aspects: dict[str, Callable[[AnyMatch], object]] = {
        "events": lambda match: match.events(seat),
        "the step": lambda match: match.step,
        "the awaited seats": lambda match: match.to_act,
        "the winners": lambda match: match.winners,
        "its view": lambda match: match.view(seat),
        "its view as plain data": lambda match: to_plain(match.view(seat)),
        "the steps of its events": lambda match: [item.step for item in match.deliveries(seat)],
        "the bytes of its log": lambda match: dumps(match.seen_by(seat)),
    }
    with blamed("crash", f"looking at the game as {viewer(seat)}", one, other):
        # A seat that is not awaited is refused by the engine, which knows only who is.
        if seat is not None and seat in one.to_act:
            tried = probes.draw(one, seat)
            aspects["its choices"] = lambda match: match.legal(seat).choices
            aspects["its refusals"] = lambda match: refusals(match, seat, tried)
        for name, aspect in aspects.items():
            first, second = aspect(one), aspect(other)
            if first != second:
                detail = f"{why}, but {viewer(seat)} can tell them apart by {name}"
                raise GameFault("leak", f"{detail}: {difference(first, second)}", one, other)


class Lookalikes:
    """Files every position by what each seat saw, and compares those that meet."""

    def __init__(self, setup: Setup[Any, Any, Any], probes: Probes, chance: Chance) -> None:
        self._viewers, self._probes, self._chance = viewers(setup), probes, chance
        self._numbers: dict[tuple[int, str], int] = {}
        self._knowledge: dict[Record, list[Knowledge]] = {}
        self._first: dict[tuple[int | None, Knowledge], AnyMatch] = {}
        self.compared = 0

    def meet(self, match: AnyMatch) -> None:
        """File a position, whose previous one must have been filed."""
        record = last_record(match)
        met = []
        with blamed("save_load", "turning the events into plain data", match):
            self._knowledge[record] = self._learn(record)
        for seat, knowledge in zip(self._viewers, self._knowledge[record], strict=True):
            other = self._first.setdefault((seat, knowledge), match)
            if not same_history(last_record(other), record):
                met.append((other, seat))
        for other, seat in met:
            compare(other, match, seat, self._probes, "it saw the same events in both histories")
            self.compared += 1

    def vary(self, positions: Sequence[AnyMatch], step: int, others: Iterable[AnyMatch]) -> None:
        """Meet a step's `others` and other outcomes of its chance, and follow each for a while."""
        chance, later = self._chance, moves(positions[-1])[step : step + _STEPS_FOLLOWED]
        rerolled = islice(rerolls(positions[step], step, chance), _VARIATIONS)
        for match in (*rerolled, *chance.shuffled(others)[:_VARIATIONS]):
            self.meet(match)
            to_play = list(later)
            for _ in later:
                if match.over:
                    break
                seat, action = to_play[0]
                if action in match.legal(seat):
                    del to_play[0]
                elif legal := match.legal(seat := match.to_act[0]):
                    action = any_action(legal, chance)
                else:
                    raise GameFault("termination", f"seat {seat} has no choice", match)
                self.meet(match := after(match, seat, action))

    def _learn(self, record: Record) -> list[Knowledge]:
        known = (
            self._knowledge[record.previous] if record.previous else [(0, 0)] * len(self._viewers)
        )
        events = [(canonical(to_plain(event)), audience) for event, audience in record.events]
        learnt = []
        for seat, (number, silence) in zip(self._viewers, known, strict=True):
            silence += 1
            for event, audience in events:
                if reaches(audience, seat):
                    number = self._numbers.setdefault((number, event), len(self._numbers) + 1)
                    silence = 0
            learnt.append((number, silence))
        return learnt


def same_history(one: Record | None, other: Record | None) -> bool:
    while one is not other:
        if one is None or other is None or content(one) != content(other):
            return False
        one, other = one.previous, other.previous
    return True
