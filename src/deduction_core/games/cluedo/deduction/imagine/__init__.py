"""Whole histories that fit one seat's events."""
