"""The public state, each seat's private hand, and what nobody sees. A view holds the first two."""

from typing import Literal

from attrs import field, frozen

from deduction_core import Card, Local, Seat
from deduction_core.gamekit import fast_constructor, memoized
from deduction_core.games.cluedo.events import GameEnded, Solution
from deduction_core.games.cluedo.options import Options

Phase = Literal[
    "set_up",
    "choose_solution",
    "draw",
    "play",
    "refute",
    "answer_lead",
    "answer_tip",
    "accuse_or_end",
    "last_round",
    "over",
]


@frozen
class PublicState:
    """What everyone knows."""

    options: Local[Options] = field(repr=False)
    players: int
    fugitive: Seat | None = None
    phase: Phase = "set_up"
    turn: Seat = 0
    waiting: tuple[Seat, ...] = ()
    """The awaited seat, then those who may be asked after it."""
    asked_for: tuple[Card, ...] = ()
    """The cards that answer this turn's suggestion or hot lead."""
    hand_sizes: tuple[int, ...] = ()
    tiles: tuple[Card, ...] = ()
    pile: int = 0
    reshuffles_left: int = 0
    eliminated: tuple[Seat, ...] = ()
    result: GameEnded | None = None


@frozen
class Sighting:
    """A card that was seen in another player's hand."""

    card: Card
    holder: Seat


@frozen
class Hand:
    """What one seat knows beyond the public state."""

    cards: tuple[Card, ...] = ()
    detective_cards: tuple[Card, ...] = ()
    seen: tuple[Sighting, ...] = ()
    tip: Card | None = None
    """The secret tip that this seat has to answer."""
    solution: Solution | None = None


@frozen
class View:
    """What a seat knows. A spectator has no seat, and an empty hand."""

    seat: Seat | None
    table: PublicState
    hand: Hand


@frozen
class State:
    """The whole game. The discards are the detective cards in neither a hand nor the pile."""

    table: PublicState
    hands: tuple[Hand, ...]
    pile: tuple[Card, ...] = ()
    solution: Solution = ("", "", "")


NO_HAND = Hand()
new_state = fast_constructor(State)
new_view = fast_constructor(View)


@memoized
def others(players: int, seat: int, last: int | None = None) -> tuple[int, ...]:
    """The other seats, going left, but with `last` at the end."""
    ring = [(seat + offset) % players for offset in range(1, players)]
    return tuple(sorted(ring, key=lambda other: other == last))


def detectives_from(table: PublicState, seat: int) -> tuple[int, ...]:
    """The players who still take turns, going left from this seat on."""
    return _still_in(table.players, seat % table.players, table.fugitive, table.eliminated)


@memoized
def _still_in(
    players: int, first: int, fugitive: int | None, eliminated: tuple[int, ...]
) -> tuple[int, ...]:
    ring = (first, *others(players, first))
    return tuple(seat for seat in ring if seat != fugitive and seat not in eliminated)
