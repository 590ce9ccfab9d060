"""Lets two hands share one counter, which leaves a spectator's count a third of its states.

A state then says only how many places the two have free together. How the cards were split between
them is kept in the number of ways instead. That becomes a long integer, whose digit `n` counts the
ways in which the first of the two got `n` cards. Giving it a card shifts the digits by one, and
multiplying two such numbers adds their `n`. So the count runs as it always does, and in the end
only the digit of the true hand size is read.
"""

from collections.abc import Sequence
from typing import NamedTuple

from deduction_core.notebook.counting.facts import Puzzle

_LARGEST_HAND = 8
"""With more digits, the long multiplications cost more than the states that they save."""


class Pool(NamedTuple):
    """The seat `first`, with `size` cards, shares the counter of `second`. A digit has `bits`."""

    first: int
    second: int
    size: int
    bits: int

    def digit(self, ways: int, cards: int) -> int:
        """Of these ways, those in which `first` gets this many cards."""
        return ways >> self.bits * cards & (1 << self.bits) - 1 if cards >= 0 else 0

    def digit_sum(self, ways: int) -> int:
        """All these ways, however the cards are split. It is found as in casting out nines."""
        return ways % ((1 << self.bits) - 1)


def choose_pool(puzzle: Puzzle, open_places: Sequence[int]) -> Pool | None:
    """The two hands of which least is known. `open_places` is, by seat, the number of its cards
    that are not known. None if some hand is known, as a player's own is: few states are left then.
    """
    if puzzle.weights or len(open_places) < 2 or min(open_places) < 1:
        return None
    *_, first, second = sorted(range(len(open_places)), key=open_places.__getitem__)
    if open_places[first] < 2 or max(puzzle.hand_sizes) > _LARGEST_HAND:
        return None
    # No digit can exceed the number of ways to give every card to any holder.
    most = (len(open_places) + 1) ** len(puzzle.cards)
    return Pool(first, second, puzzle.hand_sizes[first], most.bit_length() + 1)
