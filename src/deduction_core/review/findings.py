"""What a review finds, and its form as plain data."""

import attrs

from deduction_core.data.codec import to_plain
from deduction_core.data.plain import Plain
from deduction_core.engine.analysis import Moment


@attrs.frozen
class SeatReview:
    """One seat's game, or with `seat=None` a spectator's. It follows from that seat's log alone."""

    seat: int | None
    knew_at: int | None
    """The first step after which deduction left the seat one solution, if there was one."""
    candidates: tuple[tuple[int, int], ...]
    """Each step that changed the number of solutions in the seat's notebook, with that number."""
    moments: tuple[Moment, ...]

    def to_plain(self) -> Plain:
        """For JSON."""
        return {
            "seat": self.seat,
            "knew_at": self.knew_at,
            "candidates": [list(point) for point in self.candidates],
            "moments": [
                {
                    "step": moment.step,
                    "kind": moment.kind,
                    "text": moment.text,
                    "better": None if moment.better is None else to_plain(moment.better),
                }
                for moment in self.moments
            ],
        }


@attrs.frozen
class Review:
    """The review of every seat of a match, or of the one seat whose log it was."""

    seats: tuple[SeatReview, ...]

    def to_plain(self) -> Plain:
        """For JSON."""
        return {"seats": [seat.to_plain() for seat in self.seats]}
