"""A game to start from, and ways to read what came of it."""

from deduction_core import load

# Seat 0 holds Green, Plum, seaplane and automobile. Its first choice is a suggestion in London.
FRIDAY = ("cluedo", "--seed", "friday", "--bots", "notepad", "--out", "game.dlog")
RESUME = ("--resume", "game.dlog")


def actions(seat=0):
    records = load("game.dlog").records(1)
    return [record["action"] for record in records if record["seat"] == seat and record["action"]]


def flowed(text):
    return " ".join(text.split())
