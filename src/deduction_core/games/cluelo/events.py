"""What can happen in Cluelo. Each docstring ends with who sees the event.

What only the Judge sees goes to nobody when the Judge is not a seat.
"""

from typing import Literal

from attrs import frozen

from deduction_core import Amount, Card, Event, Seat
from deduction_core.games.cluelo.poker import Category
from deduction_core.games.cluelo.terms import (
    Clue,
    Inquiry,
    Item,
    Paper,
    Place,
    Room,
    Solution,
    Suspect,
    Topic,
    Weapon,
    Witness,
)

Outcome = Literal["right", "scapegoat", "wrong"]
Reason = Literal["two_broke", "no_tokens", "all_passed", "last_round"]
Ending = Literal["solved", "framed", "deposed", "unsolved"]


@frozen
class PrologueRead(Event):
    """The story begins. Everyone."""

    type = "prologue_read"


@frozen
class CharacterPicked(Event):
    """An Actor takes a Suspect. Everyone."""

    type = "character_picked"
    seat: Seat
    character: Suspect


@frozen
class WitnessesCast(Event):
    """Who saw the murder, and who lies. The Judge."""

    type = "witnesses_cast"
    eyewitness: Witness
    liars: tuple[Witness, ...]


@frozen
class PapersRequested(Event):
    """All Actors are to write their papers. Everyone."""

    type = "papers_requested"


@frozen
class PaperWritten(Event):
    """What a paper says. That seat and the Judge."""

    type = "paper_written"
    seat: Seat
    paper: Paper


@frozen
class PaperFiled(Event):
    """An Actor has handed in a paper. Everyone."""

    type = "paper_filed"
    seat: Seat


@frozen
class LotsDrawn(Event):
    """One Actor is now the culprit. Everyone."""

    type = "lots_drawn"


@frozen
class SolutionHidden(Event):
    """The culprit, with their Suspect and paper. The Judge."""

    type = "solution_hidden"
    culprit: Seat
    solution: Solution


@frozen
class RoleDealt(Event):
    """Whether this Actor is the culprit. That seat."""

    type = "role_dealt"
    seat: Seat
    guilty: bool


@frozen
class ScapegoatChosen(Event):
    """The innocent who may come to be framed. The Judge."""

    type = "scapegoat_chosen"
    suspect: Suspect


@frozen
class TokensDealt(Event):
    """Each Actor gets this many tokens. Everyone."""

    type = "tokens_dealt"
    amount: Amount


@frozen
class AdvantageDealt(Event):
    """An Actor's Advantage cards. That seat."""

    type = "advantage_dealt"
    seat: Seat
    cards: tuple[Card, ...]


@frozen
class TurnBegan(Event):
    """Rounds count from 1. Everyone."""

    type = "turn_began"
    seat: Seat
    round: int


@frozen
class Passed(Event):
    """The Actor lets the turn go by. Everyone."""

    type = "passed"
    seat: Seat


@frozen
class CoupStarted(Event):
    """The initiator pays a token. Everyone."""

    type = "coup_started"
    seat: Seat
    inquiry: Inquiry


@frozen
class Joined(Event):
    """The Actor pays a token to enter. Everyone."""

    type = "joined"
    seat: Seat


@frozen
class Declined(Event):
    """The Actor stays out of the Coup. Everyone."""

    type = "declined"
    seat: Seat


@frozen
class NobodyJoined(Event):
    """The initiator takes the token back, and investigates alone. Everyone."""

    type = "nobody_joined"
    seat: Seat


@frozen
class DownCardsDealt(Event):
    """An entrant's two hidden cards. That seat."""

    type = "down_cards_dealt"
    seat: Seat
    cards: tuple[Card, ...]


@frozen
class UpCardsDealt(Event):
    """For each of these seats, its new open cards. Everyone."""

    type = "up_cards_dealt"
    seats: tuple[Seat, ...]
    cards: tuple[tuple[Card, ...], ...]


@frozen
class CardsKept(Event):
    """The initiator swaps nothing. Everyone."""

    type = "cards_kept"
    seat: Seat


@frozen
class CardsSwapped(Event):
    """The places that the initiator swapped, and the card that now lies face up. Everyone."""

    type = "cards_swapped"
    seat: Seat
    places: tuple[Place, ...]
    up: Card


@frozen
class AdvantageUsed(Event):
    """The initiator's hidden cards after a swap. That seat."""

    type = "advantage_used"
    seat: Seat
    down: tuple[Card, ...]
    advantage: tuple[Card, ...]


@frozen
class Checked(Event):
    """The entrant stays in without betting. Everyone."""

    type = "checked"
    seat: Seat


@frozen
class BetPlaced(Event):
    """The round's first bet. Everyone."""

    type = "bet_placed"
    seat: Seat
    amount: Amount


@frozen
class Called(Event):
    """The entrant adds this many tokens, which may be short of the bet. Everyone."""

    type = "called"
    seat: Seat
    amount: Amount


