"""Deals cards, and ranks poker hands of 1 to 7. A card is its rank and suit, as in `Ah` or `Td`.

A set of ranks is 13 bits with the ace on top, so two sets of one size compare as poker compares
them: highest card first. A strength is the category, the ranks that make it, then the kickers.
"""

from collections.abc import Iterable
from typing import Literal, get_args

from deduction_core import Chance

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

Category = Literal[
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
]
CATEGORIES: tuple[Category, ...] = get_args(Category)

_BY_BYTE = DECK * (256 // len(DECK))
_WIDTH = len(RANKS)
_ALL_RANKS = (1 << _WIDTH) - 1
_BIT = {card: 1 << place for place, card in enumerate(DECK)}
_HIGH_CARD, _PAIR, _TWO_PAIR, _THREE, _STRAIGHT, _FLUSH, _FULL_HOUSE, _FOUR, _STRAIGHT_FLUSH = (
    place << 2 * _WIDTH for place in range(len(CATEGORIES))
)


def draw(taken: Iterable[str], hands: int, size: int, chance: Chance) -> list[tuple[str, ...]]:
    """Hands of this size, as if all cards but those taken were shuffled and dealt one by one."""
    gone, dealt, wanted = set(taken), [], hands * size
    assert len(gone) + wanted <= len(DECK)
    while True:
        # Each byte of one draw names a card, which is far cheaper than a draw for each.
        for byte in chance.below(1 << 64).to_bytes(8):
            if byte < len(_BY_BYTE) and (card := _BY_BYTE[byte]) not in gone:
                gone.add(card)
                dealt.append(card)
                if len(dealt) == wanted:
                    return [tuple(dealt[first::hands]) for first in range(hands)]


def strength(cards: Iterable[str]) -> int:
    """The worth of the best five of these distinct cards: more is better, and equal is a tie."""
    held = 0
    for card in cards:
        held |= _BIT[card]
    clubs, diamonds = held & _ALL_RANKS, held >> _WIDTH & _ALL_RANKS
    hearts, spades = held >> 2 * _WIDTH & _ALL_RANKS, held >> 3 * _WIDTH
    ranks = clubs | diamonds | hearts | spades
    if ranks.bit_count() == held.bit_count() < 5:
        return _HIGH_CARD | ranks
    # Five different ranks leave too few of seven cards for a full house or four of a kind.
    if ranks.bit_count() >= 5:
        for suit in clubs, diamonds, hearts, spades:
            if suit.bit_count() >= 5:
                run = _best_run(suit)
                return _STRAIGHT_FLUSH | run if run else _FLUSH | _highest(suit, 5)
        if run := _best_run(ranks):
            return _STRAIGHT | run
    twice = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
    if not twice:
        return _HIGH_CARD | _highest(ranks, 5)
    thrice = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
    if not thrice:
        if twice.bit_count() == 1:
            return _PAIR | twice << _WIDTH | _highest(ranks ^ twice, 3)
        pairs = _highest(twice, 2)
        return _TWO_PAIR | pairs << _WIDTH | _highest(ranks ^ pairs, 1)
    if four := clubs & diamonds & hearts & spades:
        return _FOUR | four << _WIDTH | _highest(ranks ^ four, 1)
    three = _highest(thrice, 1)
    if twice != three:
        return _FULL_HOUSE | three << _WIDTH | _highest(twice ^ three, 1)
    return _THREE | three << _WIDTH | _highest(ranks ^ three, 2)


def category(worth: int) -> Category:
    """The name of a hand of this strength."""
    return CATEGORIES[worth >> 2 * _WIDTH]


def _highest(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _best_run(ranks: int) -> int:
    """How high the best five ranks in a row are, from 1 for A-2-3-4-5; 0 if there are none."""
    ranks = ranks << 1 | ranks >> _WIDTH - 1
    return (ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4).bit_length()
