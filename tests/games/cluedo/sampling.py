"""Decks of any size, and games in which everything happens."""

from deduction_core import Chance, Match, to_plain
from deduction_core.games.cluedo import CLUEDO, Options

_FEATURES = [("female", "male"), ("air", "blue", "red"), ("north", "south", "west")]


def deck_of(*sizes):
    """The standard detective cards, with this many suspects, vehicles and cities."""
    deck = to_plain(Options().deck)
    for name, size, kinds in zip(["suspects", "vehicles", "cities"], sizes, _FEATURES, strict=True):
        ways = min(size, 2)
        deck[name] = [
            {"id": f"{name[0]}{n}", "features": list(kinds[n % 2 :: ways])} for n in range(size)
        ]
    return deck


def rash_game(players, options, seed, caution=60):
    """Random play, with talk and now and then a wild accusation."""
    match, chance = Match.start(CLUEDO, players, seed, options), Chance.seeded(seed)
    while not match.over:
        seat = match.to_act[0]
        choices = match.legal(seat).choices
        if chance.below(caution):
            choices = [choice for choice in choices if choice.type != "accuse"]
        if not chance.below(30):
            match.say(seat, "Hm.")
        match.act(seat, chance.pick(chance.pick(choices)))
    return match
