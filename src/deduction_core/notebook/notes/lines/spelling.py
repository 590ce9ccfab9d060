"""Writes a turn out in full, so that it has only one reading."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from deduction_core.notebook.notes import form
from deduction_core.notebook.notes.edition import Edition
from deduction_core.notebook.notes.lines.words import (
    ACCUSES,
    ASKS,
    GIVES,
    HAS,
    LACKS,
    NOBODY,
    SHOWS,
    written,
)

Turn = (
    tuple[form.Suggestion | form.WrongAccusation | form.HotLead | form.SecretTip]
    | tuple[form.Known, ...]
)
"""The entries of one line, with the ids of their cards and players."""


class Spelling(NamedTuple):
    """The names to write, by id. A player who is not in `players` is written as their id."""

    cards: Mapping[str, str]
    features: Mapping[str, str]
    players: Mapping[str, str]

    @classmethod
    def of(cls, edition: Edition) -> Self:
        return cls(edition.cards.labels, edition.features.labels, {})

    def turn(self, turn: Turn) -> str:
        match entry := turn[0]:
            case form.Suggestion():
                answers = self._answers(form.as_tuple(entry.refuted_by), form.as_tuple(entry.shown))
                return f"{self._player(entry.by)} {ASKS} {self.card_list(entry.cards)}: {answers}"
            case form.HotLead():
                feature = written(self.features[entry.feature])
                answers = self._answers(entry.answered_by, entry.shown)
                return f"{self._player(str(entry.by))} {ASKS} {feature}: {answers}"
            case form.WrongAccusation():
                return f"{self._player(str(entry.by))} {ACCUSES} {self.card_list(entry.cards)}"
            case form.SecretTip():
                feature = written(self.features[entry.feature])
                handed = self.card_list(entry.handed) or "nothing"
                return f"{self._player(entry.target)} {GIVES} {feature}: {handed}"
            case form.Known():
                cards = self.card_list(card for one in turn for card in form.cards_named(one))
                return f"{self._player(entry.holder)} {HAS if entry.has else LACKS} {cards}"

    def card_list(self, cards: Iterable[str]) -> str:
        return ", ".join(written(self.cards[card]) for card in cards)

    def _player(self, player: str) -> str:
        return written(self.players.get(player, player))

    def _answers(self, showing: tuple[str, ...], shown: tuple[str, ...]) -> str:
        answers = (
            self._player(player) + (f" {SHOWS} {self.card_list([card])}" if card else "")
            for player, card in zip(showing, shown, strict=True)
        )
        return ", ".join(answers) or NOBODY


def spell_turn(turn: Turn, edition: Edition) -> str:
    return Spelling.of(edition).turn(turn)


def spell_cards(cards: Iterable[str], edition: Edition) -> str:
    return Spelling.of(edition).card_list(cards)
