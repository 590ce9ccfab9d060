"""The bot that `notepad` and `expert` hand their seat to when the Judge is a storyteller."""

from collections.abc import Iterable, Sequence

from deduction_core import AnySetup, Chance, EngineEvent, Legal
from deduction_core.gamekit import Bot
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.bots.judge import rule
from deduction_core.games.cluelo.bots.notepad.cards import best_swap, bet
from deduction_core.games.cluelo.bots.notepad.storyteller.findings import Findings
from deduction_core.games.cluelo.state import View
from deduction_core.games.cluelo.terms import ENTRY_PRICE, HYPOTHESIS_PRICE, SOLUTION_PARTS, TOPICS

_RESERVE = 3
"""Tokens kept back from Hypotheses, for the Coups in which Witnesses are questioned."""


class StoryBot(Bot[View, do.AnyAction, ev.AnyEvent]):
    """It finds the culprit by Hypotheses, and then asks Witnesses for that paper, since only they
    can tell it words that are on no list. The culprit does the same in public, and keeps asking
    new Witnesses until one is the eyewitness."""

    def __init__(self, setup: AnySetup, seat: int) -> None:
        super().__init__(setup, seat)
        self._findings = Findings(seat)

    def observe(self, event: ev.AnyEvent | EngineEvent) -> None:
        self._findings.observe(event)

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        if view.secrets is not None:
            return rule(view, legal, chance)
        match view.table.phase:
            case "pick_character" | "write_paper":
                return chance.pick(legal.choices[0])
            case "join":
                return do.Join() if view.table.tokens[self.seat] > ENTRY_PRICE else do.Decline()
            case "swap":
                return best_swap(view, self.seat, legal)
            case "bet":
                return bet(view, self.seat, legal, chance)
            case _:
                return next(
                    (each for each in self._wanted(view, chance) if each in legal), legal[0]
                )

    def _wanted(self, view: View, chance: Chance) -> Iterable[do.AnyAction]:
        table, hand = view.table, view.hand
        others = [each for each in table.characters if each != table.characters[self.seat]]
        known = self._known(others)
        lists = zip(SOLUTION_PARTS, (others, *table.options.scenario.index.lists), strict=True)
        guess = [known.get(part) or chance.pick(self._open(part, items)) for part, items in lists]
        suspect, _, weapon, room = guess
        missing = [topic for topic in TOPICS if topic not in known]
        match table.phase:
            case "turn":
                if hand.scapegoat is not None:
                    yield do.Accuse(hand.scapegoat, *hand.paper)
                if not missing and "suspect" in known and not hand.guilty:
                    yield do.Accuse(*guess)
                if (
                    "suspect" not in known
                    and table.tokens[self.seat] >= HYPOTHESIS_PRICE + _RESERVE
                ):
                    yield do.Hypothesise(suspect, weapon, room)
                yield do.StartCoup("interrogation")
            case "search":
                yield do.Search(hand.paper[-1] if hand.guilty else room)
            case "inspection":
                yield do.Inspect(weapon)
            case "interrogation":
                witness = chance.pick(self._worth_asking(view))
                yield do.Ask(witness, suspect, missing[0] if missing else chance.pick(TOPICS))
            case "share":
                # Whoever is out or guilty gains nothing by the colours.
                yield from map(do.Share, (*table.out, table.characters.index(suspect)))
            case "depose" if not hand.guilty:
                yield do.Depose(*guess)

    def _known(self, others: Sequence[str]) -> dict[str, str]:
        """The parts of the solution that it believes it has."""
        findings = self._findings
        known = dict(findings.red)
        if len(left := self._open("suspect", others)) == 1:
            known["suspect"] = left[0]
        for topic in TOPICS if "suspect" in known else ():
            if said := findings.said_of(known["suspect"], topic):
                known.setdefault(topic, said)
        return known

    def _open(self, part: str, items: Sequence[str]) -> Sequence[str]:
        return [item for item in items if item not in self._findings.black[part]] or items

    def _worth_asking(self, view: View) -> Sequence[str]:
        findings, witnesses = self._findings, view.table.witnesses
        honest = [each for each in witnesses if findings.honest.get(each)]
        untried = [each for each in witnesses if each not in findings.honest]
        if not view.hand.guilty:
            return honest or untried or witnesses
        unasked = [each for each in honest + untried if each not in findings.questioned]
        accusers = findings.pointed_at(view.table.characters[self.seat])
        return [each for each in unasked if each in accusers] or unasked or witnesses
