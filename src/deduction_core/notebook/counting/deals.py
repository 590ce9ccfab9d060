"""Counts the deals that fit a puzzle, without listing them.

Going forward through the steps of a plan gives the number of ways to reach each state, and going
back the number of ways to finish from it. The deals in which a card lies with a holder are the
products of the two, summed over the states that this move joins. Where `pooling` applies, all
these numbers have a digit for each way to split the cards between two hands.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice, product
from math import prod

from deduction_core.notebook.counting.facts import ASIDE, Fact, Puzzle
from deduction_core.notebook.counting.plan import Step, plan, too_hard

MOST_MOVES = 3_000_000
"""How many moves a count may try on its way forward. This takes about a second."""

_SHRINKING = 8
"""The steps to come are not expected to be more than this much cheaper than the present one. So a
huge deck is refused long before its moves are used up."""

_MOST_DIGITS = 100_000
_MOST_BYTES = 1 << 27

_Layer = dict[int, int]


class Deals:
    """All deals that fit a puzzle, counted exactly.

    `total` is their number, and 0 if the facts contradict each other. `counts[card][holder]` is the
    number in which a seat, or `ASIDE`, holds the card. Raises `LimitExceeded` if the count would
    take more than `most_moves` placements of a card.
    """

    def __init__(self, puzzle: Puzzle, most_moves: int = MOST_MOVES) -> None:
        self.puzzle = puzzle
        self._start, self._steps, self._pool = plan(puzzle)
        self._aside = len(puzzle.hand_sizes)
        reached = [{self._start: 1}]
        tried = 0
        for done, step in enumerate(self._steps):
            moves = len(reached[-1]) * len(step.moves)
            tried += moves
            if max(tried, moves * (len(self._steps) - done) // _SHRINKING) > most_moves:
                raise too_hard()
            reached.append(_forward(reached[-1], step))
        self.counts = {card: [0] * (self._aside + 1) for card in puzzle.cards}
        """For each card, by holder, the number of deals in which it lies there."""
        self._finishing = [{0: 1}]
        for step, layer in zip(self._steps[::-1], reached[-2::-1], strict=True):
            self._finishing.append(_back(layer, step, self._finishing[-1], self.counts[step.card]))
        self._finishing.reverse()
        self.total = self._finishing[0].get(self._start, 0)
        if pool := self._pool:
            self.total = pool.digit(self.total, pool.size)
            for counts in self.counts.values():
                counts[:] = [pool.digit(count, pool.size) for count in counts]

    def deal(self, number: int) -> dict[str, int]:
        """The holder of each card in one deal. Each number below `total` gives another."""
        state, holders, pool = self._start, {}, self._pool
        owed = pool.size if pool else 0
        for step, finishing in zip(self._steps, self._finishing[1:], strict=True):
            for holder, room, place, keep, weight in step.moves:  # pragma: no branch
                ways = finishing.get((state - place) & keep, 0) if state & room else 0
                taken = pool is not None and holder == pool.first
                if pool:
                    ways, weight = pool.digit(ways, owed - taken), 1
                if number < ways * weight:
                    state, number, owed = (state - place) & keep, number // weight, owed - taken
                    holders[step.card] = ASIDE if holder == self._aside else holder
                    break
                number -= ways * weight
        return holders

    def solutions(self, most: int) -> dict[tuple[str, ...], int]:
        """The likeliest solutions, each with its number of deals."""
        ranked = self._ranked_solutions
        expanded = ((cards, deals) for groups, deals in ranked for cards in product(*groups))
        return dict(islice(expanded, most))

    @property
    def solutions_left(self) -> int:
        """How many solutions have a deal, found without listing them."""
        return sum(prod(map(len, groups)) for groups, _ in self._ranked_solutions)

    def is_news(self, fact: Fact) -> bool:
        """False if the puzzle plainly holds this fact already, so that adding it would change
        nothing. It may be true of a fact that only a count shows to be old."""
        holder = fact.holder % (self._aside + 1)
        places = [self._places[card] for card in fact.cards]
        if fact.has:
            return [holder] not in places and fact not in self._facts
        return any(holder in holders for holders in places)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        return {step.card: [move.holder for move in step.moves] for step in self._steps}

    @cached_property
    def _facts(self) -> frozenset[Fact]:
        return frozenset(self.puzzle.facts)

    @cached_property
    def _ranked_solutions(self) -> list[tuple[tuple[list[str], ...], int]]:
        """Groups of alike solutions, the likeliest first, with the deals of any one of them."""
        kinds = [
            self.interchangeable(card for card in category if self.counts[card][ASIDE])
            for category in self.puzzle.categories
        ]
        counted = zip(product(*kinds), self._count_solutions(kinds), strict=True)
        return sorted((item for item in counted if item[1]), key=lambda item: -item[1])

    def interchangeable(self, cards: Iterable[str]) -> list[list[str]]:
        """Cards of one category, in groups that no fact tells apart."""
        moves = {step.card: tuple(step.moves) for step in self._steps}
        groups: dict[object, list[str]] = {}
        for card in cards:
            groups.setdefault(moves[card], []).append(card)
        return list(groups.values())

    def _count_solutions(self, kinds: list[list[list[str]]]) -> list[int]:
        # One more pass counts all solutions at once. Each has its own digit in a long integer,
        # and setting a card aside shifts the count towards the digits of that card.
        pool, everything = self._pool, self._finishing[0].get(self._start, 0)
        digit = length = (pool.digit_sum(everything) if pool else everything).bit_length() // 8 + 1
        shifts: dict[str, int] = {}
        for groups in reversed(kinds):
            shifts |= {group[0]: 8 * length * number for number, group in enumerate(groups)}
            length *= len(groups)
        # A pool's digits are whole rows of these.
        widest = max(map(len, self._finishing)) * (2 * pool.size + 1 if pool else 1)
        if length // digit > _MOST_DIGITS or length * widest > _MOST_BYTES:
            raise too_hard()
        layer = {self._start: 1}
        for step, finishing in zip(self._steps, self._finishing[1:], strict=True):
            after: _Layer = {}
            for holder, room, place, keep, weight in step.moves:
                shift = shifts.get(step.card) if holder == self._aside else 0
                if shift is None:
                    continue
                if pool and holder == pool.first:
                    shift, weight = 8 * length, 1
                for state, ways in layer.items():
                    if state & room and (target := (state - place) & keep) in finishing:
                        moved = ways * weight if weight != 1 else ways
                        moved = moved << shift if shift else moved
                        after[target] = after[target] + moved if target in after else moved
            layer = after
        row = layer.get(0, 0)
        if pool:
            row = pool._replace(bits=8 * length).digit(row, pool.size)
        digits = row.to_bytes(length, "little")
        return [int.from_bytes(digits[at : at + digit], "little") for at in range(0, length, digit)]


def _forward(layer: _Layer, step: Step) -> _Layer:
    after: _Layer = {}
    _, moves, slack, overdue, needs = step
    for holder, room, place, keep, weight in moves:
        own_needs = needs[holder]
        for state, ways in layer.items():
            if state & room:
                target = (state - place) & keep
                if target in after:
                    after[target] += ways * weight
                elif not (target + slack) & overdue and (target & room or not target & own_needs):
                    after[target] = ways * weight
    return after


def _back(layer: _Layer, step: Step, finishing: _Layer, counts: list[int]) -> _Layer:
    """The ways to finish from the states before a step. Fills in the counts of its card."""
    before: _Layer = {}
    for holder, room, place, keep, weight in step.moves:
        deals = 0
        for state, ways in layer.items():
            if state & room and (rest := finishing.get((state - place) & keep)):
                before[state] = before.get(state, 0) + rest * weight
                deals += ways * rest
        counts[holder] = deals * weight
    return before
