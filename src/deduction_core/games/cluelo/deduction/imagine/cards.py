"""Draws the playing cards that one seat has not seen.

The Advantage cards are the hard part, because they last from one Coup to the next. A card comes
into a seat's Advantage cards at the start or by a swap, and goes out by a later swap or never. In
between it cannot be dealt, and nobody else can hold it. So every way in needs a way out and a card.
Those are assigned one by one. When all options are taken, the cheapest is seized, and whoever loses
it chooses again and is dearer to displace the next time.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from attrs import Factory, define, frozen

from deduction_core import BadLog, Chance, LimitExceeded
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.deduction.imagine.story import Told
from deduction_core.games.cluelo.poker import DECK
from deduction_core.games.cluelo.terms import ADVANTAGE_CARDS, PLACES

MOST_TRIES = 200
"""For each card that comes into an unseen hand of Advantage cards."""

_UNSEEN = ""


@define
class Deal:
    """The cards of one Coup. The first and the last `Deal` of a game are no Coups: they stand for
    the dealing of the Advantage cards, and for the present."""

    taken: set[str] = Factory(set)
    """The cards whose place in this Coup is settled."""
    dealt: dict[int, list[str]] = Factory(dict)
    """By seat, the first three cards."""
    swapper: int | None = None
    swapped_in: dict[int, str] = Factory(dict)
    """By place, the card that the swapper put there."""


@frozen
class _Passage:
    """A way into or out of a seat's Advantage cards, and its card if that was seen."""

    deal: int
    seat: int
    place: int
    card: str = _UNSEEN


@frozen
class _Stay:
    """A card's time among a seat's Advantage cards."""

    way_in: _Passage
    way_out: _Passage
    card: str


def draw_cards(events: Sequence[Told], players: int, chance: Chance) -> list[Deal]:
    """The Advantage cards as they were dealt, then each Coup's cards, with none left unseen."""
    deals = _read(events, players)
    for stay in _assign(deals, chance):
        first, last = stay.way_in, stay.way_out
        deals[first.deal].dealt[first.seat][first.place] = stay.card
        deals[last.deal].swapped_in[last.place] = stay.card
        for deal in deals[first.deal : last.deal + 1]:
            deal.taken.add(stay.card)
    for deal in deals:
        rest = iter(chance.shuffled(card for card in DECK if card not in deal.taken))
        for cards in deal.dealt.values():
            cards[:] = [card or next(rest) for card in cards]
    return deals[:-1]


def _read(events: Sequence[Told], players: int) -> list[Deal]:
    deals = [Deal(dealt={seat: [_UNSEEN] * ADVANTAGE_CARDS for seat in range(players)})]
    advantage: tuple[str, ...] = ()
    for event in events:
        deal = deals[-1]
        match event:
            case ev.AdvantageDealt(seat, advantage):
                _see(deal, seat, advantage)
            case ev.CoupStarted():
                deals.append(Deal(set(advantage)))
            case ev.DownCardsDealt(seat, cards) | ev.HandShown(seat, cards):
                _see(deal, seat, cards)
            case ev.UpCardsDealt():
                for seat, cards in zip(event.seats, event.cards, strict=True):
                    deal.taken.update(cards)
                    first_three = deal.dealt.setdefault(seat, [_UNSEEN] * len(PLACES))
                    first_three[-1] = first_three[-1] or cards[0]
            case ev.CardsSwapped(seat, places, up):
                deal.swapper = seat
                deal.swapped_in = dict.fromkeys(map(PLACES.index, places), _UNSEEN)
                _see(deal, seat, (_UNSEEN, _UNSEEN, up))
            case ev.AdvantageUsed(seat, down, advantage):
                _see(deal, seat, down)
    return [*deals, Deal()]


def _see(deal: Deal, seat: int, cards: Sequence[str]) -> None:
    """Note the cards that now lie in a seat's places."""
    deal.taken.update(cards)
    dealt = deal.dealt.setdefault(seat, [_UNSEEN] * len(PLACES))
    for place, card in enumerate(cards[: len(PLACES)]):
        if seat == deal.swapper and place in deal.swapped_in:
            deal.swapped_in[place] = card
        else:
            dealt[place] = card or dealt[place]


def _assign(deals: list[Deal], chance: Chance) -> list[_Stay]:
    """A stay for every way in, such that no two have the same way out, or one card at one time."""
    hidden = [seat for seat, cards in deals[0].dealt.items() if _UNSEEN in cards]
    waiting = [_Passage(0, seat, place) for seat in hidden for place in range(ADVANTAGE_CARDS)]
    for number, deal in enumerate(deals):
        if deal.swapper in hidden:
            dealt = deal.dealt[deal.swapper]
            waiting += (_Passage(number, deal.swapper, at, dealt[at]) for at in deal.swapped_in)
    options = cache(lambda way_in: list(_stays(deals, way_in)))
    plan, tries = _Plan(), MOST_TRIES * len(waiting)
    for _ in range(tries):
        way_in = waiting.pop(chance.below(len(waiting)))
        if not options(way_in):
            raise BadLog("no deal fits the cards of this log")
        waiting += plan.seize(chance.pick(plan.cheapest(options(way_in))))
        if not waiting:
            return list(plan.by_way_out.values())
    raise LimitExceeded(f"no Advantage cards that fit this log were found in {tries:,} tries")


def _stays(deals: list[Deal], way_in: _Passage) -> Iterator[_Stay]:
    """All that may become of the card that comes in here, if no other card is in the way."""
    seat = way_in.seat
    unseen = [card for card in DECK if card not in deals[way_in.deal].taken]
    cards = [way_in.card] if way_in.card else unseen
    for number in range(way_in.deal + 1, len(deals)):
        deal = deals[number]
        ways_out = deal.swapped_in if deal.swapper == seat else {}
        if deal is deals[-1]:
            ways_out = dict.fromkeys(range(ADVANTAGE_CARDS), _UNSEEN)
        unseen = [card for card in cards if card not in deal.taken]
        for place, seen in ways_out.items():
            way_out = _Passage(number, seat, place, seen)
            fitting = [card for card in cards if card == seen] if seen else unseen
            yield from (_Stay(way_in, way_out, card) for card in fitting)
        if not (cards := unseen):
            return


class _Plan:
    """Stays that are not in each other's way."""

    def __init__(self) -> None:
        self.by_way_out: dict[_Passage, _Stay] = {}
        self._by_card: defaultdict[str, list[_Stay]] = defaultdict(list)
        self._displaced: Counter[_Passage] = Counter()

    def cheapest(self, stays: list[_Stay]) -> list[_Stay]:
        costs = [
            sum(1 + self._displaced[rival.way_in] for rival in self._rivals(stay)) for stay in stays
        ]
        least = min(costs)
        return [stay for stay, cost in zip(stays, costs, strict=True) if cost == least]

    def seize(self, stay: _Stay) -> list[_Passage]:
        """Add this stay, and return the ways in of those that had to give way."""
        rivals = self._rivals(stay)
        for rival in rivals:
            del self.by_way_out[rival.way_out]
            self._by_card[rival.card].remove(rival)
            self._displaced[rival.way_in] += 1
        self.by_way_out[stay.way_out] = stay
        self._by_card[stay.card].append(stay)
        return [rival.way_in for rival in rivals]

    def _rivals(self, stay: _Stay) -> list[_Stay]:
        rivals = [
            other
            for other in self._by_card[stay.card]
            if other.way_in.deal <= stay.way_out.deal and stay.way_in.deal <= other.way_out.deal
        ]
        other = self.by_way_out.get(stay.way_out)
        return rivals if other is None or other in rivals else [*rivals, other]
