"""A match in play: its journal, its bots, and the pages that wait for its next change."""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import attrs

from deduction_core import (
    AnyMatch,
    DeductionError,
    IllegalAction,
    Journal,
    LimitExceeded,
    PluginError,
    Said,
    StaleStep,
)
from deduction_core.bots import advise
from frontends.console import complain
from frontends.web.page_data import Plain
from frontends.web.seat_feed import SeatFeed
from frontends.web.workers import Stopping, Workers

REMARKS_IN_A_BURST = 5
BURST_SECONDS = 10
REMARKS_A_GAME = 500
_RETRY_SECONDS = 5


class TooMuchTalk(LimitExceeded):
    """A seat has talked too fast."""


class OutOfRemarks(LimitExceeded):
    """A seat has said all that it may in one game."""


@attrs.frozen
class Occupant:
    """Who has a seat: either a person's secret key or a bot's name."""

    key: str | None = None
    bot: str | None = None


@attrs.frozen
class Seating:
    """Who may come to a table. It is kept beside the log."""

    opened: int
    places: tuple[Occupant, ...]
    spectator_key: str

    @property
    def keys(self) -> dict[int | None, str]:
        """The secret of each person's seat, and under None that of the spectators."""
        people = [(seat, place.key) for seat, place in enumerate(self.places) if place.key]
        return dict([*people, (None, self.spectator_key)])


class LiveTable:
    """Made and used on the event loop. `pace` is the least time that a bot takes for a move."""

    def __init__(
        self,
        match: AnyMatch,
        seating: Seating,
        log: Path,
        workers: Workers,
        pace: float,
    ) -> None:
        self.match, self.seating, self.log = match, seating, log
        self.id = log.stem
        self.closed = False
        self.last_seen: dict[int | None, float] = {}
        self._workers, self._pace = workers, pace
        self._journal = None if match.over else Journal(match, log)
        self._change = asyncio.Event()
        self._feeds: dict[tuple[int | None, str], SeatFeed] = {}
        self._sheets: dict[tuple[int | None, str], tuple[int, Plain | None]] = {}
        self._remarks = Counter(said.seat for said in match.events(None) if isinstance(said, Said))
        self._spoke_at: dict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=REMARKS_IN_A_BURST)
        )
        self._bots = [
            asyncio.create_task(self._run_bot(seat, place.bot))
            for seat, place in enumerate(seating.places)
            if place.bot
        ]

    @property
    def next_change(self) -> asyncio.Event:
        """Is set at the next move or remark, or when the table closes."""
        return self._change

    def feed(self, seat: int | None, lang: str) -> SeatFeed:
        """The source of what a seat's page shows."""
        if (seat, lang) not in self._feeds:
            self._feeds[seat, lang] = SeatFeed(self.match, seat, lang)
        return self._feeds[seat, lang]

    async def notebook(self, seat: int | None, lang: str) -> Plain | None:
        """A seat's odds. They are kept until the next step, since many spectators ask alike."""
        step = self.match.step
        counted_at, sheet = self._sheets.get((seat, lang), (None, None))
        if counted_at != step:
            sheet = await self._workers.sheet(self.log, seat, lang)
            self._sheets[seat, lang] = step, sheet
        return sheet

    def act(self, seat: int, action: Mapping[str, Any], step: int) -> None:
        """Play a move that was chosen at this step, unless its decision has passed."""
        if step > self.match.step:
            raise StaleStep(f"the table has not come to step {step}")
        self.match.act(seat, action, step=step)
        self._notify_change()

    def say(self, seat: int, text: str) -> None:
        """Talk to the table, within the limits."""
        now, before = time.monotonic(), self._spoke_at[seat]
        if self._remarks[seat] >= REMARKS_A_GAME:
            raise OutOfRemarks(f"a seat can make {REMARKS_A_GAME} remarks in a game")
        if len(before) == REMARKS_IN_A_BURST and now - before[0] < BURST_SECONDS:
            raise TooMuchTalk(f"a seat can make {REMARKS_IN_A_BURST} remarks in {BURST_SECONDS} s")
        self.match.say(seat, text)
        before.append(now)
        self._remarks[seat] += 1
        self._notify_change()

    def close(self) -> None:
        """Stop the bots, answer the waiting pages, and release the log."""
        self.closed = True
        for bot in self._bots:
            bot.cancel()
        self._notify_change()

    def _notify_change(self) -> None:
        if self._journal is not None and (self.closed or self.match.over):
            self._journal.close()
        self._change.set()
        self._change = asyncio.Event()

    async def _run_bot(self, seat: int, bot: str) -> None:
        while not self.match.over:
            if seat not in self.match.to_act:
                await self.next_change.wait()
                continue
            try:
                await self._play_bot(seat, bot)
            except Stopping:
                return
            except DeductionError as error:
                complain(f"table {self.id}: {error}")
                await asyncio.sleep(_RETRY_SECONDS)

    async def _play_bot(self, seat: int, bot: str) -> None:
        position, due = self.match.fork(), time.monotonic() + self._pace
        try:
            action = await self._workers.move(self.log, position.step, seat, bot)
        except PluginError as error:
            complain(f"table {self.id}: the bot {bot} failed ({error}), so it moves at random")
            action = advise(position, seat, "random")
        # Thinking is part of the pause, so that a quick answer looks the same as a hard one.
        await asyncio.sleep(due - time.monotonic())
        # Where several seats are awaited, another's move may have ended this decision.
        with suppress(IllegalAction):
            self.act(seat, action, position.step)
