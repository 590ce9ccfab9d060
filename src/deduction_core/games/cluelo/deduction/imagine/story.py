"""Draws the secrets of the story, evenly from the deals that fit one seat's events.

The solution is drawn by the notebook's counts. Then come, by the number of deals that each leaves,
the Witnesses who have told the truth, and last the eyewitness, the scapegoat and the other papers.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, product
from math import prod
from typing import TypeAlias, TypeVar

from attrs import frozen

from deduction_core import BadLog, Chance, EngineEvent
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.deduction.evidence import Evidence
from deduction_core.games.cluelo.options import Options
from deduction_core.games.cluelo.terms import TOPICS, Paper

T = TypeVar("T")
Told: TypeAlias = ev.AnyEvent | EngineEvent

_TELLING = (ev.Questioned, ev.Testified, ev.AccusationFiled, ev.Accused)
"""The events that tell something about the eyewitness or the scapegoat."""


@frozen
class Story:
    """All that the Judge knows, or will know once the set-up is over."""

    culprit: int
    papers: tuple[Paper, ...]
    eyewitness: str
    liars: tuple[str, ...]
    scapegoat: str


def draw_story(events: Sequence[Told], options: Options, chance: Chance) -> Story:
    """The events must include every Actor's choice of a character."""
    evidence = Evidence(options)
    for event in events:
        evidence.observe(event)
    case = _Case(events, evidence, options)
    if ev.LotsDrawn() in events:
        culprit, *paper = _draw(evidence.solutions(), chance)
        case.papers[culprit] = tuple(paper)
    else:
        culprit = chance.pick(evidence.suspects)
    casts = list(case.casts(culprit))
    weights = {
        believed: prod(map(len, case.entries(believed))) * len(case.allowed(casts, believed))
        for believed in case.readings()
    }
    believed = _draw(weights, chance)
    eyewitness, scapegoat = chance.pick(case.allowed(casts, believed))
    entries = map(chance.pick, case.entries(believed))
    papers = tuple(tuple(next(entries) for _ in TOPICS) for _ in evidence.suspects)
    liars = case.draw_liars(eyewitness, believed, chance)
    return Story(evidence.suspects.index(culprit), papers, eyewitness, liars, scapegoat)


class _Case:
    """What a seat's events settle about the story, apart from the solution."""

    def __init__(self, events: Sequence[Told], evidence: Evidence, options: Options) -> None:
        self.papers: dict[str, Paper] = {}
        self._evidence, self._options = evidence, options
        self._honest = dict(evidence.honest)
        self._witnesses = [
            each for each in options.scenario.index.characters if each not in evidence.suspects
        ]
        self._spoken = {witness: said for witness, said in evidence.testimony.items() if said}
        self._eyewitnesses, self._scapegoats = self._witnesses, evidence.suspects
        self._telling = [event for event in events if isinstance(event, _TELLING)]
        self._guilty = self._has_threatened = False
        for event in events:
            self._note(event)

    def _note(self, event: Told) -> None:
        match event:
            case ev.WitnessesCast(eyewitness, liars):
                self._eyewitnesses = [eyewitness]
                self._honest = {witness: witness not in liars for witness in self._witnesses}
            case ev.PaperWritten(seat, paper):
                self.papers[self._evidence.suspects[seat]] = paper
            case ev.RoleDealt():
                self._guilty = event.guilty
            case ev.ScapegoatChosen():
                self._scapegoats = [event.suspect]
            case ev.WitnessThreatened():
                self._has_threatened = True
                self._eyewitnesses, self._scapegoats = [event.witness], [event.scapegoat]
            case ev.GameEnded():
                self._eyewitnesses, self._scapegoats = [event.eyewitness], [event.scapegoat]
                self.papers = dict(zip(self._evidence.suspects, event.papers, strict=True))

    def casts(self, culprit: str) -> Iterator[tuple[str, str]]:
        """The pairs of an eyewitness and a scapegoat that fit with this culprit."""
        for eyewitness, scapegoat in product(self._eyewitnesses, self._scapegoats):
            if scapegoat != culprit and self._fits(culprit, eyewitness, scapegoat):
                yield eyewitness, scapegoat

    def _fits(self, culprit: str, eyewitness: str, scapegoat: str) -> bool:
        threatened, asker, accused = False, "", ""
        for event in self._telling:
            match event:
                case ev.Questioned():
                    asker = self._evidence.suspects[event.seat]
                case ev.Testified() if event.witness == eyewitness:
                    if event.points_at != (scapegoat if threatened else culprit):
                        return False
                    threatened |= asker == culprit
                case ev.AccusationFiled():
                    accused = event.solution[0]
                case ev.Accused():
                    if threatened and accused == scapegoat and event.outcome == "wrong":
                        return False
                    accused = ""
        return not self._guilty or threatened == self._has_threatened

    def readings(self) -> Iterator[tuple[str, ...]]:
        """Each set of those who have testified that may be the honest ones, by their colours."""
        usual = (True, False) if self._options.liar_percent else (True,)
        kinds = [(self._honest[each],) if each in self._honest else usual for each in self._spoken]
        for honest in product(*kinds):
            yield tuple(each for each, is_so in zip(self._spoken, honest, strict=True) if is_so)

    def entries(self, believed: tuple[str, ...]) -> list[Sequence[str]]:
        """What each Suspect's paper may say on each topic, if just these Witnesses were honest."""
        entries: dict[tuple[str, str], Sequence[str]] = {}
        for suspect in self._evidence.suspects:
            written = [(item,) for item in self.papers.get(suspect, ())]
            lists = written or self._options.scenario.index.lists
            for topic, items in zip(TOPICS, lists, strict=True):
                entries[suspect, topic] = items
        for witness, answers in self._spoken.items():
            honest = witness in believed
            for asked, answer in answers.items():
                entries[asked] = [item for item in entries[asked] if (item == answer) == honest]
        return list(entries.values())

    def allowed(
        self, casts: list[tuple[str, str]], believed: tuple[str, ...]
    ) -> list[tuple[str, str]]:
        """Those of the casts whose eyewitness is no liar, nor one honest Witness too many."""
        all_others_lie = self._options.liar_percent == 100
        return [
            (eyewitness, scapegoat)
            for eyewitness, scapegoat in casts
            if eyewitness in believed or eyewitness not in self._spoken
            if not all_others_lie or set(believed) <= {eyewitness}
        ]

    def draw_liars(
        self, eyewitness: str, believed: tuple[str, ...], chance: Chance
    ) -> tuple[str, ...]:
        """Whoever has not testified yet lies as often as the options say."""
        known = self._honest | {witness: witness in believed for witness in self._spoken}
        known[eyewitness] = True
        return tuple(
            witness
            for witness in self._witnesses
            if not known.get(witness, chance.below(100) >= self._options.liar_percent)
        )


def _draw(weights: Mapping[T, int], chance: Chance) -> T:
    totals = list(accumulate(weights.values(), initial=0))
    if not totals[-1]:
        raise BadLog("no deal fits the events of this log")
    return list(weights)[bisect_right(totals, chance.below(totals[-1])) - 1]
