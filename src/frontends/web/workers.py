"""Thinking and counting, in other processes.

In a thread they would share the interpreter with the event loop, and one busy bot would slow
every table. A worker reads the match from its journal, so nothing large is sent to it.
"""

import os
import signal
import sys
import warnings
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from anyio import BrokenWorkerProcess, CancelScope, CapacityLimiter, fail_after, to_process

from deduction_core import (
    AnyMatch,
    DeductionError,
    PluginError,
    TornLogWarning,
    load,
    to_plain,
)
from deduction_core.bots import advise
from frontends.web import page_data
from frontends.web.page_data import Plain
from frontends.web.replay_page import replay_page

T = TypeVar("T")

BOTS_AT_ONCE = 8
THINKING_SECONDS = 60


class Stopping(DeductionError):
    """The server is shutting down, so the page should ask again."""


class Workers:
    """Processes that start when they are needed, and end with the server."""

    def __init__(self) -> None:
        # Apart, so that no kind of work waits for another.
        self._bots = CapacityLimiter(BOTS_AT_ONCE)
        self._notebooks = CapacityLimiter(2)
        self._replays = CapacityLimiter(1)
        self._jobs: set[CancelScope] = set()

    async def move(self, log: Path, step: int, seat: int, bot: str) -> Plain:
        """A bot's legal move at this step. Raises `PluginError` if it gives none."""
        try:
            with fail_after(THINKING_SECONDS):
                return await self._run(self._bots, _move, log, step, seat, bot)
        except TimeoutError:
            raise PluginError(f"no move in {THINKING_SECONDS} s") from None
        except BrokenWorkerProcess:
            raise PluginError("its process died") from None

    async def sheet(self, log: Path, seat: int | None, lang: str) -> Plain | None:
        """A seat's notebook as it stands."""
        return await self._run(self._notebooks, _sheet, log, seat, lang)

    async def replay_page(self, log: Path, lang: str) -> bytes:
        """The replay page of the whole match."""
        return await self._run(self._replays, _replay_page, log, lang)

    def stop(self) -> None:
        """End all work. Whoever waits for some gets `Stopping`."""
        for job in self._jobs:
            job.cancel()

    async def _run(self, limiter: CapacityLimiter, work: Callable[..., T], *arguments: object) -> T:
        with CancelScope() as job:
            self._jobs.add(job)
            try:
                return await to_process.run_sync(
                    work, *arguments, cancellable=True, limiter=limiter
                )
            finally:
                self._jobs.remove(job)
        raise Stopping("the server is stopping")


def _move(log: Path, step: int, seat: int, bot: str) -> Plain:
    match = _read(log)
    match = match.fork() if match.step == step else match.at(step)
    try:
        action = advise(match, seat, bot)
        match.act(seat, action)
    except (Exception, SystemExit) as error:
        # The message may name the bot's cards, and the host who would read it is often a player.
        raise PluginError(type(error).__name__) from None
    plain: Plain = action if isinstance(action, dict) else to_plain(action)
    return plain


def _sheet(log: Path, seat: int | None, lang: str) -> Plain | None:
    return page_data.sheet(_read(log).seen_by(seat), lang)


def _replay_page(log: Path, lang: str) -> bytes:
    return replay_page(_read(log), lang)


def _read(log: Path) -> AnyMatch:
    _set_up_process()
    return _load(log, log.stat().st_size if log.exists() else 0)


@lru_cache(maxsize=8)
def _load(log: Path, size: int) -> AnyMatch:
    """The size is part of the cache's key: after a move, all seats ask for the same match."""
    return load(log)


@cache
def _set_up_process() -> None:
    # Ctrl-C reaches the workers too, but it is for the server to stop them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The server may be in the middle of writing a later record.
    warnings.simplefilter("ignore", TornLogWarning)
    if sys.platform != "win32":
        os.nice(10)
