"""The choices that one deck gives rise to, each built once and shared between its matches."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from deduction_core import Choice
from deduction_core.gamekit import memoized
from deduction_core.games.cluedo import actions as do

DetectiveKind = Literal[
    "suggestion",
    "suggestion_or_travel",
    "single_search",
    "group_search_left",
    "group_search_right",
    "hot_lead",
    "secret_tip_all",
    "secret_tip_one",
]
Ids: TypeAlias = tuple[str, ...]
Choices: TypeAlias = tuple[Choice[do.AnyAction], ...]


class Offers:
    """It belongs to the deck's index, so its caches go when the deck does."""

    def __init__(
        self, suspects: Ids, vehicles: Ids, cities: Ids, kinds: Mapping[str, DetectiveKind]
    ) -> None:
        self._suspects, self._vehicles, self._cities = suspects, vehicles, cities
        self._kinds = kinds
        any_three = {"suspect": suspects, "vehicle": vehicles, "city": cities}
        self.accuse = Choice(do.Accuse, **any_three)
        self.choose_solution = Choice(do.ChooseSolution, **any_three)
        self.plays = memoized(self._plays)
        self.showing = memoized(_showing)
        self.handing = memoized(_handing)
        self._suggest = memoized(self._suggesting)

    def _plays(self, card: str, players: int, seat: int, tile: str) -> Choices:
        """The ways in which a seat, standing on a tile, can play one detective card."""
        targets = [other for other in range(players) if other != seat]
        match self._kinds[card]:
            case "suggestion":
                return (self._suggest(card, self._cities),)
            case "suggestion_or_travel":
                elsewhere = [city for city in self._cities if city != tile]
                return self._suggest(card, (tile,)), Choice(do.Travel, card=[card], city=elsewhere)
            case "single_search":
                return (Choice(do.SingleSearch, card=[card], target=targets),)
            case "group_search_left" | "group_search_right":
                return (Choice(do.GroupSearch, card=[card]),)
            case "hot_lead":
                return (Choice(do.HotLead, card=[card]),)
            case "secret_tip_all" | "secret_tip_one":
                return (Choice(do.SecretTip, card=[card], target=targets),)

    def _suggesting(self, card: str, cities: Ids) -> Choice[do.Suggest]:
        suspects, vehicles = self._suspects, self._vehicles
        return Choice(do.Suggest, card=[card], suspect=suspects, vehicle=vehicles, city=cities)


def _showing(fitting: Ids) -> Choices:
    return (Choice(do.Show, card=fitting),)


def _handing(fitting: Ids, just_one: bool) -> Choices:
    answers = [(card,) for card in fitting] if just_one and fitting else [fitting]
    return (Choice(do.AnswerTip, cards=answers),)
