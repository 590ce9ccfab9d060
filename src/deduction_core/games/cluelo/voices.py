"""The voices in which each seat may talk. They follow from the public state alone."""

from deduction_core import Voice
from deduction_core.games.cluelo.state import View
from deduction_core.games.cluelo.terms import COLOURS

WITNESS_PREFIX = "witness:"
"""A scenario may give a character any id, so a Witness's voice needs a prefix of its own."""

_SUSPECT = Voice("suspect")
_JUDGE = (
    Voice("narrator", "narration"),
    Voice("card", "signal", COLOURS),
    Voice("officer"),
    Voice("commissioner"),
)


def voices(view: View) -> tuple[Voice, ...]:
    """An Actor speaks as their Suspect, and the Judge as everyone else."""
    table, seat = view.table, view.seat
    if seat is None:
        return ()
    if seat != table.judge:
        return (_SUSPECT,) if seat < len(table.characters) else ()
    # Until all have picked, any character may still become an Actor's.
    witnesses = table.witnesses if len(table.characters) == table.players else ()
    return (*_JUDGE, *(Voice(WITNESS_PREFIX + witness) for witness in witnesses))
