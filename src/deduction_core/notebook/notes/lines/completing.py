"""Completes the last word of an unfinished line."""

import re

from deduction_core.notebook.notes.decks import deck_names
from deduction_core.notebook.notes.directory import folded
from deduction_core.notebook.notes.lines.document import Document
from deduction_core.notebook.notes.lines.words import NOBODY, SETTINGS, SHOWS, VERBS, written


def completions(document: Document, text: str) -> list[str]:
    *before, last = re.split(r"[\s,;:=]+", text.lstrip())
    first = folded(before[0]) if before else None
    setting = first if first in (*SETTINGS, "reach") else document.wanted
    players = list(document.clues.seating.players.labels) if document.clues else []
    cards = list(document.edition.cards.labels.values()) if document.edition else []
    names: list[str] = []
    keywords: list[str] = [] if before else list(SETTINGS)
    if setting == "deck":
        keywords = [*deck_names(), *keywords]
    elif setting in ("hand", "faceup", "rename", "reach"):
        names = cards
    elif setting == "seat" or (setting is None and not before):
        names = players
    elif setting is None:
        names, keywords = [*cards, *players], [NOBODY, SHOWS, *VERBS]
    start = folded(last)
    return [
        *(written(name) for name in names if folded(name).startswith(start)),
        *(keyword for keyword in keywords if folded(keyword).startswith(start)),
    ]
