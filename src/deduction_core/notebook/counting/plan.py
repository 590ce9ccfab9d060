"""Turns a puzzle into steps that place one card each.

Between two steps, all that matters of the cards placed so far is how many places each holder has
free, and which of its needs ("at least one of these") are unmet. That is the state. It is one
integer, with a bit for each need and a small counter for each quota of places, so that a move is
a subtraction and a mask. A deal fits if it leads from `Plan.start` to 0.

Sets of cards are integers too, with a bit for each card.
"""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from deduction_core.data.errors import LimitExceeded
from deduction_core.notebook.counting.facts import Puzzle
from deduction_core.notebook.counting.pooling import Pool, choose_pool

_MOST_NEEDS = 200
_WIDE = 16
"""A need with more cards than this, such as a wrong accusation, is soon met in any order."""


class Move(NamedTuple):
    """Giving a card to a holder leads from a state with `room` to `(state - place) & keep`."""

    holder: int
    room: int
    place: int
    keep: int
    weight: int


class Step(NamedTuple):
    """The moves of one card. A state after it is a dead end if `(state + slack) & overdue`."""

    card: str
    moves: list[Move]
    slack: int
    overdue: int
    needs: list[int]
    """By holder, the bits that must be clear once its hand is full."""


class Plan(NamedTuple):
    start: int
    steps: list[Step]
    pool: Pool | None


class _Quota(NamedTuple):
    """A holder has exactly `size` of these cards: a hand, or one category of the solution."""

    holder: int
    cards: int
    size: int


class _Need(NamedTuple):
    holder: int
    cards: int


def too_hard() -> LimitExceeded:
    return LimitExceeded(
        "this position is too large to count exactly; it takes fewer players or cards, "
        "or more cards whose place is known (see docs/notebook.md)"
    )


def plan(puzzle: Puzzle) -> Plan:
    cards, aside = puzzle.cards, len(puzzle.hand_sizes)
    bit = {card: 1 << number for number, card in enumerate(cards)}
    everything = (1 << len(cards)) - 1
    quotas = [_Quota(seat, everything, size) for seat, size in enumerate(puzzle.hand_sizes)]
    quotas += [_Quota(aside, sum(map(bit.__getitem__, group)), 1) for group in puzzle.categories]
    possible, needs = [everything] * (aside + 1), []
    for fact in puzzle.facts:
        named = sum(set(map(bit.__getitem__, fact.cards)))
        if fact.has:
            needs.append(_Need(fact.holder % (aside + 1), named))
        else:
            possible[fact.holder] &= ~named
    needs = _narrow(possible, quotas, needs)
    quotas = [_Quota(holder, group & possible[holder], size) for holder, group, size in quotas]
    settled = _settled(possible)
    pool = choose_pool(puzzle, [q.size - (q.cards & settled).bit_count() for q in quotas[:aside]])
    return _encode(puzzle, _order(everything, possible, needs), quotas, needs, pool)


def _narrow(possible: list[int], quotas: list[_Quota], needs: list[_Need]) -> list[_Need]:
    """Cross off in `possible` what plainly cannot be, and return the needs that still say
    something. The count would be the same without this, only slower."""

    def settle(owner: int, cards: int) -> None:
        for holder in range(len(possible)):
            if holder != owner:
                possible[holder] &= ~cards

    before = None
    while possible != before:
        before, settled = possible.copy(), _settled(possible)
        for holder, cards, size in quotas:
            fitting = cards & possible[holder]
            if (fitting & settled).bit_count() == size:
                possible[holder] &= ~cards | settled
            elif fitting.bit_count() == size:
                settle(holder, fitting)
        unmet = []
        for holder, cards in needs:
            fitting = cards & possible[holder]
            if not fitting & settled:
                unmet.append(_Need(holder, fitting))
                if fitting.bit_count() == 1:
                    settle(holder, fitting)
        needs = unmet
    strongest: list[_Need] = []
    for need in sorted(dict.fromkeys(needs), key=lambda need: need.cards.bit_count()):
        if all(holder != need.holder or cards & ~need.cards for holder, cards in strongest):
            strongest.append(need)
        if len(strongest) > _MOST_NEEDS:
            raise too_hard()
    return strongest


def _settled(possible: list[int]) -> int:
    """The cards that only one holder can have."""
    once = twice = 0
    for cards in possible:
        twice |= once & cards
        once |= cards
    return once & ~twice


def _order(everything: int, possible: list[int], needs: list[_Need]) -> list[int]:
    """Each need that is begun and not finished can double the states, so finish them early."""
    settled = _settled(possible)
    order, left = list(_bits(settled)), everything & ~settled
    wanted = [need.cards for need in needs if need.cards.bit_count() <= _WIDE]
    while wanted := [cards for cards in wanted if cards & left]:
        urgency: dict[int, float] = {}
        for cards in wanted:
            missing = cards & left
            share = (1 if missing == cards else 4) / missing.bit_count()
            for card in _bits(missing):
                urgency[card] = urgency.get(card, 0) + share
        order.append(max(urgency, key=urgency.__getitem__))
        left ^= order[-1]
    return [*order, *_bits(left)]


def _encode(
    puzzle: Puzzle, order: list[int], quotas: list[_Quota], needs: list[_Need], pool: Pool | None
) -> Plan:
    # Above each counter is a guard bit. Adding the slack carries into it just when more places
    # are free than cards are left to fill them.
    start, slack, guards = (1 << len(needs)) - 1, 0, 0
    place, counters = 1 << len(needs), []
    for holder, cards, size in quotas:
        if pool and holder == pool.first:
            continue
        sharing = [(holder, cards)]
        if pool and holder == pool.second:
            sharing.append((pool.first, quotas[pool.first].cards))
            cards, size = cards | quotas[pool.first].cards, size + pool.size
        span = 1 << max(size, cards.bit_count()).bit_length()
        for owner, fitting in sharing:
            counters.append((owner, fitting, (span - 1) * place, place))
        start += size * place
        slack += (span - 1 - cards.bit_count()) * place
        guards += span * place
        place *= 2 * span
    # The order of a card's moves decides how the deals are numbered.
    counters.sort(key=itemgetter(0))
    # The solution has a quota for each category, so filling one of them settles nothing.
    by_holder = [
        sum(1 << number for number, need in enumerate(needs) if need.holder == seat)
        for seat in range(len(puzzle.hand_sizes))
    ] + [0]
    if pool:
        by_holder[pool.first] = by_holder[pool.second] = (
            by_holder[pool.first] | by_holder[pool.second]
        )
    names, steps, placed, overdue = puzzle.cards, [], 0, guards
    for card in order:
        placed |= card
        met: dict[int, int] = {}
        for number, need in enumerate(needs):
            if need.cards & card:
                met[need.holder] = met.get(need.holder, 0) | 1 << number
            if not need.cards & ~placed:
                overdue |= 1 << number
        name, moves, places = names[card.bit_length() - 1], [], 0
        weights = puzzle.weights.get(name)
        for holder, fitting, room, place in counters:
            if fitting & card:
                weight = weights[holder] if weights else 1
                if pool and holder == pool.first:
                    weight <<= pool.bits
                moves.append(Move(holder, room, place, ~met.get(holder, 0), weight))
                places |= place
        slack += places
        steps.append(Step(name, moves, slack, overdue, by_holder))
    return Plan(start, steps, pool)


def _bits(cards: int) -> Iterator[int]:
    while cards:
        yield cards & -cards
        cards &= cards - 1
