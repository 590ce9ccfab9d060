"""The hard facts in a seat's events, and the deals that fit them."""

from typing import Any

from deduction_core import BadLog, EngineEvent, SeatLog
from deduction_core.gamekit import (
    ASIDE,
    Deals,
    Fact,
    Puzzle,
    handed_over,
    has_all,
    has_none,
    has_one,
    not_the_solution,
)
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deck import DeckIndex
from deduction_core.games.cluedo.state import PublicState, View

CluedoLog = SeatLog[View, Any, ev.AnyEvent]


class Evidence:
    """Gathers the facts from one seat's events, or a spectator's."""

    def __init__(self, index: DeckIndex) -> None:
        self._index = index
        self._asked_for: tuple[str, ...] = ()
        self._just_one = False
        self.facts: list[Fact] = []

    def note(self, event: ev.AnyEvent | EngineEvent) -> None:
        match event:
            case ev.Suggested() | ev.LeadFollowed():
                self._asked_for = self._index.asked_for(event)
            case ev.TipRead():
                self._asked_for = self._index.asked_for(event)
                self._just_one = self._index.detective[event.card].kind == "secret_tip_one"
            case ev.Passed():
                self.facts.append(has_none(event.seat, self._asked_for))
            case ev.Refuted() | ev.LeadAnswered():
                self.facts.append(has_one(event.seat, self._asked_for))
            case ev.CardShown(seat=holder, card=card) | ev.CardSeen(holder=holder, card=card):
                self.facts.append(has_one(holder, [card]))
            case ev.CardsHanded(seat=holder, cards=cards):
                self.facts += handed_over(holder, self._asked_for, cards, just_one=self._just_one)
            case ev.HandDealt():
                self.facts += has_all(event.seat, event.cards)
            case ev.SolutionSeen(cards=solution) | ev.GameEnded(solution=solution):
                self.facts += has_all(ASIDE, solution)
            case ev.Accused(correct=False):
                named = event.suspect, event.vehicle, event.city
                self.facts.append(not_the_solution(named, self._index.identities))

    def puzzle(self, table: PublicState) -> Puzzle:
        facts = (*self.facts, *facts_of_waiting(table))
        return Puzzle(self._index.categories, table.hand_sizes, facts)


def facts_of_waiting(table: PublicState) -> list[Fact]:
    """A seat that is asked to show a card has one, since the others pass without being asked."""
    asked = table.phase in ("refute", "answer_lead")
    return [has_one(table.waiting[0], table.asked_for)] if asked else []


def puzzle_of(log: CluedoLog) -> Puzzle:
    evidence = Evidence(log.setup.options.deck.index)
    for event in log.events:
        evidence.note(event)
    return evidence.puzzle(log.view().table)


def fitting_deals(log: CluedoLog) -> Deals | None:
    """None before the deal."""
    try:
        puzzle = puzzle_of(log)
        return count_deals(puzzle) if puzzle.hand_sizes else None
    except (LookupError, ValueError) as error:
        raise impossible_log(f"they do not fit the table ({error!r})") from error


def count_deals(puzzle: Puzzle) -> Deals:
    deals = Deals(puzzle)
    if not deals.total:
        raise impossible_log("no deal fits them")
    return deals


def impossible_log(reason: str) -> BadLog:
    return BadLog(f"these events are not from one real game: {reason}")
