"""The open matches, each with its journal and its stories so far."""

from collections.abc import Sequence
from itertools import count
from typing import Any, cast

from deduction_core import AnyMatch, Event, Journal, LimitExceeded, Line, Narrator, to_plain
from frontends.stdio.faults import refusal, shortened
from frontends.stdio.shapes import Delivery, Outcome, Progress, Status
from frontends.summaries import progress

MAX_MATCHES = 10_000


class OpenMatch:
    """One open match. It remembers each seat's count and story, so that polling is cheap."""

    def __init__(self, name: str, match: AnyMatch, journal: Journal | None) -> None:
        self.name = name
        self.match = match
        self.journal = journal
        self._counted: dict[int | None, int] = {}
        self._stories: dict[tuple[int | None, str], tuple[Narrator[Any, Any], list[Line]]] = {}

    def status(self) -> Status:
        """For the host alone, since it holds the digest."""
        return {"match": self.name, **self._progress(), "digest": self.match.digest}

    def outcome(self, seat: int, events: Sequence[Event], lang: str | None) -> Outcome:
        """For the seat that has just caused and seen these events."""
        step, first = self.match.step, self.count_events(seat) - len(events)
        seen = [self._plain(seat, n, step, event, lang) for n, event in enumerate(events, first)]
        return {**self._progress(), "events": seen}

    def deliveries(self, seat: int | None, since: int, lang: str | None) -> list[Delivery]:
        """A seat's events from number `since` on."""
        seen = self.match.deliveries(seat, since)
        return [self._plain(seat, item.n, item.step, item.event, lang) for item in seen]

    def count_events(self, seat: int | None) -> int:
        """How many events a seat has seen."""
        before = self._counted.get(seat, 0)
        now = self._counted[seat] = before + len(self.match.events(seat, before))
        return now

    def _progress(self) -> Progress:
        return cast(Progress, progress(self.match))

    def _plain(
        self, seat: int | None, n: int, step: int, event: Event, lang: str | None
    ) -> Delivery:
        delivery: Delivery = {"n": n, "step": step, "event": to_plain(event)}
        if lang is not None:
            line = self._line(seat, n, lang)
            delivery["sentence"], delivery["opens_paragraph"] = line.text, line.opens_paragraph
        return delivery

    def _line(self, seat: int | None, n: int, lang: str) -> Line:
        # Taken out while in use: a narrator that fails in mid-event must not be asked again.
        story = self._stories.pop((seat, lang), None)
        narrator, lines = story or (Narrator(self.match.setup, seat, lang), [])
        if n >= len(lines):
            untold = self.match.deliveries(seat, len(lines))
            lines += [narrator.tell(item.event, item.step) for item in untold]
        self._stories[seat, lang] = narrator, lines
        return lines[n]


class OpenMatches:
    """The open matches by name. A name is never given out twice."""

    def __init__(self) -> None:
        self._open: dict[str, OpenMatch] = {}
        self._numbers = count(1)

    def __getitem__(self, name: str) -> OpenMatch:
        if name not in self._open:
            problem = (
                f"no open match is called {shortened(name)!r}; use what new, load or fork gave"
            )
            raise refusal("unknown_match", problem)
        return self._open[name]

    def add(self, match: AnyMatch, journal: str | None = None, *, fsync: bool = False) -> OpenMatch:
        """Open a match, with a journal if there is a path for one."""
        if len(self._open) >= MAX_MATCHES:
            raise LimitExceeded(f"at most {MAX_MATCHES} matches can be open; close one first")
        attached = None if journal is None else Journal(match, journal, fsync=fsync)
        opened = OpenMatch(f"m{next(self._numbers)}", match, attached)
        self._open[opened.name] = opened
        return opened

    def remove(self, name: str) -> None:
        """Forget a match, and release its journal."""
        journal = self[name].journal
        del self._open[name]
        if journal is not None:
            journal.close()

    def close(self) -> None:
        """Forget them all."""
        for name in list(self._open):
            self.remove(name)
