"""What the sleuth expects to learn from a question.

Doubt is measured in candidates. A category with the odds p has (Σ√p)² of them, which for equal
odds is just their number. To stay quick, cards are taken to lie independently of each other.

All arithmetic here is exactly rounded (`fsum` and `sqrt`, but not `sum` or `log`), so that every
platform picks the same move.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import fsum, prod, sqrt
from typing import NamedTuple

from deduction_core.gamekit import ASIDE, Deals

_MOST_TRIED = 6
"""How many different cards of a category are tried in a suggestion."""


class _Part(NamedTuple):
    """One way in which a card can figure in an answer: its chance, and what it then teaches."""

    chance: float
    gain: float


class _Roles(NamedTuple):
    """How a card can figure in the answer to a suggestion."""

    by_refuter: list[tuple[_Part, _Part]]
    """For each asked seat: that it shows this card, and that it shows another."""
    unrefuted: _Part


class ExpectedGains:
    """The expected gain of each question, given the deals that fit."""

    def __init__(self, deals: Deals) -> None:
        self._counts, self._total = deals.counts, deals.total
        self._hand_sizes = deals.puzzle.hand_sizes
        self._roots: dict[str, float] = {}
        for category in deals.puzzle.categories:
            roots = fsum(sqrt(self._odds(card, ASIDE)) for card in category)
            self._roots |= dict.fromkeys(category, roots)

    def of_search(self, seat: int) -> float:
        """Of seeing one of a seat's cards, picked at random."""
        return _expected(self._shown(card, seat) for card in self._counts) / self._hand_sizes[seat]

    def of_all_cards(self, seat: int, cards: Sequence[str]) -> float:
        """Of learning which of these cards a seat holds."""
        shown = _expected(self._shown(card, seat) for card in cards)
        return shown + _expected(self._missing(card, [seat]) for card in cards)

    def of_one_card(self, seat: int, cards: Sequence[str]) -> float:
        """Of being shown one of these cards by a seat, or learning that it has none."""
        shown = [self._shown(card, seat) for card in cards]
        missing = [self._missing(card, [seat]) for card in cards]
        held, none = fsum(part.chance for part in shown), prod(part.chance for part in missing)
        if_shown = _expected(shown) / held if held else 0
        return (1 - none) * if_shown + none * fsum(part.gain for part in missing)

    def best_suggestion(
        self, categories: Iterable[Sequence[str]], asked: Sequence[int]
    ) -> tuple[float, tuple[str, ...]]:
        """The gain and the cards."""
        tried = [self._worth_naming(cards, asked) for cards in categories]
        roles = {card: self._roles(card, asked) for cards in tried for card in cards}
        scored = (
            (_of_suggestion([roles[card] for card in cards]), cards) for cards in product(*tried)
        )
        return max(scored, key=lambda item: item[0])

    def _worth_naming(self, cards: Sequence[str], asked: Sequence[int]) -> list[str]:
        """The likeliest cards, and the one that gets in the way of the other two the least."""
        unlike = {tuple(self._counts[card]): card for card in cards}
        likely = sorted(unlike.values(), key=lambda card: -self._counts[card][ASIDE])
        quiet = min(cards, key=lambda card: [self._counts[card][seat] for seat in asked])
        open_cards = [card for card in likely[:_MOST_TRIED] if self._counts[card][ASIDE]]
        return list(dict.fromkeys([*open_cards, quiet]))

    def _roles(self, card: str, asked: Sequence[int]) -> _Roles:
        stages = [
            (self._shown(card, seat), self._missing(card, asked[:place], perhaps=seat))
            for place, seat in enumerate(asked)
        ]
        return _Roles(stages, self._missing(card, asked))

    def _shown(self, card: str, seat: int) -> _Part:
        return self._part(card, 0, self._odds(card, seat))

    def _missing(self, card: str, seats: Sequence[int], perhaps: int | None = None) -> _Part:
        """These seats lack it. The seat `perhaps` shows another card, as it would half the time
        even if it held this one."""
        counts = self._counts[card]
        halves = 2 * (self._total - counts[ASIDE] - sum(counts[seat] for seat in seats))
        halves -= 0 if perhaps is None else counts[perhaps]
        return self._part(card, self._odds(card, ASIDE), halves / (2 * self._total))

    def _part(self, card: str, if_aside: float, if_dealt: float) -> _Part:
        """From the chances that it happens with the card in the solution, and with it dealt."""
        aside, roots, chance = self._odds(card, ASIDE), self._roots[card], if_aside + if_dealt
        if not chance or aside == 1:
            return _Part(chance, 0)
        after = sqrt(if_aside) + (roots - sqrt(aside)) * sqrt(if_dealt / (1 - aside))
        return _Part(chance, roots * roots - after * after / chance)

    def _odds(self, card: str, holder: int) -> float:
        return self._counts[card][holder] / self._total


def _expected(parts: Iterable[_Part]) -> float:
    return fsum(part.chance * part.gain for part in parts)


def _of_suggestion(cards: list[_Roles]) -> float:
    (first, none_a), (second, none_b), (third, none_c) = cards
    gain = none_a.chance * none_b.chance * none_c.chance * (none_a.gain + none_b.gain + none_c.gain)
    for (a, not_a), (b, not_b), (c, not_c) in zip(first, second, third, strict=True):
        for shown, one, other in (a, not_b, not_c), (b, not_a, not_c), (c, not_a, not_b):
            gain += shown.chance * one.chance * other.chance * (shown.gain + one.gain + other.gain)
    return gain
