"""Invents where the detective cards went that a seat did not see.

A cycle is the time between two shuffles. In a cycle, each card of the deck ends up in one place: it
is played openly, played as a secret tip, kept in a hand, or left in the pile. The only tie
between two cycles is that what a player keeps at the end of one must be played or kept by them in
the next. A short search settles that. The draws then follow, since a player can always have drawn
their cards in the order in which they played them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import attrs

from deduction_core import Chance, LimitExceeded
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deck import DeckIndex
from deduction_core.games.cluedo.deduction.evidence import impossible_log

_MOST_TRIES = 20_000

_Held = tuple[tuple[int, str], ...]
"""Seats, each with one card."""


class CardFlow(NamedTuple):
    dealt: dict[int, str]
    """The first card of each other seat that got one."""
    piles: list[tuple[str, ...]]
    """The pile after each shuffle."""
    tips: dict[int, list[str]]
    """By seat, the secret tips that it passed unseen, in order."""


@attrs.define
class _Cycle:
    unseen: Counter[str]
    taken: list[int | str] = attrs.Factory(list)
    """What left the pile: a card that was seen, or else the seat that drew it."""
    played: list[tuple[int, str | None]] = attrs.Factory(list)
    """By the other seats. None is a secret tip."""
    keepers: list[int] = attrs.Factory(list)
    """The other seats, once for each card that they hold at the end."""

    @property
    def tipsters(self) -> list[int]:
        return [seat for seat, card in self.played if card is None]


class _CycleEnd(NamedTuple):
    """Where the unseen cards of a cycle are at its end."""

    tips: _Held
    kept: _Held
    pile: tuple[str, ...]


def sample_flow(
    index: DeckIndex, me: int | None, dealt_to: list[int], events: Iterable[object], chance: Chance
) -> CardFlow:
    others = [seat for seat in dealt_to if seat != me]
    cycles = _cycles(index, me, others, events)
    endings = _Search(index, cycles, chance).endings(0, ())
    if endings is None:
        raise impossible_log("no order of the pile fits them")
    flow, kept = CardFlow({}, [], {seat: [] for seat in others}), _Held()
    for cycle, ending in zip(cycles, endings, strict=True):
        draws = {}
        for seat in others:
            flow.tips[seat] += (tips := _of(seat, ending.tips))
            cards = [card or tips.pop(0) for player, card in cycle.played if player == seat]
            cards += _of(seat, ending.kept)
            for card in _of(seat, kept) or [flow.dealt.setdefault(seat, cards[0])]:
                cards.remove(card)
            draws[seat] = iter(cards)
        taken = (top if isinstance(top, str) else next(draws[top]) for top in cycle.taken)
        flow.piles.append((*taken, *ending.pile))
        kept = ending.kept
    return flow


def _cycles(
    index: DeckIndex, me: int | None, others: list[int], events: Iterable[object]
) -> list[_Cycle]:
    cycle = _Cycle(Counter(index.pile), keepers=others.copy())
    cycles, mine, turn = [cycle], Counter[str](), 0
    for event in events:
        match event:
            case ev.HandDealt(detective_cards=cards):
                mine.update(cards)
                cycle.unseen.subtract(cards)
            case ev.TurnBegan():
                turn = event.seat
                if turn != me:
                    cycle.taken.append(turn)
                    cycle.keepers.append(turn)
            case ev.CardDrawn(card=card) | ev.RewardDiscarded(card=card):
                cycle.taken.append(card)
                cycle.unseen[card] -= 1
                mine[card] += isinstance(event, ev.CardDrawn)
            case ev.CardPlayed(seat, card) if seat == me:
                mine[card] -= 1
            case ev.CardPlayed(seat, card):
                cycle.played.append((seat, card))
                cycle.keepers.remove(seat)
                cycle.unseen[card] -= 1
            case ev.TipPassed(seat) if seat != me:
                cycle.played.append((seat, None))
                cycle.keepers.remove(seat)
            case ev.TipRead(card=card) if turn != me:
                cycle.played[-1] = cycle.played[-1][0], card
                cycle.unseen[card] -= 1
            case ev.Reshuffled():
                cycle = _Cycle(Counter(index.pile) - mine, keepers=cycle.keepers.copy())
                cycles.append(cycle)
    return cycles


class _Search:
    def __init__(self, index: DeckIndex, cycles: list[_Cycle], chance: Chance) -> None:
        self._cycles, self._chance = cycles, chance
        self._tips = {card.id for card in index.detective.values() if "secret_tip" in card.kind}
        self._dead_ends: set[tuple[int, _Held]] = set()
        self._tries = 0

    def endings(self, number: int, brought: _Held) -> list[_CycleEnd] | None:
        """An ending for each cycle from this one on, into which these cards are brought."""
        if number == len(self._cycles):
            return []
        if (number, brought) not in self._dead_ends:
            for ending in self._ways_to_end(number, brought):
                later = self.endings(number + 1, tuple(sorted(ending.kept)))
                if later is not None:
                    return [ending, *later]
            self._dead_ends.add((number, brought))
        return None

    def _ways_to_end(self, number: int, brought: _Held) -> Iterator[_CycleEnd]:
        cycle = self._cycles[number]
        hidden = [held for held in brought if held not in cycle.played]
        needed = Counter(card for _, card in hidden)
        if not needed <= cycle.unseen:  # It also fails if more cards were seen than there are.
            return
        pool = self._chance.shuffled((cycle.unseen - needed).elements())
        for fates in product(*(self._chance.shuffled(self._fates(number, *h)) for h in hidden)):
            passed = tuple(h for h, fate in zip(hidden, fates, strict=True) if fate == "passed")
            stay = tuple(h for h, fate in zip(hidden, fates, strict=True) if fate == "kept")
            tipsters, keepers = _without(cycle.tipsters, passed), _without(cycle.keepers, stay)
            spare = sum(card in self._tips for card in pool) - len(tipsters)
            for kept, rest in self._hand_out(number, keepers, pool, spare):
                tips = tuple(zip(tipsters, filter(self._tips.__contains__, rest), strict=False))
                pile = Counter(rest) - Counter(card for _, card in tips)
                yield _CycleEnd(passed + tips, stay + kept, self._chance.shuffled(pile.elements()))

    def _hand_out(
        self, number: int, keepers: list[int], pool: tuple[str, ...], spare_tips: int
    ) -> Iterator[tuple[_Held, tuple[str, ...]]]:
        """Each way to give the keepers a card of the pool, with what is left of it."""
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise LimitExceeded("it takes too long to find an order of the pile that fits")
        if spare_tips < 0:
            return
        if not keepers:
            yield (), pool
            return
        cards = dict.fromkeys(card for card in pool if spare_tips or card not in self._tips)
        options = {
            seat: [card for card in cards if self._can_bring(number + 1, seat, card)]
            for seat in keepers
        }
        # A cycle that ended in a shuffle left nothing in the pile, so all but tips must be kept.
        unplaced = cards.keys() - self._tips - set().union(*options.values())
        if unplaced:
            return
        seat, *others = sorted(keepers, key=lambda keeper: len(options[keeper]))
        for card in options[seat]:
            at, spare = pool.index(card), spare_tips - (card in self._tips)
            for kept, rest in self._hand_out(number, others, pool[:at] + pool[at + 1 :], spare):
                yield ((seat, card), *kept), rest

    def _can_bring(self, number: int, seat: int, card: str) -> bool:
        if number == len(self._cycles) or (seat, card) in self._cycles[number].played:
            return True
        return bool(self._fates(number, seat, card))

    def _fates(self, number: int, seat: int, card: str) -> list[str]:
        """What can become of a card that a seat brings into a cycle and does not play openly."""
        cycle = self._cycles[number]
        if cycle.unseen[card] < 1:
            return []
        passed = ["passed"] if card in self._tips and (seat, None) in cycle.played else []
        return passed + (["kept"] if self._can_bring(number + 1, seat, card) else [])


def _of(seat: int, held: _Held) -> list[str]:
    return [card for holder, card in held if holder == seat]


def _without(seats: list[int], served: _Held) -> list[int]:
    return list((Counter(seats) - Counter(seat for seat, _ in served)).elements())
