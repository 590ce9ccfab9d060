"""A player's sheet. It marks the cards that they hold or saw, and concludes nothing from a pass."""

from deduction_core import Pad, PadRow, PadSection
from deduction_core.gamekit import SOLUTION, Holder, capitalised
from deduction_core.games.cluedo.deck import CATEGORIES
from deduction_core.games.cluedo.state import View
from deduction_core.games.cluedo.wording.vocabulary import Vocabulary


def fill_in(words: Vocabulary, view: View) -> Pad:
    table, hand = view.table, view.hand
    players = [Holder(str(seat), words.seat(seat)) for seat in range(table.players)]
    columns = (*players, Holder(SOLUTION, words.phrase("pad.solution")))
    solution = table.result.solution if table.result else hand.solution or ()
    seen_at = dict.fromkeys(hand.cards, view.seat) | dict.fromkeys(solution, len(players))
    seen_at |= {sighting.card: sighting.holder for sighting in hand.seen}
    seen_whole = {view.seat if hand.cards else None, len(players) if solution else None}
    unseen = tuple(False if column in seen_whole else None for column in range(len(columns)))

    def row(card: str) -> PadRow:
        known = tuple(column == seen_at.get(card) for column in range(len(columns)))
        return PadRow(card, words.deck.titles[card], known if card in seen_at else unseen)

    sections = (
        PadSection(category, capitalised(words.feature(category)), tuple(map(row, cards)))
        for category, cards in zip(CATEGORIES, words.index.categories, strict=True)
    )
    return Pad(columns, tuple(sections))
