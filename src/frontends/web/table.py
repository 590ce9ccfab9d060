"""A match in play: its journal, its bots, and the pages that wait for its next change.

Only the event loop touches the match. A bot thinks in a thread, on a fork of it.
"""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

import attrs

from deduction_core import (
    FileError,
    IllegalAction,
    Journal,
    LimitExceeded,
    Match,
    Said,
    StaleStep,
)
from deduction_core.bots import advise
from frontends.console import complain
from frontends.web.screen import Screen

T = TypeVar("T")

REMARKS_IN_A_BURST = 5
BURST_SECONDS = 10
REMARKS_A_GAME = 500
_RETRY_SECONDS = 5


class TooMuchTalk(LimitExceeded):
    """A seat has talked too fast, or too much."""


@attrs.frozen
class Place:
    """A seat, which has either a person's secret key or a bot's name."""

    key: str | None = None
    bot: str | None = None


@attrs.frozen
class Seating:
    """Who may come to a table. It is kept beside the log."""

    opened: int
    places: tuple[Place, ...]
    spectator_key: str

    @property
    def keys(self) -> dict[int | None, str]:
        """The secret of each person's seat, and under None that of the spectators."""
        people = [(seat, place.key) for seat, place in enumerate(self.places) if place.key]
        return dict([*people, (None, self.spectator_key)])


class Table:
    """Made and used on the event loop. `pace` is the least time that a bot takes for a move."""

    def __init__(
        self, match: Match[Any, Any, Any], seating: Seating, log: Path, pace: float
    ) -> None:
        self.match, self.seating = match, seating
        self.id = log.stem
        self.closed = False
        self.last_seen: dict[int | None, float] = {}
        self._pace = pace
        self._journal = None if match.over else Journal(match, log)
        self._change = asyncio.Event()
        self._screens: dict[tuple[int | None, str], Screen] = {}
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

    def screen(self, seat: int | None, lang: str) -> Screen:
        """What a seat's page shows."""
        if (seat, lang) not in self._screens:
            self._screens[seat, lang] = Screen(self.match, seat, lang)
        return self._screens[seat, lang]

    def act(self, seat: int, action: Mapping[str, Any], step: int) -> None:
        """Play a move that was chosen at this step, unless its decision has passed."""
        if step > self.match.step:
            raise StaleStep(f"the table has not come to step {step}")
        self.match.act(seat, action, step=step)
        self._announce()

    def say(self, seat: int, text: str) -> None:
        """Talk to the table, within the limits."""
        now, before = time.monotonic(), self._spoke_at[seat]
        if self._remarks[seat] >= REMARKS_A_GAME:
            raise LimitExceeded(f"a seat can make {REMARKS_A_GAME} remarks in a game")
        if len(before) == REMARKS_IN_A_BURST and now - before[0] < BURST_SECONDS:
            raise TooMuchTalk(f"a seat can make {REMARKS_IN_A_BURST} remarks in {BURST_SECONDS} s")
        self.match.say(seat, text)
        before.append(now)
        self._remarks[seat] += 1
        self._announce()

    def close(self) -> None:
        """Stop the bots, answer the waiting pages, and release the log."""
        self.closed = True
        for bot in self._bots:
            bot.cancel()
        self._announce()

    def _announce(self) -> None:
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
            except (FileError, LimitExceeded) as error:
                complain(f"table {self.id}: {error}")
                await asyncio.sleep(_RETRY_SECONDS)

    async def _play_bot(self, seat: int, bot: str) -> None:
        position = self.match.fork()
        # Thinking during the pause keeps a quick answer from looking different from a hard one.
        action, _ = await asyncio.gather(
            _in_thread(partial(self._advice, position, seat, bot)), asyncio.sleep(self._pace)
        )
        # Where several seats are awaited, another's move may have ended this decision.
        with suppress(IllegalAction):
            self.act(seat, action, position.step)

    def _advice(self, position: Match[Any, Any, Any], seat: int, bot: str) -> Any:
        try:
            action = advise(position, seat, bot)
            position.fork().act(seat, action)
        except Exception as error:
            # Its message may name the bot's cards, and the host is often a player.
            cause = type(error).__name__
            complain(f"table {self.id}: the bot {bot} failed ({cause}), so it moves at random")
            return advise(position, seat, "random")
        return action


def _in_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """Unlike in a pool, slow work here holds up neither other work nor the program's end."""
    outcome: Future[T] = Future()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)
