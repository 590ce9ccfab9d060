"""Imagined worlds: whole histories that fit what one seat has seen."""
