"""What the live table and the replay page both draw, as plain data."""

from typing import Any

from deduction_core import AnySetup, Wording

Plain = dict[str, Any]

TOO_LARGE: Plain = {"too_large": True}
LIKELIEST = 3
"""How many solutions a notebook shows."""


def heading(setup: AnySetup, wording: Wording[Any, Any]) -> Plain:
    """What the game and its seats are called."""
    return {
        "title": wording.title() or setup.rules.id,
        "seats": [wording.seat(seat) for seat in range(setup.seats)],
    }
