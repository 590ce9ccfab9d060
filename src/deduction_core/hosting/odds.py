"""Keeps one seat's notebook at a hosted table, so that each fact is counted once."""

from threading import Lock

from deduction_core.engine.match import AnyMatch
from deduction_core.engine.setup import AnySetup
from deduction_core.engine.sheet import Notebook
from deduction_core.notebook.sheet import Notetaker


class Odds:
    """It has a lock of its own, since counting can take long and must not hold up the table."""

    def __init__(self, setup: AnySetup, seat: int | None, lang: str) -> None:
        self._seat, self._noted = seat, 0
        self._notetaker = Notetaker(setup, seat, lang)
        self._lock = Lock()

    def notebook(self, match: AnyMatch) -> Notebook | None:
        with self._lock:
            for delivery in match.deliveries(self._seat, self._noted):
                self._notetaker.note(delivery.event, delivery.step)
                self._noted += 1
            return self._notetaker.notebook()
