"""The story and its lists, as data that a table can replace."""

from functools import cache, cached_property, lru_cache
from pathlib import Path

import attrs

from deduction_core import LANGUAGES, from_plain, read_data
from deduction_core.gamekit import (
    Translated,
    check_entries,
    first_repeat,
    in_language,
    listing,
    quote,
)
from deduction_core.games.cluelo.poker import DECK

FACE_CARDS = tuple(card for card in DECK if card[0] in "JQK")
TEXTS = ("prologue", "victim", "officer", "commissioner")
FEWEST_CHARACTERS = 4
FEWEST_IN_A_LIST = 2
"""A list needs a second entry, so that a liar has a false answer to give."""
MOST_IN_A_LIST = 20


@attrs.frozen
class Entry:
    """A motive, weapon or room. Its description is told when the story comes to it."""

    id: str
    name: str | Translated | None = None
    description: str | Translated = ""

    def called(self, lang: str) -> str:
        """Its name in a language, or else its id."""
        return in_language(self.name or "", lang).strip() or self.id


@attrs.frozen
class Character(Entry):
    """A guest, who becomes a Suspect or a Witness."""

    card: str | None = None

    def __attrs_post_init__(self) -> None:
        if self.card is not None and self.card not in FACE_CARDS:
            raise ValueError(f"{quote(self.card)} is no face card; these are {listing(FACE_CARDS)}")


@attrs.frozen
class Scenario:
    """The prologue, the characters, and the lists from which the papers are written."""

    prologue: str | Translated
    characters: tuple[Character, ...]
    motives: tuple[Entry, ...]
    weapons: tuple[Entry, ...]
    rooms: tuple[Entry, ...]
    victim: str | Translated = "Émile Louvet"
    officer: str | Translated = "Marie Duval"
    commissioner: str | Translated = "Louis Delaunay"

    def __attrs_post_init__(self) -> None:
        for name in TEXTS:
            if not all(in_language(getattr(self, name), lang).strip() for lang in LANGUAGES):
                raise ValueError(f"{name}: it is empty, and needs some text")
        check_entries("characters", self.characters, FEWEST_CHARACTERS, len(FACE_CARDS))
        for name in ("motives", "weapons", "rooms"):
            check_entries(name, getattr(self, name), FEWEST_IN_A_LIST, MOST_IN_A_LIST)
        if twice := first_repeat(entry.id for entry in self.entries):
            raise ValueError(f"the id {quote(twice)} is in two lists; each entry needs its own")
        for lang in LANGUAGES:
            if twice := first_repeat(entry.called(lang).casefold() for entry in self.entries):
                raise ValueError(f"two entries are called {quote(twice)}; each needs its own name")
        if twice := first_repeat(entry.card for entry in self.characters if entry.card):
            raise ValueError(f"characters: two have the card {quote(twice)}; each needs its own")

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Everything that has an id."""
        return self.characters + self.motives + self.weapons + self.rooms

    @cached_property
    def index(self) -> "ScenarioIndex":
        """The scenario by ids, for the rules."""
        return _index(self)


@attrs.frozen(eq=False)
class ScenarioIndex:
    """It is a cache key, so it holds nothing but ids, and is hashed by identity, which is quick."""

    characters: tuple[str, ...]
    motives: tuple[str, ...]
    weapons: tuple[str, ...]
    rooms: tuple[str, ...]

    @property
    def lists(self) -> tuple[tuple[str, ...], ...]:
        """What a paper can say on each of its topics."""
        return self.motives, self.weapons, self.rooms


# The cache keeps its scenarios alive, and their texts may be long, so it holds only a few.
@lru_cache(maxsize=4)
def _index(scenario: Scenario) -> ScenarioIndex:
    lists = scenario.characters, scenario.motives, scenario.weapons, scenario.rooms
    return ScenarioIndex(*(tuple(entry.id for entry in entries) for entries in lists))


@cache
def standard_scenario() -> Scenario:
    return from_plain(read_data(Path(__file__).with_name("scenario.toml")), Scenario)
