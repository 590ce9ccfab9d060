"""Pairs of histories that some seats must not be able to tell apart.

Only `deduction_core.testing` loads this. It offers each function the positions of many games,
and compares every pair that it yields as the seats named would see it. The Judge knows the whole
story, so only the playing cards are hidden from that seat.
"""

from collections.abc import Callable, Iterator

from deduction_core import AnySetup
from deduction_core.games.cluelo.twins import common, lists, storyteller
from deduction_core.games.cluelo.twins.worlds import Game, Pairs, Rerolls


def declare(setup: AnySetup) -> Iterator[Callable[[Game, Rerolls], Pairs]]:
    """The twins that this table's options allow."""
    options = setup.options
    several_witnesses = len(options.scenario.characters) > setup.players + 1
    yield from (common.another_paper, common.another_culprit)
    yield from (common.other_advantage_cards, common.other_down_cards)
    yield from (common.another_accusation, common.another_deposition)
    if several_witnesses:
        yield common.another_eyewitness
    if options.judge == "storyteller":
        yield from (storyteller.another_find, storyteller.other_hypothesis_colours)
        yield from (storyteller.cleaned_or_not, storyteller.another_scapegoat)
        yield from (storyteller.accused_culprit_or_not, storyteller.upheld_or_not)
        if several_witnesses:
            yield storyteller.threatened_or_not
        return
    yield from (lists.another_scapegoat, lists.another_colour)
    yield from (lists.other_hypothesis_colours, lists.cleaned_or_not)
    # If all others lie, none can be mistaken for the eyewitness.
    if several_witnesses and options.liar_percent < 100:
        yield lists.threatened_or_not