@frozen
class Raised(Event):
    """The entrant's bet of this round is now this total. Everyone."""

    type = "raised"
    seat: Seat
    total: Amount


@frozen
class Folded(Event):
    """The entrant leaves the Coup, and shows nothing. Everyone."""

    type = "folded"
    seat: Seat


@frozen
class BetReturned(Event):
    """Tokens that nobody matched go back. Everyone."""

    type = "bet_returned"
    seat: Seat
    amount: Amount


@frozen
class HandShown(Event):
    """All seven cards, the two hidden ones first. Everyone."""

    type = "hand_shown"
    seat: Seat
    cards: tuple[Card, ...]
    category: Category


@frozen
class PotShared(Event):
    """The best and the worst hand divide the pot. Everyone."""

    type = "pot_shared"
    investigator: Seat
    investigator_share: Amount
    opportunist: Seat
    opportunist_share: Amount


@frozen
class PotTaken(Event):
    """All others folded, so this seat takes the pot and investigates alone. Everyone."""

    type = "pot_taken"
    seat: Seat
    amount: Amount


@frozen
class Searched(Event):
    """The Investigator searches a room. Everyone."""

    type = "searched"
    seat: Seat
    room: Room


@frozen
class Inspected(Event):
    """The Investigator looks for the marks of a weapon. Everyone."""

    type = "inspected"
    seat: Seat
    weapon: Weapon


@frozen
class Questioned(Event):
    """The Investigator asks about a Suspect's paper. Everyone."""

    type = "questioned"
    seat: Seat
    witness: Witness
    suspect: Suspect
    topic: Topic


@frozen
class Testified(Event):
    """The Witness answers aloud, and points at a Suspect. Everyone."""

    type = "testified"
    witness: Witness
    suspect: Suspect
    topic: Topic
    answer: Item
    points_at: Suspect


@frozen
class ColoursSeen(Event):
    """The answer to an investigation or a Hypothesis. Those seats and the Judge."""

    type = "colours_seen"
    seats: tuple[Seat, ...]
    clues: tuple[Clue, ...]


@frozen
class EvidenceCleaned(Event):
    """From now on every search is black. The culprit and the Judge."""

    type = "evidence_cleaned"
    seat: Seat
    room: Room


@frozen
class WitnessThreatened(Event):
    """From now on the eyewitness points at the scapegoat. The culprit and the Judge."""

    type = "witness_threatened"
    seat: Seat
    witness: Witness
    scapegoat: Suspect


@frozen
class HypothesisMade(Event):
    """The Actor pays five tokens, which leave the game. Everyone."""

    type = "hypothesis_made"
    seat: Seat
    suspect: Suspect
    weapon: Weapon
    room: Room


@frozen
class HypothesisShared(Event):
    """Who is shown the three colours. Everyone."""

    type = "hypothesis_shared"
    seat: Seat
    to: Seat


@frozen
class AccusationFiled(Event):
    """What an accusation says. That seat and the Judge."""

    type = "accusation_filed"
    seat: Seat
    solution: Solution


@frozen
class Accused(Event):
    """Who accused, and what came of it. Everyone."""

    type = "accused"
    seat: Seat
    outcome: Outcome


@frozen
class CommissionerArrived(Event):
    """All Actors still in are to depose or abstain. Everyone."""

    type = "commissioner_arrived"
    reason: Reason


@frozen
class DepositionWritten(Event):
    """What a deposition says; nothing, if the Actor abstains. That seat and the Judge."""

    type = "deposition_written"
    seat: Seat
    solution: Solution


@frozen
class DepositionSealed(Event):
    """An Actor has answered the commissioner. Everyone."""

    type = "deposition_sealed"
    seat: Seat


@frozen
class GameEnded(Event):
    """The winners and the truth, with the papers by seat. Everyone."""

    type = "game_ended"
    ending: Ending
    winners: tuple[Seat, ...]
    culprit: Seat
    solution: Solution
    papers: tuple[Paper, ...]
    eyewitness: Witness
    scapegoat: Suspect


AnyEvent = (
    PrologueRead
    | CharacterPicked
    | WitnessesCast
    | PapersRequested
    | PaperWritten
    | PaperFiled
    | LotsDrawn
    | SolutionHidden
    | RoleDealt
    | ScapegoatChosen
    | TokensDealt
    | AdvantageDealt
    | TurnBegan
    | Passed
    | CoupStarted
    | Joined
    | Declined
    | NobodyJoined
    | DownCardsDealt
    | UpCardsDealt
    | CardsKept
    | CardsSwapped
    | AdvantageUsed
    | Checked
    | BetPlaced
    | Called
    | Raised
    | Folded
    | BetReturned
    | HandShown
    | PotShared
    | PotTaken
    | Searched
    | Inspected
    | Questioned
    | Testified
    | ColoursSeen
    | EvidenceCleaned
    | WitnessThreatened
    | HypothesisMade
    | HypothesisShared
    | AccusationFiled
    | Accused
    | CommissionerArrived
    | DepositionWritten
    | DepositionSealed
    | GameEnded
)
