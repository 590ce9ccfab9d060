"""A bot that plays like a careful beginner with the printed notepad."""

from collections.abc import Iterable

from deduction_core import AnySetup, Chance, EngineEvent, Legal
from deduction_core.gamekit import Bot
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deck import CATEGORIES, DeckIndex
from deduction_core.games.cluedo.state import View


class Notepad(Bot[View, do.AnyAction, ev.AnyEvent]):
    """Crosses off what it has seen and who passed on what, and accuses when one answer is left."""

    def __init__(self, setup: AnySetup, seat: int) -> None:
        super().__init__(setup, seat)
        self._index: DeckIndex = setup.options.deck.index
        self._asked_for: tuple[str, ...] = ()
        self._passed_on: dict[str, set[int]] = {card: {seat} for card in self._index.identities}

    def observe(self, event: ev.AnyEvent | EngineEvent) -> None:
        match event:
            case ev.Suggested() | ev.LeadFollowed() | ev.TipRead():
                self._asked_for = self._index.asked_for(event)
            case ev.Passed() | ev.CardsHanded(cards=()):
                for card in self._asked_for:
                    self._passed_on[card].add(event.seat)

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        crossed_off = {*view.hand.cards, *(sighting.card for sighting in view.hand.seen)}
        candidates = [self._open(cards, crossed_off) for cards in self._index.categories]
        if all(len(cards) == 1 for cards in candidates):
            accusation = do.Accuse(*(cards[0] for cards in candidates))
            if accusation in legal:
                return accusation
        choice = chance.pick([choice for choice in legal.choices if not choice.risky])
        still_open = dict(zip(CATEGORIES, candidates, strict=True))
        values = [
            chance.pick([card for card in offered if card in still_open.get(name, ())] or offered)
            for name, offered in choice.fields.items()
        ]
        return choice.action(*values)

    def _open(self, cards: Iterable[str], crossed_off: set[str]) -> list[str]:
        unseen = [card for card in cards if card not in crossed_off]
        nobody_has = [card for card in unseen if len(self._passed_on[card]) == self.setup.seats]
        return nobody_has or unseen
