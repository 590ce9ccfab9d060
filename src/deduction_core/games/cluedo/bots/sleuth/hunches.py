"""What the other players' suggestions let the sleuth guess, beyond the hard facts.

People ask about cards that they have not yet placed. So a card that someone names is seldom their
own, and the later in the game they name it, the likelier it is in the solution. A hunch only
weighs deals and never rules one out, and a player caught naming their own card is ignored.
"""

from collections.abc import Collection

from deduction_core import EngineEvent
from deduction_core.gamekit import ASIDE, Deals
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.deck import DeckIndex

_IN_OWN_HAND = 1
_IN_ANOTHER_HAND = 10
_MORE_EACH_ROUND = 2
_LAST_ROUND_COUNTED = 10


class Hunches:
    def __init__(self, index: DeckIndex, players: int, me: int) -> None:
        self._index, self._players, self._me = index, players, me
        self._city_is_free = False
        self._named: dict[tuple[str, int], int] = {}
        """By card and seat, the last round in which that seat named it."""
        self.round = 0
        """How many turns this seat has begun."""

    def note(self, event: ev.AnyEvent | EngineEvent) -> None:
        match event:
            case ev.TurnBegan(self._me):
                self.round += 1
            case ev.CardPlayed():
                self._city_is_free = self._index.detective[event.card].kind == "suggestion"
            case ev.Suggested(seat, suspect, vehicle, city) if seat != self._me:
                for card in (suspect, vehicle, city) if self._city_is_free else (suspect, vehicle):
                    self._named[card, seat] = min(self.round, _LAST_ROUND_COUNTED)

    def bluffers(self, deals: Deals) -> set[int]:
        return {seat for card, seat in self._named if deals.counts[card][seat] == deals.total}

    def weights(self, ignored: Collection[int] = ()) -> dict[str, list[int]]:
        """By card and holder."""
        weights: dict[str, list[int]] = {}
        for (card, seat), when in self._named.items():
            if seat not in ignored:
                hunch = [_IN_ANOTHER_HAND] * (self._players + 1)
                hunch[seat] = _IN_OWN_HAND
                hunch[ASIDE] += _MORE_EACH_ROUND * when
                so_far = weights.get(card, [1] * len(hunch))
                weights[card] = [old * new for old, new in zip(so_far, hunch, strict=True)]
        return weights
