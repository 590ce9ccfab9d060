"""Readers that name the culprit from the public moves of the first two rounds.

Each Actor's moves, and the moves aimed at them, are counted as features. One kind of reader takes
whoever has the most or the least of one feature. The other weighs all features, by a logistic
regression over the Actors of a game.
"""

from collections import Counter
from collections.abc import Iterator
from math import exp

import attrs

from benchmarks.cluelo.table import ACTORS, culprit_of
from deduction_core import Match
from deduction_core.games.cluelo import events as ev

ROUNDS = 2
_PASSES, _STEP = 30, 0.02


@attrs.frozen
class Opening:
    features: list[Counter]
    """By seat."""
    culprit: int


def opening(match: Match) -> Opening:
    features = [Counter() for _ in range(ACTORS)]
    for seat, feature in _features(match):
        features[seat][feature] += 1
    return Opening(features, culprit_of(match))


def _features(match: Match) -> Iterator[tuple[int, str]]:
    seat_of = match.view(None).table.characters.index
    number, turns, made = 0, 0, []
    for event in match.events(None):
        match event:
            case ev.TurnBegan(seat, number):
                if number > ROUNDS:
                    return
                yield seat, f"has turn {(turns := turns + 1)}"
            case ev.CommissionerArrived() | ev.GameEnded():
                return
            case ev.HypothesisMade():
                yield from _hypothesis_features(event, made, seat_of, number)
                made.append(event)
            case ev.HypothesisShared(seat, to):
                whom = "the one named" if to == seat_of(made[-1].suspect) else "another"
                yield seat, f"shares with {whom} in round {number}"
                yield to, f"is shared with as {whom} in round {number}"
                yield to, "is shared with"
            case ev.CoupStarted():
                yield event.seat, f"starts a Coup for {event.inquiry} in round {number}"
            case ev.Questioned():
                yield seat_of(event.suspect), "is asked about"
            case ev.Testified():
                yield seat_of(event.points_at), "is pointed at"
        if number and hasattr(event, "seat"):
            yield event.seat, f"{event.type} in round {number}"


def _hypothesis_features(event, earlier, seat_of, number) -> Iterator[tuple[int, str]]:
    named, own = seat_of(event.suspect), [each for each in earlier if each.seat == event.seat]
    yield named, "is named"
    yield named, f"is named in round {number}"
    for first in own:
        kept = first.suspect == event.suspect
        yield seat_of(first.suspect), "is named again" if kept else "is named, then dropped"
    for other in earlier:
        if seat_of(other.suspect) == event.seat and other.seat == named:
            yield event.seat, "names who named them"
        for part in ("suspect", "weapon", "room"):
            if getattr(other, part) == getattr(event, part):
                whose = "their own" if other in own else "another's"
                yield event.seat, f"repeats {whose} {part} in round {number}"


@attrs.frozen
class Reader:
    weights: dict[str, float]

    def scores(self, game: Opening) -> list[float]:
        return [
            sum(self.weights.get(feature, 0) * count for feature, count in features.items())
            for features in game.features
        ]

    def is_right(self, game: Opening) -> bool:
        """Of Actors who tie it names the first. That is fair, since a lot picks the culprit."""
        scores = self.scores(game)
        return scores.index(max(scores)) == game.culprit


def best_rule(games: list[Opening]) -> Reader:
    """The reader of a single feature that does best in these games."""
    names = sorted({name for game in games for features in game.features for name in features})
    readers = [Reader({name: sign}) for name in names for sign in (1, -1)]
    return max(readers, key=lambda reader: sum(map(reader.is_right, games)))


def regression(games: list[Opening]) -> Reader:
    """A reader of all features, fitted by stochastic gradient descent."""
    reader = Reader(Counter())
    for done in range(_PASSES):
        step = _STEP * (1 - done / _PASSES)
        for game in games:
            odds = list(map(exp, reader.scores(game)))
            for seat, features in enumerate(game.features):
                error = (seat == game.culprit) - odds[seat] / sum(odds)
                for feature, count in features.items():
                    reader.weights[feature] += step * error * count
    return reader
