"""Finds the suggestion whose answer is expected to tell most about the solution.

Each suggestion is tried against all fitting deals, or against a fair sample if there are many.
A set of those deals is an integer, with a bit for each.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import log2

from deduction_core.engine.chance import Chance
from deduction_core.notebook.counting.deals import Deals
from deduction_core.notebook.counting.facts import ASIDE

SAMPLE = 4096
_MOST_SUGGESTIONS = 750
_MOST_SOLUTIONS = 400

_Lies = defaultdict[tuple[str, int], int]
_Answer = list[tuple[int, float]]
"""Sets of deals, each with the chance of this answer in them."""


def best_suggestion(deals: Deals, asked: Sequence[int]) -> tuple[str, ...]:
    """`asked` are the players in the order in which they answer. Whoever could show several
    cards is taken to pick one at random."""
    chance, complete = Chance.seeded("advice"), deals.total <= SAMPLE
    numbers = range(deals.total) if complete else [chance.below(deals.total) for _ in range(SAMPLE)]
    lies: _Lies = defaultdict(int)
    solutions: defaultdict[frozenset[str], int] = defaultdict(int)
    for bit, number in enumerate(numbers):
        holders = deals.deal(number)
        for place in holders.items():
            lies[place] |= 1 << bit
        solutions[frozenset(card for card in holders if holders[card] == ASIDE)] |= 1 << bit
    # A sample spread over hundreds of solutions is too thin, so it is judged by category.
    unknowns = [list(solutions.values())]
    if not complete or len(solutions) > _MOST_SOLUTIONS:
        unknowns = [[lies[card, ASIDE] for card in cards] for cards in deals.puzzle.categories]
    unknowns = [list(filter(None, parts)) for parts in unknowns]

    def doubt_left(cards: tuple[str, ...]) -> float:
        answers = _answers(cards, asked, lies, (1 << len(numbers)) - 1)
        return round(sum(_doubt(answer, parts) for answer in answers for parts in unknowns), 6)

    return min(product(*_worth_naming(deals, asked)), key=doubt_left)


def _worth_naming(deals: Deals, asked: Sequence[int]) -> Iterator[list[str]]:
    """By category. In a large deck, the likeliest cards and one that nobody can show."""
    most = int(_MOST_SUGGESTIONS ** (1 / len(deals.puzzle.categories)))
    for category in deals.puzzle.categories:
        cards = [group[0] for group in deals.interchangeable(category)]
        cards.sort(key=lambda card: -deals.counts[card][ASIDE])
        safe = [card for card in cards if not any(deals.counts[card][seat] for seat in asked)]
        yield list(dict.fromkeys([*cards[:1], *safe[:1], *cards]))[:most]


def _answers(
    cards: tuple[str, ...], asked: Sequence[int], lies: _Lies, unrefuted: int
) -> Iterator[_Answer]:
    for seat in asked:
        # The deals in which this seat is asked, by how many of the cards it holds.
        holding = [unrefuted]
        for card in cards:
            held = lies[card, seat]
            holding = [
                same & ~held | fewer & held
                for same, fewer in zip([*holding, 0], [0, *holding], strict=True)
            ]
        for card in cards:
            shares = enumerate((some & lies[card, seat] for some in holding[1:]), 1)
            if answer := [(some, 1 / count) for count, some in shares if some]:
                yield answer
        unrefuted = holding[0]
    yield [(unrefuted, 1)]


def _doubt(answer: _Answer, parts: list[int]) -> float:
    """The entropy among the parts after this answer, times its weight."""
    weights = [sum((some & part).bit_count() * share for some, share in answer) for part in parts]
    total = sum(weights)
    return sum(weight * log2(total / weight) for weight in weights if weight)
