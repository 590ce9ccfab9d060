"""What the live table and the replay page both draw, as plain data."""

from fractions import Fraction
from typing import Any

import attrs

from deduction_core import (
    AnySeatLog,
    AnySetup,
    Delivery,
    LimitExceeded,
    Narrator,
    Said,
    Wording,
)
from deduction_core.notebook import notebook
from frontends.odds import percent

Plain = dict[str, Any]

TOO_LARGE: Plain = {"too_large": True}
_LIKELIEST = 3
_WORTH_LISTING = Fraction(1, 25)


def heading(setup: AnySetup, wording: Wording[Any, Any]) -> Plain:
    """What the game and its seats are called."""
    return {
        "title": wording.title() or setup.rules.id,
        "seats": [wording.seat(seat) for seat in range(setup.seats)],
    }


def line(narrator: Narrator[Any, Any], delivery: Delivery[Any]) -> Plain:
    """Tell a seat's next event."""
    told = narrator.tell(delivery.event, delivery.step)
    return attrs.asdict(told) | {"talk": isinstance(delivery.event, Said)}


def panels(wording: Wording[Any, Any], view: object) -> list[Plain]:
    """The table as a view knows it."""
    return [attrs.asdict(panel) for panel in wording.panels(view)]


def sheet(log: AnySeatLog, lang: str) -> Plain | None:
    """A seat's notebook in percent, or None if it has none."""
    try:
        found = notebook(log, lang)
    except LimitExceeded:
        return TOO_LARGE
    if found is None:
        return None
    # A very long list of solutions is cut short.
    listed_all = sum(candidate.deals for candidate in found.solutions) == found.deals
    return {
        "holders": [holder.label for holder in found.holders],
        "sections": [
            {
                "label": section.label,
                "rows": [
                    {"label": row.label, "odds": [percent(n, found.deals) for n in row.counts]}
                    for row in section.rows
                ],
            }
            for section in found.sections
        ],
        "left": f"{len(found.solutions)}{'' if listed_all else '+'}",
        "likeliest": [
            {"label": candidate.label, "odds": percent(candidate.deals, found.deals)}
            for candidate in found.solutions[:_LIKELIEST]
            if candidate.deals >= found.deals * _WORTH_LISTING
        ],
    }
