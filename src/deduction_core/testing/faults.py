"""The one error of the kit, and how it shows a history."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile, zip_longest
from typing import Any, Literal, TypeAlias

import attrs

from deduction_core.engine.audience import EVERYONE
from deduction_core.engine.errors import DeductionError
from deduction_core.engine.history import Record
from deduction_core.engine.match import Match, all_records

AnyMatch: TypeAlias = Match[Any, Any, Any]

FaultKind: TypeAlias = Literal[
    "declaration",
    "crash",
    "termination",
    "determinism",
    "mutation",
    "seats",
    "choices",
    "view",
    "save_load",
    "wording",
    "leak",
    "twins",
]

_STEPS_SHOWN = 6
_WIDEST = 160


class GameFault(DeductionError):
    """A game broke the contract. `matches` holds the history that shows it, or for a leak two."""

    def __init__(self, kind: FaultKind, detail: str, *matches: AnyMatch) -> None:
        super().__init__(kind, detail, *matches)
        self.kind = kind
        self.detail = detail
        self.matches = matches

    def __str__(self) -> str:
        return "\n".join([f"{self.kind}: {self.detail}", *_histories(self.matches)])


@contextmanager
def blamed(kind: FaultKind, doing: str, *matches: AnyMatch) -> Iterator[None]:
    """Turn whatever the game's code raises into a fault of this kind."""
    try:
        yield
    except GameFault:
        raise
    except Exception as error:
        raise GameFault(kind, f"{doing} raised {brief(error)}", *matches) from error


def viewer(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _WIDEST else text[:_WIDEST] + "…"


def difference(one: Any, other: Any, path: str = "") -> str:
    """The first place at which two values differ, and what each has there."""
    parts: list[tuple[str, object, object]] = []
    if type(one) is type(other) and attrs.has(type(one)):
        names = [field.name for field in attrs.fields(type(one)) if field.eq]
        parts = [(f".{name}", getattr(one, name), getattr(other, name)) for name in names]
    elif isinstance(one, tuple | list) and type(one) is type(other) and len(one) == len(other):
        parts = [(f"[{index}]", item, other[index]) for index, item in enumerate(one)]
    for place, ours, theirs in parts:
        if ours != theirs:
            return difference(ours, theirs, path + place)
    return f"{path.lstrip('.') or 'it'} is {brief(one)} against {brief(other)}"


def content(record: Record) -> tuple[object, ...]:
    """What a record says, for comparison."""
    return record.seat, record.action, record.events


def _histories(matches: Sequence[AnyMatch]) -> Iterator[str]:
    histories = [all_records(match) for match in matches]
    shared = 0
    if len(histories) == 2:
        pairs = zip_longest(*(map(content, records) for records in histories))
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    for match, records in zip(matches, histories, strict=True):
        yield f"History with {match.setup.players} players and the seed {match.seed!r}:"
        # Two histories are shown from where they part, since that is where the secret is.
        recent = max(len(records) - _STEPS_SHOWN, 0)
        parting = {shared} if len(histories) == 2 else set()
        for record in records:
            if record.step in parting or record.step >= max(recent, shared):
                yield from _record_lines(record)
            elif record.step == 0 or record.step - 1 in parting:
                yield "  …"


def _record_lines(record: Record) -> Iterator[str]:
    cause = "set-up" if record.action is None else f"seat {record.seat}: {brief(record.action)}"
    yield f"  {record.step}. {cause}"
    for event, audience in record.events:
        to = "everyone" if audience == EVERYONE else f"seats {audience}" if audience else "nobody"
        yield f"       {brief(event)} to {to}"
