"""Who has seen which of the own cards, and which to show next."""

from collections.abc import Iterable

from deduction_core.notebook.notes.clues import Clues


def seen_by(clues: Clues) -> dict[str, tuple[str, ...]]:
    """For each card of the own hand, the players who were shown it."""
    revealed = sorted({pair for clue in clues.all for pair in clue.revealed})
    return {
        card: tuple(clues.seating.name(seat) for shown, seat in revealed if shown == card)
        for card in clues.hand
    }


def card_to_show(clues: Clues, asker: str, asked_for: Iterable[str]) -> str | None:
    """A card that the asker has seen, or else the one that most others have, or else one of the
    smallest category, which is the quickest to work out anyway. None if the hand has none."""
    seen, edition = seen_by(clues), clues.edition

    def cost(card: str) -> tuple[bool, int, int]:
        category = edition.categories[edition.category_of[card]]
        return asker not in seen[card], -len(seen[card]), len(category)

    return min((card for card in asked_for if card in seen), key=cost, default=None)
