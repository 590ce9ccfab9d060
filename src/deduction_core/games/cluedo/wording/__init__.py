"""Cluedo in words: its sentences, its panels, its lessons, and the names that they are made of."""

from deduction_core.games.cluedo.wording.hooks import CluedoWording

__all__ = ["CluedoWording"]
