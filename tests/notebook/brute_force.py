"""The slow and obvious way to find the deals that fit."""

from itertools import combinations, product

from deduction_core.notebook.counting.facts import ASIDE


def categories_of(*sizes):
    return tuple(tuple(f"{'abcdef'[n]}{i}" for i in range(size)) for n, size in enumerate(sizes))


def all_deals(puzzle):
    """Each as the holder by card."""
    deals = [dict.fromkeys(solution, ASIDE) for solution in product(*puzzle.categories)]
    for seat, size in enumerate(puzzle.hand_sizes):
        deals = [
            deal | dict.fromkeys(hand, seat)
            for deal in deals
            for hand in combinations([card for card in puzzle.cards if card not in deal], size)
        ]
    return [
        deal
        for deal in deals
        if all(any(deal[c] == fact.holder for c in fact.cards) == fact.has for fact in puzzle.facts)
    ]
