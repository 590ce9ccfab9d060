"""Puts names to the counts."""

from collections.abc import Mapping

import attrs

from deduction_core.notebook.counting import Deals
from deduction_core.notebook.sheet import SOLUTION, Candidate, Holder, Notebook, Row, Section

MOST_SOLUTIONS = 1000
SOLUTION_LABELS = {"en": "Solution", "de": "Lösung", "fr": "Solution"}


@attrs.frozen
class Labels:
    """What a deck's categories, in their order, and its cards are called, by id."""

    categories: Mapping[str, str]
    cards: Mapping[str, str]


def labelled(deals: Deals, labels: Labels, players: Mapping[str, str], lang: str) -> Notebook:
    """The notebook of these deals. `players` has the label of each by id, in their order."""
    holders = {**players, SOLUTION: SOLUTION_LABELS[lang]}
    rows = (
        tuple(Row(card, labels.cards[card], tuple(deals.counts[card])) for card in category)
        for category in deals.puzzle.categories
    )
    return Notebook(
        deals.total,
        tuple(map(Holder, holders, holders.values())),
        tuple(map(Section, labels.categories, labels.categories.values(), rows)),
        tuple(
            Candidate(cards, ", ".join([labels.cards[card] for card in cards]), count)
            for cards, count in deals.solutions(MOST_SOLUTIONS).items()
        ),
    )
