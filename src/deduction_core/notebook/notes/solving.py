"""Exact odds and advice from the notes of a game at a real table."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any

import attrs

from deduction_core.data.errors import BadData, BadOptions, LimitExceeded, unknown_name
from deduction_core.data.plain import Plain
from deduction_core.engine.sheet import Notebook
from deduction_core.engine.wording import LANGUAGES
from deduction_core.notebook.counting.deals import Deals
from deduction_core.notebook.counting.facts import Puzzle
from deduction_core.notebook.labelling import make_notebook
from deduction_core.notebook.notes.advice import best_suggestion
from deduction_core.notebook.notes.clues import Clue, ClueReader
from deduction_core.notebook.notes.form import ENTRY_LISTS, read_notes


@attrs.frozen
class Findings:
    """What follows from some notes."""

    notebook: Notebook
    suggestion: tuple[str, ...] | None
    """The ids of the cards to suggest next. None once the solution is certain."""

    def to_plain(self) -> Plain:
        """For JSON: the notebook's fields, and `suggestion`."""
        return self.notebook.to_plain() | {"suggestion": self.suggestion and list(self.suggestion)}


def solve(notes: Mapping[str, Any], lang: str = "en") -> Findings:
    """Work out notes in the form of docs/notebook.md. Raises `BadData` if they are malformed or
    contradict themselves, and `LimitExceeded` if the position is too large."""
    if lang not in LANGUAGES:
        raise BadOptions(unknown_name("language", lang, LANGUAGES))
    reader = ClueReader(read_notes(notes))
    clues = list(reader.clues(key for key in notes if key in ENTRY_LISTS))
    deals = _count(reader.puzzle, clues)
    if not deals.total:
        entry = _first_impossible(reader.puzzle, clues).entry
        raise BadData(f"the notes contradict themselves: no deal fits them up to {entry}")
    sheet = make_notebook(deals, reader.deck, reader.players, lang)
    seats = list(range(len(reader.players)))
    asked = seats if reader.me is None else seats[reader.me + 1 :] + seats[: reader.me]
    return Findings(sheet, best_suggestion(deals, asked) if len(sheet.solutions) > 1 else None)


def _count(puzzle: Puzzle, clues: list[Clue]) -> Deals:
    return Deals(attrs.evolve(puzzle, facts=tuple(fact for clue in clues for fact in clue.facts)))


def _first_impossible(puzzle: Puzzle, clues: list[Clue]) -> Clue:
    def impossible(last: int) -> bool:
        try:
            return not _count(puzzle, clues[: last + 1]).total
        except LimitExceeded:
            # So much is still open that it cannot be counted: look among the later entries.
            return False

    return clues[bisect_left(range(len(clues) - 1), True, key=impossible)]
