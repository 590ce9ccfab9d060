"""Reads notes as facts, entry by entry."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from deduction_core.data.errors import Mismatch, listing, quote
from deduction_core.notebook.counting.facts import (
    ASIDE,
    Fact,
    Puzzle,
    handed_over,
    has_all,
    has_none,
    has_one,
    not_the_solution,
)
from deduction_core.notebook.labelling import THE_SOLUTION
from deduction_core.notebook.naming import Named
from deduction_core.notebook.notes import form
from deduction_core.notebook.notes.directory import Directory
from deduction_core.notebook.notes.form import Notes, deck_of, located
from deduction_core.text.names import first_repeat


class Clue(NamedTuple):
    """The facts of one entry, and how a message names it."""

    entry: str
    facts: list[Fact]


class ClueReader:
    """Knows the deck and the players of some notes, and so what their entries say."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self.deck = deck_of(notes)
        self.players = [Named(player.name.strip()) for player in notes.players]
        groups = *self.deck.categories, *self.deck.features
        with located("categories"):
            cards = (card for group in self.deck.categories for card in group.cards)
            self._cards = Directory("card", cards)
            Directory("category", (group.title for group in self.deck.categories))
        with located("players"):
            self._holders = Directory("player", [THE_SOLUTION, *self.players])
            self._players = Directory("player", self.players)
            categories = tuple(group.ids for group in self.deck.categories)
            self.puzzle = Puzzle(categories, _hand_sizes(notes.players, categories))
        with located("features"):
            own = [Named(feature.name) for feature in notes.features]
            self._features = Directory("feature", [*(group.title for group in groups), *own])
            self._having = {group.title.id: group.ids for group in groups}
            self._having |= {item.name: self._find_cards(item.cards) for item in notes.features}
        with located("me"):
            self.me = None if notes.me is None else self._seat(notes.me)

    def clues(self, order: Iterable[str]) -> Iterator[Clue]:
        """The own hand, then the lists of entries in the order of these keys."""
        if self._notes.my_hand is not None:
            with located("my_hand"):
                yield Clue("my_hand", self._my_hand(self._notes.my_hand))
        for key in order:
            for number, entry in enumerate(getattr(self._notes, key)):
                with located(f"{key}[{number}]"):
                    facts = self._facts(entry)
                yield Clue(f"{key}[{number}] (number {number + 1}: {_gist(entry)})", facts)

    def _my_hand(self, names: tuple[str, ...]) -> list[Fact]:
        if self.me is None:
            raise Mismatch("say whose hand this is, with the field 'me'")
        hand, size = self._find_cards(names), self.puzzle.hand_sizes[self.me]
        if len(hand) != size:
            raise Mismatch(f"your hand_size is {size}, so list {size} cards, not {len(hand)}")
        return has_all(self.me, hand)

    def _facts(self, entry: form.Entry) -> list[Fact]:
        match entry:
            case form.Suggestion():
                return self._suggestion(entry)
            case form.WrongAccusation():
                if entry.by is not None:
                    self._seat(entry.by)
                return [not_the_solution(self._one_of_each(entry.cards), self.puzzle.cards)]
            case form.Known():
                aside = self._holders.find(entry.holder) == THE_SOLUTION.id
                holder = ASIDE if aside else self._seat(entry.holder)
                return [Fact(holder, self._find_cards([entry.card]), entry.has)]
            case form.Search():
                return has_all(self._seat(entry.target), self._find_cards([entry.seen]))
            case form.HotLead():
                asked_for = self._having[self._features.find(entry.feature)]
                return self._answers(asked_for, entry.passed, entry.answered_by, entry.shown)
            case _:
                return self._secret_tip(entry)

    def _suggestion(self, entry: form.Suggestion) -> list[Fact]:
        asker = self._seat(entry.by)
        refuters = () if entry.refuted_by is None else (entry.refuted_by,)
        if asker in map(self._seat, refuters):
            raise Mismatch(f"{quote(entry.by)} made the suggestion, and so cannot refute it")
        shown = () if entry.shown is None else (entry.shown,)
        return self._answers(self._one_of_each(entry.cards), entry.passed, refuters, shown)

    def _secret_tip(self, entry: form.SecretTip) -> list[Fact]:
        asked_for = self._having[self._features.find(entry.feature)]
        handed = self._among(asked_for, entry.handed)
        if entry.just_one and len(handed) > 1:
            raise Mismatch(f"the tip asks for just one card, but {len(handed)} were handed over")
        return handed_over(self._seat(entry.target), asked_for, handed, just_one=entry.just_one)

    def _answers(
        self,
        asked_for: tuple[str, ...],
        passed: tuple[str, ...],
        showing: tuple[str, ...],
        shown: tuple[str, ...],
    ) -> list[Fact]:
        if shown and len(shown) != len(showing):
            raise Mismatch(
                f"'shown' has one card for each player who showed one: {len(showing)} such "
                f"players are named, and {len(shown)} cards"
            )
        seen: list[tuple[str, ...]] = [(card,) for card in self._among(asked_for, shown)]
        return [
            *(has_none(seat, asked_for) for seat in self._seats(passed)),
            *map(has_one, self._seats(showing), seen or repeat(asked_for)),
        ]

    def _one_of_each(self, names: tuple[str, ...]) -> tuple[str, ...]:
        cards = self._find_cards(names)
        if any(len(set(group) & set(cards)) != 1 for group in self.puzzle.categories):
            kinds = listing(group.title.id for group in self.deck.categories)
            raise Mismatch(f"name one card of each of {kinds}, not {quote(names)}")
        return cards

    def _among(self, asked_for: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, ...]:
        cards = self._find_cards(names)
        for card in cards:
            if card not in asked_for:
                raise Mismatch(f"{quote(card)} is not among those asked for: {listing(asked_for)}")
        return cards

    def _find_cards(self, names: Iterable[str]) -> tuple[str, ...]:
        return _distinct(map(self._cards.find, names))

    def _seat(self, name: str) -> int:
        return self._seats([name])[0]

    def _seats(self, names: Iterable[str]) -> list[int]:
        found = _distinct(map(self._players.find, names))
        return [self.players.index(Named(name)) for name in found]


def _distinct(found: Iterable[str]) -> tuple[str, ...]:
    names = tuple(found)
    if (twice := first_repeat(names)) is not None:
        raise Mismatch(f"{quote(twice)} is named twice")
    return names


def _hand_sizes(
    players: tuple[form.Player, ...], categories: tuple[tuple[str, ...], ...]
) -> tuple[int, ...]:
    """Players without a stated size share the rest of the cards alike."""
    dealt = sum(len(category) - 1 for category in categories)
    stated = [player.hand_size for player in players if player.hand_size is not None]
    if not players or min(stated, default=0) < 0:
        raise Mismatch("at least one player is needed, and no hand_size can be below 0")
    share = max(dealt - sum(stated), 0) // max(len(players) - len(stated), 1)
    sizes = tuple(share if player.hand_size is None else player.hand_size for player in players)
    if sum(sizes) != dealt:
        problem = f"{dealt} cards are dealt, but the hands hold {sum(sizes)}"
        raise Mismatch(f"{problem}; give each player's hand_size")
    return sizes


def _gist(entry: form.Entry) -> str:
    match entry:
        case form.Suggestion():
            return f"{entry.by} suggests {', '.join(entry.cards)}"
        case form.WrongAccusation():
            return ", ".join(entry.cards)
        case form.Known():
            return f"{entry.holder} {'has' if entry.has else 'lacks'} {entry.card}"
        case form.Search():
            return f"{entry.target} has {entry.seen}"
        case _:
            return entry.feature
