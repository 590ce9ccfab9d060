"""The ways of asking that the expert can tell apart.

A player is taken to name each card of a category with a chance in proportion to its appeal. The
appeal depends on what the card is to that player, and on what the table has heard about it.
"""

from math import prod

from attrs import frozen

from deduction_core.games.cluedo.bots.expert.memory import Naming, Record

_OWN_IN_AN_ACCUSATION = 0.02
MOST_ROUNDS = 12
"""Habits change no further after this round."""


@frozen(kw_only=True)
class Habit:
    """Appeals are relative to a card that the player has not placed and nobody has spoken of."""

    prior: float
    """The share of players who are expected to have this habit."""
    bluffing: float
    """The odds that they name a card of their own rather than one they have not placed."""
    bluffing_fades: float = 0
    """How quickly those odds fall as the rounds go by."""
    seen: float
    """The appeal of a card that they have seen in another hand."""
    insight: float = 0
    """The appeal that the solution gains each round, from what they deduce and we do not follow."""
    per_pass: float = 1
    named_by_others: float = 1
    named_before: float = 1
    """These three multiply the appeal of an unplaced card, according to its record."""
    travels: float = 1
    """How likely they are to spend a turn on travelling, relative to the other habits."""
    pace: float
    """How readily they turn a likely solution into a win, relative to the other habits."""

    def appeal(self, record: Record) -> float:
        """Of a card that the player has not placed."""
        return (
            prod([self.per_pass] * record.passes)
            * (self.named_by_others if record.named_by_others else 1)
            * (self.named_before if record.named_before else 1)
        )

    def solution_factor(self, naming: Naming) -> float:
        """How many times greater that appeal is if the card is in the solution."""
        return 1 + self.insight * min(naming.round, MOST_ROUNDS)

    def chance_to_bluff(self, naming: Naming) -> float:
        if naming.accusing:
            return _OWN_IN_AN_ACCUSATION
        earlier = min(naming.round, MOST_ROUNDS) - 1
        odds = self.bluffing / (1 + self.bluffing_fades * earlier * earlier)
        return odds / (1 + odds)


NOTE_TAKER = Habit(
    prior=0.25, bluffing=0.005, seen=0.015, insight=0.025, per_pass=1.3, named_before=1.1, pace=0.21
)
BLUFFER = Habit(
    prior=0.2,
    bluffing=0.5,
    seen=0.025,
    insight=0.05,
    per_pass=1.7,
    named_by_others=1.5,
    named_before=1.6,
    pace=0.21,
)
CALCULATOR = Habit(
    prior=0.25,
    bluffing=2.8,
    bluffing_fades=1.8,
    seen=0.025,
    insight=0.11,
    per_pass=3.7,
    named_by_others=1.2,
    travels=0.05,
    pace=2,
)
FOLLOWER = Habit(
    prior=0.25,
    bluffing=1.7,
    bluffing_fades=1.5,
    seen=0.035,
    insight=0.14,
    per_pass=3.8,
    named_by_others=7,
    named_before=0.7,
    travels=0.05,
    pace=2,
)
AIMLESS = Habit(prior=0.05, bluffing=0.35, seen=1, pace=0.15)

HABITS = NOTE_TAKER, BLUFFER, CALCULATOR, FOLLOWER, AIMLESS
"""The figures were fitted to games of the built-in bots and of those in the benchmarks."""
