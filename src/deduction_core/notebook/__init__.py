"""Exact deduction: counts the deals that fit what is known. It knows cards and facts, no game."""

from deduction_core.engine.sheet import Candidate, Holder, Notebook, Row, Section
from deduction_core.notebook.notes.solving import Findings, solve
from deduction_core.notebook.sheet import Notetaker, notebook
from deduction_core.notebook.worlds import imagine

__all__ = [
    "Candidate",
    "Findings",
    "Holder",
    "Notebook",
    "Notetaker",
    "Row",
    "Section",
    "imagine",
    "notebook",
    "solve",
]
