"""Picks the detective card to play, and how: by what it should teach, less what it gives away."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import fsum

from deduction_core import Chance, Choice, Legal
from deduction_core.gamekit import ASIDE, Deals
from deduction_core.games.cluedo import actions as do
from deduction_core.games.cluedo.bots.expert.questions import Sample
from deduction_core.games.cluedo.deck import CATEGORIES
from deduction_core.games.cluedo.state import PublicState, others

_MOST_TRIED = 4
"""How many candidates of a category are tried in a suggestion."""

_HINT = 0.04
"""The cost of naming a card of the solution aloud, on the scale of a question's gain."""
_BLUFF = 0.02
_GROUP_SEARCH = 0.15
_LEAD = 0.05


class Plays:
    """The plays of one turn."""

    def __init__(self, deals: Deals, table: PublicState, chance: Chance) -> None:
        self._deals, self._table, self._chance = deals, table, chance
        self._sample = Sample(deals, chance)
        # Fellow detectives win together, so what they overhear is a gain.
        self._secrecy = 1 if table.fugitive is None else -1

    def best(self, legal: Legal[do.AnyAction]) -> do.AnyAction:
        """Never a travel: it gains nothing, and the same card can always make a suggestion."""
        plays = (play for choice in legal.choices for play in self._worth_trying(choice))
        return max(plays, key=self._worth)

    def _worth_trying(self, choice: Choice[do.AnyAction]) -> Iterator[do.AnyAction]:
        if choice.action is do.Suggest:
            for cards in product(*(self._worth_naming(choice.fields[name]) for name in CATEGORIES)):
                yield do.Suggest(choice.fields["card"][0], *cards)
        elif choice.action is not do.Travel and not choice.risky:
            yield from self._chance.shuffled(choice)

    def _worth_naming(self, offered: Sequence[str]) -> list[str]:
        """The likeliest candidates, and the card that gets in the way of the other two least."""
        counts, me = self._deals.counts, self._table.turn
        cards = self._chance.shuffled(offered)
        likely = sorted(cards, key=lambda card: -counts[card][ASIDE])[:_MOST_TRIED]
        quiet = min(
            cards, key=lambda card: [-counts[card][me], *(counts[card][s] for s in self._asked)]
        )
        return list(dict.fromkeys([quiet, *(card for card in likely if counts[card][ASIDE])]))

    @property
    def _asked(self) -> tuple[int, ...]:
        return others(self._table.players, self._table.turn, self._table.fugitive)

    def _worth(self, play: do.AnyAction) -> float:
        table, sample = self._table, self._sample
        if isinstance(play, do.Suggest):
            named = play.suspect, play.vehicle, play.city
            return sample.suggestion(self._asked, named) - self._secrecy * self._hint(named)
        assert isinstance(play, do.SingleSearch | do.GroupSearch | do.HotLead | do.SecretTip)
        index = table.options.deck.index
        card = index.detective[play.card]
        asked_for = index.having.get(card.feature, ())
        match play:
            case do.SingleSearch():
                return sample.search(play.target)
            case do.GroupSearch():
                neighbour = table.turn + (1 if card.kind == "group_search_left" else -1)
                return sample.search(neighbour % table.players) - self._secrecy * _GROUP_SEARCH
            case do.HotLead():
                return sample.one_card_each(self._asked, asked_for) - self._secrecy * _LEAD
            case do.SecretTip() if card.kind == "secret_tip_one":
                return sample.one_card_each([play.target], asked_for)
            case _:
                return sample.all_cards(play.target, asked_for)

    def _hint(self, named: Sequence[str]) -> float:
        counts, total = self._deals.counts, self._deals.total
        return fsum(
            _HINT * (counts[card][ASIDE] / total)
            - _BLUFF * (counts[card][self._table.turn] / total)
            for card in named
        )
