"""Who sees an event: everyone, some seats, or nobody. It is seen whole or not at all."""

from collections.abc import Callable
from typing import Final, Literal, ParamSpec, TypeAlias, TypeVar

from deduction_core.data.caching import memoized
from deduction_core.data.values import Event

P = ParamSpec("P")
E = TypeVar("E", bound=Event)

Audience: TypeAlias = Literal["all"] | tuple[int, ...]
Addressed: TypeAlias = tuple[E, Audience]
"""An event in its envelope. The envelope stays with the host: it could give a secret away."""

EVERYONE: Final = "all"


def public(event: E) -> Addressed[E]:
    """Address an event to every seat and to spectators."""
    return event, EVERYONE


@memoized
def cached_public(event: Callable[P, E], /, *fields: P.args, **named: P.kwargs) -> Addressed[E]:
    """`public(event(*fields))`, built once and then shared: for events that recur all the time."""
    return public(event(*fields, **named))


def private(event: E, *seats: int) -> Addressed[E]:
    """Address an event to these seats. With none, only the referee sees it."""
    return event, seats if len(seats) < 2 else tuple(sorted(set(seats)))


def reaches(audience: Audience, seat: int | None) -> bool:
    """Whether a seat, or with None a spectator, is in the audience."""
    return audience == EVERYONE or seat in audience
