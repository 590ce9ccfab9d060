"""What the expert remembers of the other players, beyond the hard facts."""

from typing import NamedTuple

from attrs import frozen

from deduction_core import EngineEvent, Resigned, TimedOut
from deduction_core.gamekit import Fact, has_one
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deck import DeckIndex

_SEEN_IN_A_TIP = 0.25
"""The chance that a secret tip between two other players shows a given card of its target."""


class Record(NamedTuple):
    """What the table has heard about a card, from one player's side."""

    passes: int
    """How many other players have passed on it."""
    named_by_others: bool
    named_before: bool


@frozen
class Naming:
    """A player picked this card from its category, for a suggestion or an accusation."""

    card: str
    category: dict[str, Record]
    """The cards that it could have picked, as they stood then."""
    round: int
    accusing: bool = False


@frozen
class Glimpse:
    """A player saw, with this chance, each of these cards that the holder has."""

    holder: int
    cards: tuple[str, ...]
    chance: float


class Memory:
    """Follows one seat's events."""

    def __init__(self, index: DeckIndex, players: int, me: int) -> None:
        self._index, self._me = index, me
        self._hand_sizes: tuple[int, ...] = ()
        self._turn = me
        self._city_is_free = False
        self._travelled = False
        self._asked_for: tuple[str, ...] = ()
        self._just_one = False
        self._unrefuted: tuple[str, ...] = ()
        self._passed: dict[str, set[int]] = {card: set() for card in index.identities}
        self._named: dict[str, set[int]] = {card: set() for card in index.identities}
        self._answers: set[str] = set()
        self._stood_in: set[int] = set()
        """The seats that a stand-in plays this turn. It asks at random, and never accuses."""
        self.categories = index.categories
        self.stories: list[list[Naming | Glimpse]] = [[] for _ in range(players)]
        """By seat, what it named and may have seen, in order."""
        self.resigned: set[int] = set()
        self.turns = [0] * players
        self.travels = [0] * players
        """By seat, the turns that it spent without asking anything."""
        self.passed_over: list[tuple[str, int]] = []
        """Each card and seat where the seat could have shown us that card, but showed another."""
        self.assumptions: list[Fact] = []
        """Whoever is not refuted and still does not accuse holds one of the three cards."""
        self.shown: set[tuple[str, int]] = set()
        """Each card of ours, with each seat that we have shown it to."""

    def note(self, event: ev.AnyEvent | EngineEvent) -> None:
        match event:
            case Resigned():
                self.resigned.add(event.seat)
                self._stood_in.add(event.seat)
            case TimedOut():
                self._stood_in.add(event.seat)
            case ev.TableSet():
                self._hand_sizes = event.hand_sizes
            case ev.TurnBegan():
                self._turn, self._unrefuted = event.seat, ()
                self.turns[event.seat] += 1
                self._stood_in = set(self.resigned)
            case ev.CardPlayed():
                self._city_is_free = self._index.detective[event.card].kind == "suggestion"
            case ev.Suggested():
                self._asked_for = self._unrefuted = self._index.asked_for(event)
                self._just_one = True
                self._note_named(event.seat, self._asked_for[: 3 if self._city_is_free else 2])
            case ev.Accused(seat, suspect, vehicle, city):
                self._note_named(seat, (suspect, vehicle, city), accusing=True)
            case ev.LeadFollowed():
                self._asked_for, self._just_one = self._index.asked_for(event), True
            case ev.TipRead():
                self._asked_for = self._index.asked_for(event)
                self._just_one = self._index.detective[event.card].kind == "secret_tip_one"
            case ev.Passed(seat):
                for card in self._asked_for:
                    self._passed[card].add(seat)
            case ev.TurnEnded(seat) if self._unrefuted and seat not in (self._me, *self._stood_in):
                self.assumptions.append(has_one(seat, self._unrefuted))
            case ev.TurnEnded(seat) if self._travelled:
                self.travels[seat] += 1
            case _:
                self._note_seen(event)
        self._travelled = isinstance(event, ev.TileSwapped)

    def _note_seen(self, event: ev.AnyEvent | EngineEvent) -> None:
        match event:
            case ev.Refuted(holder) | ev.LeadAnswered(holder):
                self._unrefuted = ()
                if holder != self._me:
                    self._note_answer(holder)
            case ev.CardShown(holder, to, card):
                self._note_handed(holder, to, (card,))
            case ev.CardsHanded(holder, to, cards):
                self._note_handed(holder, to, cards)
            case ev.TipAnswered(holder) if holder != self._me:
                glimpse = Glimpse(holder, self._index.identities, _SEEN_IN_A_TIP)
                self.stories[self._turn].append(glimpse)
            case ev.Searched(seat, holder):
                self._note_search(seat, holder)
            case ev.GroupSearched(side=side):
                players = len(self.stories)
                for seat in range(players):
                    self._note_search(seat, (seat + (1 if side == "left" else -1)) % players)

    def _note_named(self, seat: int, cards: tuple[str, ...], *, accusing: bool = False) -> None:
        for card, category in zip(cards, self._index.categories, strict=False):
            records = {other: self.record(other, seat) for other in category}
            if seat not in self._stood_in:
                self.stories[seat].append(Naming(card, records, self.turns[seat], accusing))
            self._named[card].add(seat)

    def record(self, card: str, seat: int) -> Record:
        """What this seat has heard about a card so far."""
        passes, named = len(self._passed[card] - {seat}), self._named[card]
        return Record(passes, bool(named - {seat}), seat in named)

    def _note_answer(self, holder: int) -> None:
        # Each other fitting card in the same hand would be shown instead half the time.
        others = (len(self._asked_for) - 1) * self._hand_sizes[holder] / len(self._index.identities)
        self.stories[self._turn].append(Glimpse(holder, self._asked_for, 1 / (1 + others / 2)))

    def _note_search(self, seat: int, holder: int) -> None:
        glimpse = Glimpse(holder, self._index.identities, 1 / self._hand_sizes[holder])
        self.stories[seat].append(glimpse)

    def _note_handed(self, holder: int, to: int, cards: tuple[str, ...]) -> None:
        if holder == self._me:
            self.shown.update((card, to) for card in cards)
            self.stories[to].append(Glimpse(holder, cards, 1))
        elif not self._answers.issuperset(cards):
            # A careful player shows an old card whatever else they hold, so only a new one tells.
            self._answers.update(cards)
            if self._just_one:
                self.passed_over += [(c, holder) for c in self._asked_for if c not in cards]
