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

# What a play tells the rivals, on the scale of a question's gain.
_NAMING_THE_SOLUTION = 0.1
_GROUP_SEARCH = 0.1
_HOT_LEAD = 0.05

_SPOILT_TILE = 0.03
"""The cost of standing on a city that a rival holds, since a later card may have to name it."""


class Plays:
    """The plays of one turn."""

    def __init__(self, deals: Deals, table: PublicState, chance: Chance) -> None:
        self._deals, self._table, self._chance = deals, table, chance
        self._sample = Sample(deals, chance)
        # Fellow detectives win together, and there is little to hide once the case is clear.
        self._secrecy = self._sample.doubt if table.fugitive is None else 0
        self._asked = others(table.players, table.turn, table.fugitive)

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

    def _worth(self, play: do.AnyAction) -> float:
        table, sample = self._table, self._sample
        if isinstance(play, do.Suggest):
            return self._worth_of_suggestion(play)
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
                return sample.one_card_each(self._asked, asked_for) - self._secrecy * _HOT_LEAD
            case do.SecretTip() if card.kind == "secret_tip_one":
                return sample.one_card_each([play.target], asked_for)
            case _:
                return sample.all_cards(play.target, asked_for)

    def _worth_of_suggestion(self, play: do.Suggest) -> float:
        named, tile = (play.suspect, play.vehicle, play.city), self._table.tiles[self._table.turn]
        hint = fsum(self._odds(card, [ASIDE]) for card in named)
        spoilt = self._odds(play.city, self._asked) - self._odds(tile, self._asked)
        cost = self._secrecy * _NAMING_THE_SOLUTION * hint
        cost += self._sample.doubt * _SPOILT_TILE * spoilt
        return self._sample.suggestion(self._asked, named) - cost

    def _odds(self, card: str, holders: Sequence[int]) -> float:
        return sum(self._deals.counts[card][holder] for holder in holders) / self._deals.total
