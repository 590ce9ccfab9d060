"""Reads the notes of a game at a real table, and solves them."""
