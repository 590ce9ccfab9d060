"""The bot that plays for a seat that has resigned or run out of time."""

from deduction_core import Chance, Choice, Legal
from deduction_core.gamekit import Bot
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo import events as ev
from deduction_core.games.cluedo.state import View

# A card must be played. These plays tell the table least, and ask least of the other players.
_QUIETEST_FIRST = (do.SingleSearch, do.Travel, do.SecretTip, do.Suggest, do.HotLead, do.GroupSearch)


class StandIn(Bot[View, do.AnyAction, ev.AnyEvent]):
    """Answers what it must, plays its quietest card, and never accuses."""

    def choose(self, view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
        harmless = [choice for choice in legal.choices if not choice.risky]
        return chance.pick(min(harmless, key=_loudness))


def _loudness(choice: Choice[do.AnyAction]) -> int:
    return _QUIETEST_FIRST.index(choice.action) if choice.action in _QUIETEST_FIRST else -1
