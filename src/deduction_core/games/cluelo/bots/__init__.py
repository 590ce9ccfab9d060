"""Cluelo's bots. docs/bots.md describes them."""
