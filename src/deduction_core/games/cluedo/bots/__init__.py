"""Cluedo's bots. docs/bots.md describes them."""
