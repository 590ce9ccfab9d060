"""Reads another player: their habits, what their questions give away, and how close they are.

The model is that a player names each card of a category with a chance in proportion to its appeal,
and that the appeal depends on what the card is to them: their own, one they have seen elsewhere,
one they have not placed, or the solution's. Each card is followed on its own through the player's
story, as a hidden Markov model. This is done once for each of a few habits, and the habits are
then weighed by how well they predicted the story.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum, prod

from attrs import frozen

from deduction_core.gamekit import ASIDE
from deduction_core.games.cluedo.bots.expert.memory import Glimpse, Naming

Odds = Mapping[str, Sequence[float]]
"""By card and holder."""


@frozen
class Habit:
    """A way to ask. Appeals are relative to a dealt card that the player has not placed."""

    prior: float
    own: float
    seen: float
    solution: float
    """Above 1 for a player who deduces more than the cards that they were shown."""
    per_pass: float
    """The appeal that an unplaced card gains with each player who has passed on it."""
    travels: float
    """How likely such a player is to spend a turn on travelling, relative to the others."""
    pace: float
    """How many unplaced cards such a player can be rid of in one turn, by luck or by a guess."""


HABITS = (
    Habit(prior=0.3, own=0.02, seen=0.02, solution=1.1, per_pass=0.1, travels=1, pace=2),
    Habit(prior=0.45, own=0.6, seen=0.05, solution=1.8, per_pass=1, travels=0.05, pace=4),
    Habit(prior=0.2, own=1.5, seen=0.05, solution=1.1, per_pass=0.1, travels=1, pace=2),
    Habit(prior=0.05, own=1, seen=1, solution=1, per_pass=0, travels=1, pace=1),
)
"""A note-taker, a calculating player, a bluffer, and one whose questions mean nothing."""

_IN_AN_ACCUSATION = 0.02
"""The appeal of a card that the accuser knows to be dealt."""

_MOST_NAMINGS = 36
"""Only the latest are read, so that a move late in a long game takes no longer."""


@frozen
class Reading:
    """What one player's story suggests."""

    likelihoods: Odds
    """How well each place of each card explains the story. Only ratios within a card count."""
    habits: tuple[float, ...]
    """The chance of each of `HABITS`."""
    unplaced: float
    danger: float
    """The chance that the player wins on their next turn."""


def read(seat: int, story: Sequence[Naming | Glimpse], travels: int, odds: Odds) -> Reading:
    """Read a player, given the odds that follow from the hard facts alone."""
    story = _recent(story)
    models = [_Model(seat, habit, odds) for habit in HABITS]
    fits = [
        model.habit.prior * prod([model.habit.travels] * min(travels, 3)) * model.follow(story)
        for model in models
    ]
    shares = tuple(fit / fsum(fits) for fit in fits)
    likelihoods = {}
    for card, before in odds.items():
        by_holder = zip(*(model.cards[card].odds() for model in models), strict=True)
        likelihoods[card] = [
            _mean(after, shares) / prior if prior else 0
            for prior, after in zip(before, by_holder, strict=True)
        ]
    unplaced = _mean((model.unplaced() for model in models), shares)
    return Reading(
        likelihoods, shares, unplaced, _mean((model.danger() for model in models), shares)
    )


def _recent(story: Sequence[Naming | Glimpse]) -> list[Naming | Glimpse]:
    namings = [at for at, entry in enumerate(story) if isinstance(entry, Naming)]
    first = min(namings[-_MOST_NAMINGS:], default=0)
    return [entry for at, entry in enumerate(story) if at >= first or isinstance(entry, Glimpse)]


def _mean(values: Iterable[float], shares: Sequence[float]) -> float:
    return fsum([value * share for value, share in zip(values, shares, strict=True)])


class _Card:
    """The chances of where one card lies, and of whether the player has seen it there."""

    __slots__ = ("_seat", "own", "seen", "solution", "unseen")

    def __init__(self, seat: int, odds: Sequence[float]) -> None:
        self._seat = seat
        self.own, self.solution = odds[seat], odds[ASIDE]
        self.unseen = list(odds[:ASIDE])
        self.unseen[seat] = 0
        self.seen = [0.0] * len(self.unseen)

    def glimpse(self, holder: int, chance: float) -> None:
        self.seen[holder] += self.unseen[holder] * chance
        self.unseen[holder] *= 1 - chance

    def states(self) -> tuple[float, float, float, float]:
        """The chances that it is the player's own, seen, unseen, or in the solution."""
        return self.own, fsum(self.seen), fsum(self.unseen), self.solution

    def update(self, likelihoods: Sequence[float], states: Sequence[float]) -> None:
        """Bayes' rule, from one likelihood for each of the `states`."""
        total = _mean(likelihoods, states)
        own, seen, unseen, solution = likelihoods
        self.own *= own / total
        self.seen = [chance * seen / total for chance in self.seen]
        self.unseen = [chance * unseen / total for chance in self.unseen]
        self.solution *= solution / total

    def odds(self) -> list[float]:
        odds = [seen + unseen for seen, unseen in zip(self.seen, self.unseen, strict=True)]
        odds[self._seat] = self.own
        return [*odds, self.solution]


class _Model:
    """One player, supposing that they have one habit."""

    def __init__(self, seat: int, habit: Habit, odds: Odds) -> None:
        self.habit = habit
        self.cards = {card: _Card(seat, row) for card, row in odds.items()}

    def follow(self, story: Iterable[Naming | Glimpse]) -> float:
        """Take in the story, and return the chance that the player would have named these cards."""
        fit = 1.0
        for entry in story:
            if isinstance(entry, Naming):
                fit *= self._name(entry)
            else:
                for card in entry.cards:
                    self.cards[card].glimpse(entry.holder, entry.chance)
        return fit

    def unplaced(self) -> float:
        return fsum(fsum(card.unseen) for card in self.cards.values())

    def danger(self) -> float:
        turns = self.unplaced() / self.habit.pace
        return 0.7 / (1 + turns * turns * turns)

    def _name(self, naming: Naming) -> float:
        cards = [self.cards[card] for card in naming.category]
        states = [card.states() for card in cards]
        appeals = [self._appeals(card, naming) for card in naming.category]
        expected = list(map(_mean, appeals, states))
        total, named = fsum(expected), naming.category.index(naming.card)
        if len(cards) > 1:
            for at, card in enumerate(cards):
                rest = total - expected[at]
                likelihoods = [(a if at == named else rest) / (a + rest) for a in appeals[at]]
                card.update(likelihoods, states[at])
        return expected[named] / total

    def _appeals(self, card: str, naming: Naming) -> tuple[float, float, float, float]:
        """One for each of a card's states."""
        habit = self.habit
        unplaced = 1 + habit.per_pass * naming.passes[card]
        if naming.accusing and habit.seen < 1:
            return _IN_AN_ACCUSATION, _IN_AN_ACCUSATION, unplaced, unplaced * habit.solution
        return habit.own, habit.seen, unplaced, unplaced * habit.solution
