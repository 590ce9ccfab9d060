"""Writes a turn out in full, so that it has only one reading."""

from collections.abc import Iterable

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


def spell_turn(turn: Turn, edition: Edition) -> str:
    match entry := turn[0]:
        case form.Suggestion():
            answers = _answers(form.as_tuple(entry.refuted_by), form.as_tuple(entry.shown), edition)
            return f"{written(entry.by)} {ASKS} {spell_cards(entry.cards, edition)}: {answers}"
        case form.HotLead():
            feature = written(edition.features.labels[entry.feature])
            answers = _answers(entry.answered_by, entry.shown, edition)
            return f"{written(str(entry.by))} {ASKS} {feature}: {answers}"
        case form.WrongAccusation():
            return f"{written(str(entry.by))} {ACCUSES} {spell_cards(entry.cards, edition)}"
        case form.SecretTip():
            feature = written(edition.features.labels[entry.feature])
            handed = spell_cards(entry.handed, edition) or "nothing"
            return f"{written(entry.target)} {GIVES} {feature}: {handed}"
        case form.Known():
            cards = spell_cards((card for one in turn for card in form.cards_named(one)), edition)
            return f"{written(entry.holder)} {HAS if entry.has else LACKS} {cards}"


def spell_cards(cards: Iterable[str], edition: Edition) -> str:
    return ", ".join(written(edition.cards.labels[card]) for card in cards)


def _answers(showing: tuple[str, ...], shown: tuple[str, ...], edition: Edition) -> str:
    answers = (
        written(player) + (f" {SHOWS} {spell_cards([card], edition)}" if card else "")
        for player, card in zip(showing, shown, strict=True)
    )
    return ", ".join(answers) or NOBODY
