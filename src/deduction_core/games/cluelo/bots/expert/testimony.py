"""Weighs the readings of the testimony. A reading sorts the Witnesses into honest and liars."""

from math import fsum
from typing import TypeAlias

from attrs import frozen

from deduction_core.games.cluelo.bots.expert.tells import Tells
from deduction_core.games.cluelo.deduction.evidence import Evidence
from deduction_core.games.cluelo.options import Options
from deduction_core.games.cluelo.terms import TOPICS

Odds: TypeAlias = dict[str, float]
Papers: TypeAlias = dict[tuple[str, str], Odds]
"""By Suspect and topic, the odds of what the paper says."""

_MOST_READINGS = 32
_UNTHINKABLE = 1e-9
"""The weight left to what cannot be. It is not 0, since the only reading that fits may have been
dropped as unlikely, and some reading must remain."""
_MOST_POINTINGS = 8
"""More pointings than these add no certainty, and would in the end overflow a float."""


@frozen
class Reading:
    weight: float
    papers: Papers
    believed: tuple[str, ...] = ()
    """The honest ones among those who have testified."""


class Testimony:
    """All that the Witnesses have said so far, as one seat judges it."""

    def __init__(self, evidence: Evidence, tells: Tells, seat: int, options: Options) -> None:
        self.honesty = min(max(1 - options.liar_percent / 100, _UNTHINKABLE), 1 - _UNTHINKABLE)
        """The chance that an ordinary Witness is honest."""
        self._evidence, self._tells = evidence, tells
        self._rivals = [actor for each, actor in enumerate(tells.actors) if each != seat]
        lists = zip(TOPICS, options.scenario.index.lists, strict=True)
        self._lies: dict[str, int] = {topic: len(items) - 1 for topic, items in lists}

    def readings(self, culprit: str, papers: Papers) -> list[Reading]:
        """The likeliest readings if this is the culprit, starting from these odds."""
        readings = [Reading(1.0, papers)]
        for witness, answers in self._evidence.testimony.items():
            if answers:
                readings = [
                    self._heard(reading, witness, prior, honest=honest)
                    for honest, prior in self._priors(culprit, witness).items()
                    for reading in readings
                ]
                readings.sort(key=lambda reading: -reading.weight)
                del readings[_MOST_READINGS:]
        return readings

    def sighting(self, culprit: str, reading: Reading) -> Odds:
        """For each Witness who is no liar in this reading, how well they fit as the eyewitness,
        who is honest for certain and does not point at random."""
        evidence, tells = self._evidence, self._tells
        fits = {witness: 1.0 for witness, answers in evidence.testimony.items() if not answers}
        for witness in reading.believed:
            luck = len(tells.actors) ** min(tells.pointings[witness], _MOST_POINTINGS)
            fitting = evidence.may_have_seen(witness, culprit)
            fits[witness] = luck / self.honesty if fitting else _UNTHINKABLE
        return fits

    def _priors(self, culprit: str, witness: str) -> dict[bool, float]:
        """The weights of being honest and of being a liar, before the answers are compared."""
        priors = {True: self.honesty, False: 1 - self.honesty}
        if (seen := self._evidence.honest.get(witness)) is not None:
            return {seen: priors[seen]}
        for rival in self._rivals:
            if rival.suspect != culprit:
                priors[True] *= rival.heard.get(witness, 1.0)
        return priors

    def _heard(self, reading: Reading, witness: str, prior: float, *, honest: bool) -> Reading:
        """The reading once this Witness's answers are taken to be all true, or all false."""
        weight, papers = reading.weight * prior, dict(reading.papers)
        for (suspect, topic), answer in self._evidence.testimony[witness].items():
            fitting = {
                item: chance if (item == answer) == honest else chance * _UNTHINKABLE
                for item, chance in papers[suspect, topic].items()
            }
            total = fsum(fitting.values())
            weight *= total if honest else total / self._lies[topic]
            papers[suspect, topic] = {item: chance / total for item, chance in fitting.items()}
        return Reading(weight, papers, (*reading.believed, witness) if honest else reading.believed)
