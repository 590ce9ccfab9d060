"""What can happen in Cluedo. Each docstring ends with who sees the event."""

from typing import Annotated, Literal

from attrs import frozen

from deduction_core import Card, Event, Kind, Seat

Detective = Annotated[str, Kind("detective_card")]

Solution = tuple[Card, Card, Card]
"""A suspect, a vehicle and a city."""

Ending = Literal["solved", "all_wrong", "unsolved", "escaped"]


@frozen
class FugitiveNamed(Event):
    """One against all begins. Everyone."""

    type = "fugitive_named"
    seat: Seat


@frozen
class SolutionHidden(Event):
    """Three cards are set aside. Nobody."""

    type = "solution_hidden"
    cards: Solution


@frozen
class SolutionSeen(Event):
    """The fugitive, or whoever accused wrongly, sees the solution. That seat."""

    type = "solution_seen"
    seat: Seat
    cards: Solution


@frozen
class TableSet(Event):
    """By seat, the number of identity cards and the city tile. Everyone."""

    type = "table_set"
    hand_sizes: tuple[int, ...]
    tiles: tuple[Card, ...]
    pile: int


@frozen
class HandDealt(Event):
    """A seat's identity cards, and its first detective card if it gets one. That seat."""

    type = "hand_dealt"
    seat: Seat
    cards: tuple[Card, ...]
    detective_cards: tuple[Detective, ...]


@frozen
class PileStacked(Event):
    """The order of the pile, top card first. Nobody."""

    type = "pile_stacked"
    cards: tuple[Detective, ...]


@frozen
class Reshuffled(Event):
    """The discards are the new pile. Everyone."""

    type = "reshuffled"
    pile: int


@frozen
class TurnBegan(Event):
    """The seat draws a detective card. Everyone."""

    type = "turn_began"
    seat: Seat


@frozen
class CardDrawn(Event):
    """Which card it is. That seat."""

    type = "card_drawn"
    seat: Seat
    card: Detective


@frozen
class CardPlayed(Event):
    """A detective card is played. Everyone, but a secret tip only that seat."""

    type = "card_played"
    seat: Seat
    card: Detective


@frozen
class TileSwapped(Event):
    """The seat swaps tiles with `holder`, or with None the middle. Everyone."""

    type = "tile_swapped"
    seat: Seat
    taken: Card
    given: Card
    holder: Seat | None


@frozen
class Suggested(Event):
    """A suggestion is made. Everyone."""

    type = "suggested"
    seat: Seat
    suspect: Card
    vehicle: Card
    city: Card


@frozen
class LeadFollowed(Event):
    """A hot lead asks for a feature. Everyone."""

    type = "lead_followed"
    seat: Seat
    feature: str


@frozen
class Passed(Event):
    """The seat has no card that answers the suggestion or hot lead. Everyone."""

    type = "passed"
    seat: Seat


@frozen
class Refuted(Event):
    """The seat shows one of the suggestion's cards. Everyone."""

    type = "refuted"
    seat: Seat


@frozen
class LeadAnswered(Event):
    """The seat shows a card with the hot lead's feature. Everyone."""

    type = "lead_answered"
    seat: Seat


@frozen
class CardShown(Event):
    """Which card it is. Those two seats."""

    type = "card_shown"
    seat: Seat
    to: Seat
    card: Card


@frozen
class RewardDiscarded(Event):
    """The fugitive refuted, so the pile loses its top card. Everyone."""

    type = "reward_discarded"
    card: Detective


@frozen
class Searched(Event):
    """A single search is made. Everyone."""

    type = "searched"
    seat: Seat
    target: Seat


@frozen
class GroupSearched(Event):
    """A group search is made. Everyone."""

    type = "group_searched"
    seat: Seat
    side: Literal["left", "right"]


@frozen
class CardSeen(Event):
    """What a search turns up. The seat that looks, and not the holder."""

    type = "card_seen"
    seat: Seat
    holder: Seat
    card: Card


@frozen
class TipPassed(Event):
    """A secret tip is passed, face down. Everyone."""

    type = "tip_passed"
    seat: Seat
    target: Seat


@frozen
class TipRead(Event):
    """The target reads the tip. That seat, and the one that passed it."""

    type = "tip_read"
    seat: Seat
    card: Detective


@frozen
class TipAnswered(Event):
    """The target hands the tip back. Everyone."""

    type = "tip_answered"
    seat: Seat


@frozen
class CardsHanded(Event):
    """The cards that come back with it. Those two seats."""

    type = "cards_handed"
    seat: Seat
    to: Seat
    cards: tuple[Card, ...]


@frozen
class TurnEnded(Event):
    """The turn ends with no accusation. Everyone."""

    type = "turn_ended"
    seat: Seat


@frozen
class LastRoundBegan(Event):
    """The seat cannot draw, so each player accuses or declines. Everyone."""

    type = "last_round_began"
    seat: Seat


@frozen
class Declined(Event):
    """The seat makes no accusation in the last round. Everyone."""

    type = "declined"
    seat: Seat


@frozen
class Accused(Event):
    """An accusation and its outcome. Everyone."""

    type = "accused"
    seat: Seat
    suspect: Card
    vehicle: Card
    city: Card
    correct: bool


@frozen
class GameEnded(Event):
    """The result, with whoever made the right accusation. Everyone."""

    type = "game_ended"
    ending: Ending
    winners: tuple[Seat, ...]
    accuser: Seat | None
    solution: Solution


AnyEvent = (
    FugitiveNamed
    | SolutionHidden
    | SolutionSeen
    | TableSet
    | HandDealt
    | PileStacked
    | Reshuffled
    | TurnBegan
    | CardDrawn
    | CardPlayed
    | TileSwapped
    | Suggested
    | LeadFollowed
    | Passed
    | Refuted
    | LeadAnswered
    | CardShown
    | RewardDiscarded
    | Searched
    | GroupSearched
    | CardSeen
    | TipPassed
    | TipRead
    | TipAnswered
    | CardsHanded
    | TurnEnded
    | LastRoundBegan
    | Declined
    | Accused
    | GameEnded
)
