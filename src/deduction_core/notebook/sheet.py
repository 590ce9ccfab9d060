"""A seat's notebook, for any game that keeps one."""

from deduction_core.engine.seat_log import AnySeatLog, check_seat_log
from deduction_core.engine.sheet import Notebook


def notebook(log: AnySeatLog, lang: str = "en") -> Notebook | None:
    """What follows from a seat's log. None if the game keeps no notebook, or has not dealt yet.
    Raises `LimitExceeded` if the position is too large to count."""
    check_seat_log(log)
    return log.setup.rules.notebook(log, lang)
