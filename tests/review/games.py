"""Games for the tests of notetakers and reviews."""

from deduction_core import Chance, Match, to_plain
from deduction_core.games.cluedo.deck import standard_deck
from examples.mole.mole import MOLE

GAMES = [
    ("cluedo", {}),
    ("cluedo", {"variant": "one_against_all"}),
    ("cluelo", {"judge": "human"}),
    (MOLE, {}),
]


def cautious_game(game, options, *, seed=0, most_steps=400, daring=0):
    """Three players move at random, but accuse only `daring` times in a hundred chances."""
    match, chance = Match.start(game, 3, seed, options), Chance.seeded(seed)
    while not match.over and match.step < most_steps:
        seat = match.to_act[0]
        choices = match.legal(seat).choices
        safe = [choice for choice in choices if not choice.risky]
        choice = choices[-1] if chance.below(100) < daring else chance.pick(safe or choices)
        match.act(seat, chance.pick(choice))
    return match


def large_deck(size):
    """A deck with this many cards in each category, and only suggestions to play."""
    kinds = ("suspects", "vehicles", "cities")
    cards = {kind: [{"id": f"{kind}_{number}"} for number in range(size)] for kind in kinds}
    suggestions = [{"id": "suggestion", "kind": "suggestion", "count": 20}]
    return to_plain(standard_deck()) | cards | {"detective_cards": suggestions}
