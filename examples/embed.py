"""Embed Cluedo in a program: play seat 0 yourself, with full typing, against three bots.

Usage: python examples/embed.py [FILE]
"""

import sys

from deduction_core import IllegalAction, Match, paragraphs, save, story, verify
from deduction_core.bots import Bots, advise
from deduction_core.games.cluedo import CLUEDO, actions, events
from deduction_core.notebook import notebook


def main(path: str = "embed.dlog") -> None:
    names = ["South", "North", "East", "West"]
    match = Match.start(CLUEDO, players=4, seed="friday", options={"names": names})
    print("Your cards:", ", ".join(match.view(0).hand.cards))

    try:
        match.act(0, actions.EndTurn())
    except IllegalAction as refusal:
        print("Refused:", refusal)

    with Bots(match, dict.fromkeys((1, 2, 3), "notepad")) as bots:
        while not match.over:
            # A real app would build a menu from match.legal(0).choices here.
            for event in match.act(0, advise(match, 0, "sleuth")):
                if isinstance(event, events.Suggested):
                    print(f"You ask about {event.suspect}, {event.vehicle} and {event.city}.")
            bots.play()

    halfway = notebook(match.at(match.step // 2).seen_by(0))
    if halfway is not None:
        print(f"Halfway, {halfway.deals:,} deals fitted what you knew.")
    print(paragraphs(story(match.seen_by(0)))[-1])

    save(match, path)
    print("Verified:", verify(path).digest == match.digest)


if __name__ == "__main__":
    main(*sys.argv[1:])
