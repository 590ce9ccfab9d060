"""Imagined worlds: playable matches that fit all that one seat knows."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar, runtime_checkable

from deduction_core.engine.audience import Addressed
from deduction_core.engine.chance import Chance, settle_seed
from deduction_core.engine.errors import BadOptions
from deduction_core.engine.match import Match
from deduction_core.engine.seat_log import SeatLog, check_seat_log
from deduction_core.engine.values import Action, Event

V = TypeVar("V")
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Event)


@runtime_checkable
class Imagines(Protocol):
    """Rules that can invent a whole history of which a seat's log is that seat's part."""

    def imagine(self, log: SeatLog[Any, Any, Any], chance: Chance) -> Iterable[Addressed[Any]]: ...


def imagine(log: SeatLog[V, A, E], seed: str | int | None = None) -> Match[V, A, E]:
    """A match in which the seat has seen just what is in its log, with the deal drawn uniformly
    from those that fit. It plays on, but cannot be saved. Raises `BadOptions` if the game has no
    imagined worlds."""
    check_seat_log(log)
    rules, seed = log.setup.rules, settle_seed(seed)
    if not isinstance(rules, Imagines):
        raise BadOptions(f"{rules.id} has no imagined worlds")
    return Match.suppose(log.setup, rules.imagine(log, Chance.seeded(seed, "imagine")), seed)
