"""All that a player's or spectator's browser is sent of a match, besides its notebook."""

from typing import Any

from deduction_core import AnyMatch, Choice, Narrator, to_plain
from frontends.summaries import progress
from frontends.web import page_data
from frontends.web.page_data import Plain


class SeatFeed:
    """Builds one seat's screen in one language, from that seat's events and choices alone."""

    def __init__(self, match: AnyMatch, seat: int | None, lang: str) -> None:
        self._match, self._seat = match, seat
        self._narrator = Narrator(match.setup, seat, lang)
        self._lines: list[Plain] = []

    def is_current(self, step: int, lines: int) -> bool:
        """Whether a page at this step, with this many lines of the story, is up to date."""
        self._catch_up()
        return (step, lines) == (self._match.step, len(self._lines))

    def update(self, since: int) -> Plain:
        """The screen as it is now, with the story from line number `since` on."""
        self._catch_up()
        match, seat = self._match, self._seat
        wording, view = self._narrator.wording, self._narrator.view
        choices = () if seat is None else match.legal(seat).choices
        # A page can be ahead only if a power cut took the end of the log. It then starts afresh.
        since = since if since <= len(self._lines) else 0
        return {
            **page_data.heading(match.setup, wording),
            **progress(match),
            "seat": seat,
            "since": since,
            "lines": self._lines[since:],
            "panels": page_data.panels(wording, view),
            "prompt": wording.prompt(view) if choices else "",
            "choices": [self._labelled(choice) for choice in choices],
        }

    def _catch_up(self) -> None:
        for delivery in self._match.deliveries(self._seat, len(self._lines)):
            self._lines.append(page_data.line(self._narrator, delivery))

    def _labelled(self, choice: Choice[Any]) -> Plain:
        wording, view = self._narrator.wording, self._narrator.view
        fields = [
            {
                "name": name,
                "label": wording.field(choice, name),
                "values": [to_plain(value) for value in values],
                "labels": [wording.value(choice, name, value, view) for value in values],
            }
            for name, values in choice.fields.items()
        ]
        return {"type": choice.type, "label": wording.choice(choice, view), "fields": fields}
