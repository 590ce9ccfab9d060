"""The cards, as data that a user can replace."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from types import MappingProxyType

import attrs

from deduction_core import LANGUAGES, from_plain, read_data
from deduction_core.gamekit import (
    Translated,
    check_entries,
    first_repeat,
    in_language,
    quote,
    unknown_name,
)
from deduction_core.games.cluedo.events import LeadFollowed, Suggested, TipRead
from deduction_core.games.cluedo.offers import DetectiveKind, Offers

CATEGORIES = ("suspect", "vehicle", "city")
MOST_IN_A_CATEGORY = 100
MOST_DETECTIVE_CARDS = 1000

_ASKING_KINDS = ("hot_lead", "secret_tip_all", "secret_tip_one")


@attrs.frozen
class IdentityCard:
    id: str
    name: str | Translated | None = None
    features: tuple[str, ...] = ()

    def called(self, lang: str) -> str:
        """Its name in a language, or else its id."""
        return in_language(self.name or "", lang).strip() or self.id


@attrs.frozen
class Feature:
    id: str
    name: str | Translated


@attrs.frozen
class DetectiveCard:
    id: str
    kind: DetectiveKind
    count: int = 1
    feature: str | None = None
    """What a hot lead or secret tip asks for: a feature, or a whole category."""

    def __attrs_post_init__(self) -> None:
        if self.count < 0:
            raise ValueError(f"the count of {quote(self.id)} is {self.count}; it must be 0 or more")
        if (self.feature is None) == (self.kind in _ASKING_KINDS):
            need = "needs a" if self.feature is None else "takes no"
            raise ValueError(f"{quote(self.id)} is a {self.kind}, which {need} feature")


@attrs.frozen
class Deck:
    """Identity cards, the names of their features, and detective cards."""

    suspects: tuple[IdentityCard, ...]
    vehicles: tuple[IdentityCard, ...]
    cities: tuple[IdentityCard, ...]
    detective_cards: tuple[DetectiveCard, ...]
    features: tuple[Feature, ...] = ()

    def __attrs_post_init__(self) -> None:
        for name in ("suspects", "vehicles", "cities"):
            check_entries(name, getattr(self, name), 1, MOST_IN_A_CATEGORY)
        check_entries("identity cards", self.identity_cards, 3, 3 * MOST_IN_A_CATEGORY)
        for lang in LANGUAGES:
            if twice := first_repeat(card.called(lang).casefold() for card in self.identity_cards):
                raise ValueError(f"two cards are called {quote(twice)}; each needs its own name")
        check_entries("features", self.features, 0, 3 * MOST_IN_A_CATEGORY)
        check_entries("detective_cards", self.detective_cards, 1, MOST_DETECTIVE_CARDS)
        if sum(card.count for card in self.detective_cards) > MOST_DETECTIVE_CARDS:
            raise ValueError(f"a deck has at most {MOST_DETECTIVE_CARDS} detective cards")
        used = [feature for card in self.identity_cards for feature in card.features]
        features = dict.fromkeys([*CATEGORIES, *used])
        for card in self.detective_cards:
            if card.feature is not None and card.feature not in features:
                problem = unknown_name("feature", card.feature, features)
                raise ValueError(f"{quote(card.id)}: {problem}")

    @property
    def identity_cards(self) -> tuple[IdentityCard, ...]:
        return self.suspects + self.vehicles + self.cities

    @cached_property
    def index(self) -> "DeckIndex":
        """The deck by ids, for the rules."""
        return _index(self)


@attrs.frozen(eq=False)
class DeckIndex:
    """A deck by ids. Equal decks that are in use at the same time mostly share one."""

    suspects: tuple[str, ...]
    vehicles: tuple[str, ...]
    cities: tuple[str, ...]
    identities: tuple[str, ...]
    pile: tuple[str, ...]
    """Every detective card, as often as the deck has it."""
    detective: Mapping[str, DetectiveCard]
    having: Mapping[str | None, tuple[str, ...]]
    """The identity cards of each feature and category."""
    offers: Offers

    def asked_for(self, question: Suggested | LeadFollowed | TipRead) -> tuple[str, ...]:
        """The identity cards that answer a suggestion, a hot lead or a secret tip."""
        match question:
            case Suggested():
                return question.suspect, question.vehicle, question.city
            case LeadFollowed():
                return self.having[question.feature]
            case TipRead():
                return self.having[self.detective[question.card].feature]

    @property
    def categories(self) -> tuple[tuple[str, ...], ...]:
        return self.suspects, self.vehicles, self.cities


# The cache keeps its decks alive, and a deck may be large, so it holds only a few.
@lru_cache(maxsize=4)
def _index(deck: Deck) -> DeckIndex:
    having: dict[str | None, tuple[str, ...]] = {}
    groups = deck.suspects, deck.vehicles, deck.cities
    for category, cards in zip(CATEGORIES, groups, strict=True):
        for card in cards:
            for feature in dict.fromkeys((category, *card.features)):
                having[feature] = (*having.get(feature, ()), card.id)
    suspects, vehicles, cities = (tuple(card.id for card in cards) for cards in groups)
    kinds = {card.id: card.kind for card in deck.detective_cards}
    return DeckIndex(
        suspects,
        vehicles,
        cities,
        identities=suspects + vehicles + cities,
        pile=tuple(card.id for card in deck.detective_cards for _ in range(card.count)),
        detective=MappingProxyType({card.id: card for card in deck.detective_cards}),
        having=MappingProxyType(having),
        offers=Offers(suspects, vehicles, cities, kinds),
    )


@cache
def standard_deck() -> Deck:
    return from_plain(read_data(Path(__file__).with_name("deck.toml")), Deck)
