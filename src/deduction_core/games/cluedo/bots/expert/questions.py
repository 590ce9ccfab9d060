"""Tries out questions on a sample of the weighed deals.

A set of sampled deals is an integer with one bit for each. A question splits the sample by the
answer that each deal would give, and its gain is the share by which that raises the clarity.
"""

from collections.abc import Iterable, Sequence
from math import fsum, sqrt

from deduction_core import Chance
from deduction_core.gamekit import ASIDE, Deals

_SIZE = 400
"""More deals than this hardly improve the choice."""


class Sample:
    """Deals drawn in proportion to their weights."""

    def __init__(self, deals: Deals, chance: Chance) -> None:
        self._hand_sizes = deals.puzzle.hand_sizes
        self._all = (1 << _SIZE) - 1
        self._lies = {card: [0] * len(row) for card, row in deals.counts.items()}
        for number in range(_SIZE):
            # One deal from each equal stretch of their numbers spreads the sample evenly.
            drawn = deals.total * (number * _SIZE + chance.below(_SIZE)) // (_SIZE * _SIZE)
            bit = 1 << number
            for card, holder in deals.deal(drawn).items():
                self._lies[card][holder] |= bit
        self._candidates = [
            [self._lies[card][ASIDE] for card in category if self._lies[card][ASIDE]]
            for category in deals.puzzle.categories
        ]
        self._coins = [chance.below(1 << _SIZE) for _ in range(3)]
        self._known: dict[int, float] = {0: 0}
        self._now = self._clarity(self._all)
        self.doubt = 1 - self._now / _SIZE
        """From 0, if all the deals have one solution, to nearly 1."""

    def search(self, seat: int) -> float:
        """The gain from seeing one of a seat's cards, picked at random."""
        parts = (row[seat] for row in self._lies.values())
        return fsum(map(self._clarity, parts)) / self._hand_sizes[seat] / self._now - 1

    def all_cards(self, seat: int, cards: Iterable[str]) -> float:
        """The gain from learning which of these cards a seat holds."""
        parts = [self._all]
        for card in cards:
            held = self._lies[card][seat]
            parts = _split(parts, [held, self._all ^ held])
        return self._gain(parts)

    def one_card_each(self, seats: Iterable[int], cards: Sequence[str]) -> float:
        """The gain from each of these seats showing one of the cards, if it can."""
        parts = [self._all]
        for seat in seats:
            shown, passed = self._answers(seat, cards, self._all)
            parts = _split(parts, [*shown, passed])
        return self._gain(parts)

    def suggestion(self, seats: Iterable[int], cards: Sequence[str]) -> float:
        """The gain from the first of these seats that can showing one of the cards."""
        parts, unrefuted = [], self._all
        for seat in seats:
            shown, unrefuted = self._answers(seat, cards, unrefuted)
            parts += shown
        return self._gain([*parts, unrefuted])

    def _answers(self, seat: int, cards: Sequence[str], deals: int) -> tuple[list[int], int]:
        """Among these deals, those in which the seat shows each card, and those where it passes."""
        shown: list[int] = []
        passed = deals
        for number, card in enumerate(cards):
            held = self._lies[card][seat] & deals
            # A seat that could also show an earlier card tosses a coin.
            preferred = held & (passed | self._coins[number % len(self._coins)])
            if preferred:
                shown = [*(part & ~preferred for part in shown), preferred]
                passed &= ~held
        return shown, passed

    def _gain(self, parts: Iterable[int]) -> float:
        return fsum(map(self._clarity, parts)) / self._now - 1

    def _clarity(self, deals: int) -> float:
        """The number of these deals, times the root of the chance that two share a solution."""
        if deals not in self._known:
            size = deals.bit_count()
            agreement = 1.0
            for candidates in self._candidates:
                if len(candidates) > 1:
                    # Only pairs of different deals count, or a small part would look clearer than
                    # it is. One more pair for each candidate keeps a lone deal at even odds.
                    sizes = [(deals & aside).bit_count() for aside in candidates]
                    pairs = sum([count * (count - 1) for count in sizes])
                    agreement *= (pairs + 1) / (size * (size - 1) + len(candidates))
            self._known[deals] = size * sqrt(agreement)
        return self._known[deals]


def _split(parts: Iterable[int], answers: Sequence[int]) -> list[int]:
    return [both for part in parts for answer in answers if (both := part & answer)]
