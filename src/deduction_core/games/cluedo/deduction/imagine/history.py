"""Invents a whole history around a seat's events.

The public events are kept. After each, the private events that the rules add to it are written
anew: as the seat saw them if it did, and otherwise to fit a deal and a pile drawn beforehand.
"""

from collections.abc import Iterator
from typing import TypeAlias

from deduction_core import Addressed, Chance, EngineEvent, private, public
from deduction_core.gamekit import ASIDE
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deck import DeckIndex
from deduction_core.games.cluedo.deduction.evidence import CluedoLog, fitting_deals
from deduction_core.games.cluedo.deduction.imagine.pile import sample_flow
from deduction_core.games.cluedo.state import others

Told: TypeAlias = ev.AnyEvent | EngineEvent
History: TypeAlias = Iterator[Addressed[Told]]

_PRIVATE = (
    ev.SolutionSeen,
    ev.HandDealt,
    ev.CardDrawn,
    ev.CardShown,
    ev.CardSeen,
    ev.TipRead,
    ev.CardsHanded,
)


def imagine(log: CluedoLog, chance: Chance) -> History:
    deals, events = fitting_deals(log), log.events
    if deals is None:
        yield from map(public, events)
        return
    sampler = HistorySampler(log, deals.deal(chance.below(deals.total)), chance)
    for event, following in zip(events, (*events[1:], None), strict=True):
        own_tip = isinstance(event, ev.CardPlayed) and isinstance(following, ev.TipPassed)
        if not (own_tip or isinstance(event, _PRIVATE)):
            seen = following if isinstance(following, _PRIVATE) else None
            yield from sampler.around(event, seen)


class HistorySampler:
    def __init__(self, log: CluedoLog, holders: dict[str, int], chance: Chance) -> None:
        events = log.events
        self._index: DeckIndex = log.setup.options.deck.index
        self._chance, self._players, self._fugitive = (
            chance,
            log.setup.seats,
            log.view().table.fugitive,
        )
        self._hands = {
            holder: tuple(card for card in self._index.identities if holders[card] == holder)
            for holder in (*range(self._players), ASIDE)
        }
        suspect, vehicle, city = self._hands[ASIDE]
        self._solution = suspect, vehicle, city
        detectives = [seat for seat in range(self._players) if seat != self._fugitive]
        flow = sample_flow(self._index, log.seat, detectives, events, chance)
        self._dealt = {e.seat: e.detective_cards for e in events if isinstance(e, ev.HandDealt)}
        self._dealt |= {seat: (card,) for seat, card in flow.dealt.items()}
        self._piles, self._tips = iter(flow.piles), flow.tips
        self._pile: Iterator[str] = iter(())
        self._turn, self._just_one = 0, False
        self._asked_for: tuple[str, ...] = ()

    def around(self, event: Told, seen: Told | None) -> History:
        """A public event with the private ones that go with it. `seen` is the seat's of those."""
        match event:
            case ev.TableSet():
                yield private(ev.SolutionHidden(self._solution))
                if self._fugitive is not None:
                    yield self._solution_seen(self._fugitive)
                yield public(event)
                yield from self._deal()
            case ev.TipPassed(seat, target):
                card = seen.card if isinstance(seen, ev.TipRead) else self._tips[seat].pop(0)
                read = ev.TipRead(target, card)
                self._asked_for = self._index.asked_for(read)
                self._just_one = self._index.detective[card].kind == "secret_tip_one"
                yield private(ev.CardPlayed(seat, card), seat)
                yield public(event)
                yield private(read, seat, target)
            case _:
                yield public(event)
                yield from self._after(event, seen)

    def _after(self, event: Told, seen: Told | None) -> History:
        match event:
            case ev.Reshuffled():
                yield self._stack_pile()
            case ev.TurnBegan(seat):
                self._turn = seat
                yield private(ev.CardDrawn(seat, next(self._pile)), seat)
            case ev.RewardDiscarded():
                next(self._pile)
            case ev.Suggested() | ev.LeadFollowed():
                self._asked_for = self._index.asked_for(event)
            case ev.Refuted(seat) | ev.LeadAnswered(seat):
                shown = ev.CardShown(seat, self._turn, self._chance.pick(self._fitting(seat)))
                yield private(seen or shown, seat, self._turn)
            case ev.TipAnswered(seat):
                cards = self._fitting(seat)
                cards = self._chance.shuffled(cards)[:1] if self._just_one else cards
                yield private(seen or ev.CardsHanded(seat, self._turn, cards), seat, self._turn)
            case ev.Searched(seat, target):
                yield self._search(seat, target, seen)
            case ev.GroupSearched(seat, side):
                for searcher in (seat, *others(self._players, seat)):
                    neighbour = (searcher + (1 if side == "left" else -1)) % self._players
                    yield self._search(searcher, neighbour, seen)
            case ev.Accused(seat, correct=False):
                yield self._solution_seen(seat)

    def _deal(self) -> History:
        for seat in range(self._players):
            yield private(ev.HandDealt(seat, self._hands[seat], self._dealt.get(seat, ())), seat)
        yield self._stack_pile()

    def _stack_pile(self) -> Addressed[Told]:
        pile = next(self._piles)
        self._pile = iter(pile)
        return private(ev.PileStacked(pile))

    def _fitting(self, seat: int) -> tuple[str, ...]:
        return tuple(card for card in self._hands[seat] if card in self._asked_for)

    def _search(self, seat: int, holder: int, seen: Told | None) -> Addressed[Told]:
        if isinstance(seen, ev.CardSeen) and seen.seat == seat:
            return private(seen, seat)
        return private(ev.CardSeen(seat, holder, self._chance.pick(self._hands[holder])), seat)

    def _solution_seen(self, seat: int) -> Addressed[Told]:
        return private(ev.SolutionSeen(seat, self._solution), seat)
