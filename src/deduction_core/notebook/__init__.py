"""Exact deduction: counts the deals that fit what is known. It knows cards and facts, no game."""

from deduction_core.notebook.sheet import Candidate, Holder, Notebook, Row, Section, notebook

__all__ = ["Candidate", "Holder", "Notebook", "Row", "Section", "notebook"]
