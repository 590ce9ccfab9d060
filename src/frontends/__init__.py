"""Thin adapters that drive or replay games. None of them holds a rule."""
