"""The form of notes from a real table, and the deck that they name or list."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, runtime_checkable

import attrs

from deduction_core.data.codec import from_plain
from deduction_core.data.errors import LimitExceeded, Mismatch, PluginError, quote, unknown_name
from deduction_core.data.files import read_data
from deduction_core.engine.registry import find_game, plugin_names
from deduction_core.notebook.naming import Group, Named, NamedDeck

MOST_PLAYERS = 12
MOST_CATEGORIES = 6
MOST_CARDS = 300
MOST_ENTRIES = 1000

_CLASSIC = "classic"


@attrs.frozen
class Player:
    name: str
    hand_size: int | None = None


@attrs.frozen
class Suggestion:
    by: str
    cards: tuple[str, ...]
    passed: tuple[str, ...] = ()
    refuted_by: str | None = None
    shown: str | None = None


@attrs.frozen
class WrongAccusation:
    cards: tuple[str, ...]
    by: str | None = None


@attrs.frozen
class Known:
    holder: str
    card: str
    has: bool = True


@attrs.frozen
class Search:
    target: str
    seen: str


@attrs.frozen
class HotLead:
    feature: str
    passed: tuple[str, ...] = ()
    answered_by: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()


@attrs.frozen
class SecretTip:
    target: str
    feature: str
    handed: tuple[str, ...]
    just_one: bool = False


Entry = Suggestion | WrongAccusation | Known | Search | HotLead | SecretTip


@attrs.frozen
class Listed:
    name: str
    cards: tuple[str, ...]


@attrs.frozen
class Notes:
    players: tuple[Player, ...]
    deck: str | None = None
    categories: tuple[Listed, ...] = ()
    features: tuple[Listed, ...] = ()
    me: str | None = None
    my_hand: tuple[str, ...] | None = None
    suggestions: tuple[Suggestion, ...] = ()
    wrong_accusations: tuple[WrongAccusation, ...] = ()
    known: tuple[Known, ...] = ()
    searches: tuple[Search, ...] = ()
    hot_leads: tuple[HotLead, ...] = ()
    secret_tips: tuple[SecretTip, ...] = ()


ENTRY_LISTS = ("suggestions", "wrong_accusations", "known", "searches", "hot_leads", "secret_tips")


@runtime_checkable
class LendsDeck(Protocol):
    """Rules whose standard deck can be named in notes, by the game's id."""

    def named_deck(self) -> NamedDeck: ...


@contextmanager
def located(path: str) -> Iterator[None]:
    """Say where in the notes a fault lies."""
    try:
        yield
    except Mismatch as error:
        raise error.under(path) from None


def read_notes(data: object) -> Notes:
    if isinstance(data, Mapping):
        # The codec takes no table with keys of the user's choice, so these go in as lists.
        tables = [key for key in ("categories", "features") if key in data]
        data = {**data, **{key: _as_list(key, data[key]) for key in tables}}
    notes = from_plain(data, Notes)
    for what, count, most in [
        ("players", len(notes.players), MOST_PLAYERS),
        ("categories", len(notes.categories), MOST_CATEGORIES),
        ("cards", sum(len(group.cards) for group in notes.categories), MOST_CARDS),
        ("features", len(notes.features), MOST_CARDS),
        ("entries", sum(len(getattr(notes, key)) for key in ENTRY_LISTS), MOST_ENTRIES),
    ]:
        if count > most:
            raise LimitExceeded(f"notes have at most {most} {what}, and these have {count}")
    return notes


def deck_of(notes: Notes) -> NamedDeck:
    if (notes.deck is None) == (not notes.categories):
        raise Mismatch(f'give either a deck, such as "{_CLASSIC}", or categories with their cards')
    if notes.deck is None:
        return NamedDeck(tuple(map(_group, notes.categories)))
    with located("deck"):
        return _built_in(notes.deck.strip().lower())


def _as_list(key: str, table: object) -> list[Listed]:
    if not isinstance(table, Mapping):
        raise Mismatch(f"expected a table of names and their cards, got {quote(table)}", key)
    groups = []
    for name, cards in table.items():
        with located(key), located(str(name)):
            groups.append(Listed(from_plain(name, str).strip(), from_plain(cards, tuple[str, ...])))
            if not cards:
                raise Mismatch("expected at least one card")
    return groups


def _group(listed: Listed) -> Group:
    return Group(Named(listed.name), tuple(Named(card.strip()) for card in listed.cards))


def _built_in(name: str) -> NamedDeck:
    if name == _CLASSIC:
        return from_plain(read_data(Path(__file__).with_name("classic.toml")), NamedDeck)
    if lender := _lender(name):
        return lender.named_deck()
    raise Mismatch(unknown_name("deck", name, [_CLASSIC, *filter(_lender, plugin_names("games"))]))


def _lender(game: str) -> LendsDeck | None:
    try:
        rules = find_game(game) if game in plugin_names("games") else None
    except PluginError:
        return None
    return rules if isinstance(rules, LendsDeck) else None
