"""The deals that fit the hard facts, each weighed by how well it explains the others' play."""

from collections.abc import Sequence

import attrs

from deduction_core.gamekit import Deals, Fact, Puzzle
from deduction_core.games.cluedo.bots.expert.habits import AIMLESS
from deduction_core.games.cluedo.bots.expert.memory import Memory
from deduction_core.games.cluedo.bots.expert.rivals import Reading, read

MOST_MOVES = 200_000
"""The work allowed for one count. It keeps moves quick, and the standard deck needs far less."""

_PASSED_OVER = 0.47
"""The likelihood that a player shows us one card although they hold a certain other that fits."""

_DOUBT = 0.02
"""Added to each likelihood, since no player quite follows a habit."""

_TOO_AIMLESS = 0.2
"""A player who is this likely to ask aimlessly may well overlook a solution too."""

_HEAVIEST = 1000
"""Weights are whole numbers from 1 to this, so no weight rules a deal out."""


@attrs.frozen
class Belief:
    """Weighed deals, and the reading of each other seat that they rest on."""

    deals: Deals
    readings: dict[int, Reading]


def believe(facts: Deals, memory: Memory, others: Sequence[int]) -> Belief:
    """Weigh the deals that fit the facts. Raises `LimitExceeded` if that takes too long."""
    odds = {card: [count / facts.total for count in row] for card, row in facts.counts.items()}
    readings = read(memory, others, odds)
    likelihoods = {card: [1.0] * len(row) for card, row in odds.items()}
    for reading in readings.values():
        for card, row in reading.likelihoods.items():
            likelihoods[card] = [
                a * (b + _DOUBT) for a, b in zip(likelihoods[card], row, strict=True)
            ]
    for card, seat in dict.fromkeys(memory.passed_over):
        likelihoods[card][seat] *= _PASSED_OVER
    weights = {card: _whole(row) for card, row in likelihoods.items()}
    assumptions = [
        fact for fact in memory.assumptions if readings[fact.holder].habits[AIMLESS] < _TOO_AIMLESS
    ]
    return Belief(_assuming(attrs.evolve(facts.puzzle, weights=weights), assumptions), readings)


def _whole(likelihoods: Sequence[float]) -> list[int]:
    most = max(likelihoods)
    return [max(1, round(_HEAVIEST * likelihood / most)) for likelihood in likelihoods]


def _assuming(puzzle: Puzzle, assumptions: Sequence[Fact]) -> Deals:
    """The deals that also fit the assumptions, unless the facts have proved those wrong."""
    deals = Deals(attrs.evolve(puzzle, facts=(*puzzle.facts, *assumptions)), MOST_MOVES)
    return deals if deals.total else Deals(puzzle, MOST_MOVES)
