"""A list to pick from by number or name."""

import re
import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import Any, Self

import attrs
from rich.text import Text

from frontends.terminal.screen import Screen, styled

_GAP = "  "


@attrs.frozen
class Menu:
    """Each entry has a number to type, and a label."""

    numbers: Sequence[int]
    labels: Sequence[str]
    notes: Sequence[str] = ()
    """Shown beside the labels, but not searched."""

    @classmethod
    def of(cls, values: Sequence[Any], labels: Sequence[str], notes: Sequence[str] = ()) -> Self:
        """Amounts and seats are their own numbers, so that typing 2 never means 3."""
        numeric = all(type(value) is int for value in values)
        return cls(values if numeric else range(1, len(values) + 1), labels, notes)

    def show(self, screen: Screen) -> None:
        first, last = self.numbers[0], self.numbers[-1]
        if list(self.labels) == list(map(str, self.numbers)) and last - first + 1 == len(
            self.labels
        ):
            screen.show("  " + screen.phrase("range", low=first, high=last))
            return
        digits = max(len(str(number)) for number in self.numbers)
        entries = [
            Text.assemble((f"{number:{digits}})", "bold cyan"), " ", styled(label))
            for number, label in zip(self.numbers, self.labels, strict=True)
        ]
        for entry, note in zip(entries, self.notes, strict=False):
            entry.append(f" {note}", "dim")
        screen.show(*_in_columns(entries, screen.width))

    def find(self, typed: str) -> list[int]:
        """The places of the entries that fit best: by number, whole name, start or any part."""
        numbers = list(map(str, self.numbers))
        if re.fullmatch(r"-?\d+", typed):
            return [numbers.index(typed)] if typed in numbers else []
        wanted, names = folded(typed), list(map(folded, self.labels))
        tests = (
            lambda name: name == wanted,
            lambda name: name.startswith(wanted),
            lambda name: all(f" {word}" in f" {name}" for word in wanted.split()),
            lambda name: len(wanted) > 2 and wanted in name,
        )
        found = ([place for place, name in enumerate(names) if fits(name)] for fits in tests)
        return next(filter(None, found), []) if wanted else []


def _in_columns(entries: list[Text], width: int) -> list[Text]:
    """One line if all fit. Else even columns, numbered downwards."""
    if sum(len(_GAP) + entry.cell_len for entry in entries) > width:
        widest = max(entry.cell_len for entry in entries)
        rows = ceil(len(entries) / max(width // (len(_GAP) + widest), 1))
        for entry in entries[:-rows]:
            entry.pad_right(widest - entry.cell_len)
    else:
        rows = 1
    return [Text(_GAP).join([Text(), *entries[row::rows]]) for row in range(rows)]


def folded(text: str) -> str:
    """Without case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = (
        " " if unicodedata.category(letter).startswith("P") else letter
        for letter in letters
        if not unicodedata.combining(letter)
    )
    return " ".join("".join(kept).split())
