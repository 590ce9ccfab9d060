"""The one class through which an application hosts its games."""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from threading import TIMEOUT_MAX
from types import EllipsisType
from typing import Any, Self

import attrs

from deduction_core.bots.protocol import BotFactory
from deduction_core.bots.seating import advise
from deduction_core.data.building import replace_at
from deduction_core.data.claims import PathLike
from deduction_core.data.errors import (
    BadOptions,
    DeductionError,
    IllegalAction,
    LimitExceeded,
    StoreError,
    UnknownMatch,
    check_argument,
    quote,
)
from deduction_core.engine import conduct
from deduction_core.engine.match import AnyMatch, Match
from deduction_core.engine.panels import Pad
from deduction_core.engine.registry import check_rules
from deduction_core.engine.rules import AnyRules
from deduction_core.engine.seat_log import Delivery, check_count
from deduction_core.engine.sheet import Notebook
from deduction_core.engine.tags import Tags, checked_tags
from deduction_core.hosting import settings
from deduction_core.hosting.live import Edit, LiveTables, checked_id, no_such_match
from deduction_core.hosting.news import News
from deduction_core.hosting.odds import MakeNotetaker
from deduction_core.hosting.roster import Roster
from deduction_core.hosting.screen import Screen, SheetKind
from deduction_core.hosting.stores import open_store
from deduction_core.hosting.stores.memory import MemoryStore
from deduction_core.hosting.stores.protocol import Store
from deduction_core.hosting.table import Note, Outcome, Settings, Summary, Table
from deduction_core.hosting.talk import add_talk
from deduction_core.hosting.work import Think, Worker
from deduction_core.notebook.sheet import Notetaker
from deduction_core.text.story import Line

MAX_SLOT_BYTES = 64 << 10


class Host:
    """Hosts any number of matches in one store, which other hosts may share. It is safe across
    threads. When a call returns, its change is durable; when it is refused, nothing has changed.

    `store` is a URL, a folder's `Path`, your own `Store`, or None for memory. `games` and `bots`
    are those that are not installed. A bot takes at least `pace` seconds for a move, and `stand_in`
    moves for it after `think_seconds`. `think(match, seat, name)` takes the place of running an
    installed bot here, so that it can run elsewhere; `notetaker(setup, seat, lang)` does the same
    for counting the odds. `cache` is how many matches stay in memory. Without `tag_moves` no record
    says who moved, so a log has the digest of a bare match.
    """

    def __init__(
        self,
        store: str | os.PathLike[str] | Store | None = None,
        *,
        clock: Callable[[], float] = time.time,
        games: Iterable[AnyRules] = (),
        bots: Mapping[str, BotFactory] | None = None,
        allow_exec: bool = False,
        pace: float = 0,
        think: Think | None = None,
        think_seconds: float | None = 60,
        notetaker: MakeNotetaker = Notetaker,
        cache: int = 1000,
        tag_moves: bool = True,
    ) -> None:
        if not callable(clock):
            raise BadOptions(f"clock is a function that gives the time, not {quote(clock)}")
        if not callable(notetaker):
            raise BadOptions(f"notetaker makes something like a Notetaker, not {quote(notetaker)}")
        check_count("cache", cache)
        check_argument(tag_moves, bool, "true or false for tag_moves")
        check_argument(allow_exec, bool, "true or false for allow_exec")
        check_argument(pace, int | float, "seconds for pace")
        check_argument(think_seconds, int | float | None, "seconds for think_seconds")
        check_argument(games, Iterable, "a list of games' rules")
        check_argument(bots, Mapping | None, "a dict of bots by name")
        self._games: dict[str, AnyRules] = {}
        for rules in games:
            check_rules(rules)
            self._games[rules.id] = rules
        self._notetaker = notetaker
        self._roster = Roster(bots or {}, allow_exec=allow_exec)
        self._owns_store = not hasattr(store, "claim")
        self._store: Store = open_store(store) if self._owns_store else store  # type: ignore[arg-type,assignment]
        self._tables = LiveTables(self._store, self._games, clock, cache)
        self._news = News(self._tables)
        self._worker = Worker(
            self._tables,
            self._roster,
            pace=min(pace, TIMEOUT_MAX),
            think=think,
            think_seconds=think_seconds,
            tag_moves=tag_moves,
        )

    def create(
        self,
        game: str | AnyRules,
        players: int | None = None,
        seed: str | int | None = None,
        options: object = None,
        *,
        bots: Mapping[int, str | BotFactory | None] | None = None,
        move_seconds: float | None = None,
        tags: Tags | None = None,
        whispers: bool = True,
        sheet: SheetKind = "odds",
    ) -> str:
        """Deal a match, and return its id. Seats without a bot are people's."""
        match = Match.start(
            self._games.get(game, game) if isinstance(game, str) else game,
            players,
            seed,
            options,
            tags=tags,
        )
        return self.add(match, bots=bots, move_seconds=move_seconds, whispers=whispers, sheet=sheet)

    def add(
        self,
        match: AnyMatch,
        *,
        bots: Mapping[int, str | BotFactory | None] | None = None,
        move_seconds: float | None = None,
        whispers: bool = True,
        sheet: SheetKind = "odds",
        journal: PathLike | None = None,
        fsync: bool = False,
    ) -> str:
        """Host a copy of a match that exists already, such as a loaded one, and return its id.

        A host without a store can keep its log in a `journal`, as a `Journal` would.
        """
        check_argument(match, Match, "a Match")
        seating = settings.seating(match.setup, bots, self._roster)
        chosen = Settings(seating, settings.milliseconds(move_seconds), whispers, sheet)
        return self._add(match.fork(), settings.checked(chosen), journal, fsync=fsync)

    def rematch(self, id: str) -> str:
        """A new match with the same people and settings, in which each player has moved on by one
        seat. The old match's screens then name it, and whoever asks again gets the same one."""
        with self._tables.current(id) as live:
            match, before = live.match, live.table
        if before.rematch is not None:
            with suppress(UnknownMatch):
                return self.summary(before.rematch).id
        dealt = self._add(*settings.next_game(match, before.settings))

        def edit(match: AnyMatch, table: Table, now: int) -> Note | None:
            return Note(rematch=dealt) if table.rematch == before.rematch else None

        try:
            self._tables.change(id, edit)
        except DeductionError:
            with suppress(DeductionError):
                self.delete(dealt)
            raise
        named = self.summary(id).rematch or dealt
        if named != dealt:  # Another host was quicker.
            self.delete(dealt)
        return named

    def delete(self, id: str) -> None:
        """Remove a match for good, with all that is kept beside it."""
        self._tables.check_open()
        found = self._store.delete(checked_id(id))
        self._tables.forget(id)
        self._roster.dismiss(id)
        if not found:
            raise no_such_match(id)

    def act(
        self,
        id: str,
        seat: int,
        action: Any,
        *,
        step: int | None = None,
        request: str | None = None,
        tags: Tags | None = None,
    ) -> Outcome:
        """Play a person's move, as `Match.act` does. Here as in other calls, the same `request`
        key from the same seat gives the first outcome again and changes nothing."""
        chosen_at = step

        def edit(match: AnyMatch, table: Table, now: int) -> None:
            nonlocal chosen_at
            if match.to_act and table.bot(match, match.setup.check_seat(seat)):
                why = "has resigned" if seat in match.resigned else "is played by a bot"
                raise IllegalAction(f"seat {seat} {why}")
            # A move that loses a race must not go on to answer the next question.
            step = chosen_at
            if step is None:
                chosen_at = match.step
            match.act(seat, action, step=step, tags=tags)

        return self._change(id, edit, seat, request, catch_up=step is None)

    def say(
        self,
        id: str,
        seat: int,
        text: str,
        *,
        to: Iterable[int] | None = None,
        voice: str | None = None,
        request: str | None = None,
        tags: Tags | None = None,
    ) -> Outcome:
        """Talk or whisper, as `Match.say` does. After the end it is kept beside the log."""
        listeners = _reusable(to)

        def edit(match: AnyMatch, table: Table, now: int) -> Note | None:
            event = conduct.remark(match.setup, match.state, seat, text, listeners, voice)
            return add_talk(match, table, event, tags)

        return self._change(id, edit, seat, request)

    def announce(
        self,
        id: str,
        text: str,
        *,
        to: Iterable[int] | None = None,
        request: str | None = None,
        tags: Tags | None = None,
    ) -> Outcome:
        """Speak as the host, to everyone or to some seats. The outcome is a spectator's."""
        listeners = _reusable(to)

        def edit(match: AnyMatch, table: Table, now: int) -> Note | None:
            return add_talk(match, table, conduct.announcement(match.setup, text, listeners), tags)

        return self._change(id, edit, None, request)

    def resign(
        self, id: str, seat: int, *, request: str | None = None, tags: Tags | None = None
    ) -> Outcome:
        """Give a seat up for good. `stand_in` plays it from now on, and it cannot win."""
        return self._change(id, lambda match, *_: match.resign(seat, tags=tags), seat, request)

    def abort(
        self,
        id: str,
        text: str,
        *,
        winners: Iterable[int] = (),
        request: str | None = None,
        tags: Tags | None = None,
    ) -> Outcome:
        """End a game now, for the reason given. The outcome is a spectator's."""
        named = _reusable(winners)
        return self._change(
            id, lambda match, *_: match.abort(text, winners=named, tags=tags), None, request
        )

    def seat(self, id: str, seat: int, bot: str | BotFactory | None = None) -> None:
        """Hand a seat to a bot, or with None back to its person, whose clock starts afresh."""

        def edit(match: AnyMatch, table: Table, now: int) -> Note | None:
            if match.setup.check_seat(seat) in match.resigned:
                raise IllegalAction(f"seat {seat} has resigned, and that is for good")
            name = None if bot is None else self._roster.name_of(match.setup.rules.id, bot)
            if name == table.bot(match, seat):
                return None
            bots = replace_at(table.settings.bots or (None,) * match.setup.seats, seat, name)
            asked = tuple((each, now if each == seat else at) for each, at in table.asked)
            return Note(settings=attrs.evolve(table.settings, bots=bots), asked=asked)

        self._tables.change(id, edit)

    def configure(
        self,
        id: str,
        *,
        move_seconds: float | EllipsisType | None = ...,
        whispers: bool | EllipsisType = ...,
        sheet: SheetKind | EllipsisType = ...,
    ) -> None:
        """Change the settings that are given. Setting the clock starts it afresh."""
        given = {"whispers": whispers, "sheet": sheet}
        changes: dict[str, Any] = {name: value for name, value in given.items() if value is not ...}
        if move_seconds is not ...:
            changes["move_ms"] = settings.milliseconds(move_seconds)

        def edit(match: AnyMatch, table: Table, now: int) -> Note:
            chosen = settings.checked(attrs.evolve(table.settings, **changes))
            return Note(
                settings=chosen, asked=_all_asked(match, now) if "move_ms" in changes else None
            )

        self._tables.change(id, edit)

    def screen(
        self, id: str, seat: int | None, since: int = 0, lang: str = "en", *, in_play: bool = True
    ) -> Screen:
        """All that a seat's client draws, or with None a spectator's. Without `in_play` the words
        are those of the log's story."""
        with self._tables.current(id) as live:
            return live.presenter(seat, lang, in_play=in_play).screen(since)

    def lines(
        self, id: str, seat: int | None, since: int = 0, lang: str = "en", *, in_play: bool = True
    ) -> tuple[Line, ...]:
        """The story of a screen, without the cost of the rest."""
        with self._tables.current(id) as live:
            return live.presenter(seat, lang, in_play=in_play).story(since)

    def deliveries(self, id: str, seat: int | None, since: int = 0) -> tuple[Delivery[Any], ...]:
        """The events behind a screen's lines, which have the same numbers."""
        with self._tables.current(id) as live:
            return tuple(live.table.deliveries(live.match, seat, since))

    def pad(self, id: str, seat: int | None, lang: str = "en") -> Pad | None:
        """A seat's own sheet, with what it holds or saw. None if the game has none."""
        with self._tables.current(id) as live:
            return live.presenter(seat, lang).pad()

    def notebook(
        self, id: str, seat: int | None, lang: str = "en", *, in_play: bool = True
    ) -> Notebook | None:
        """A seat's exact odds. None if there are none, and before the end at a `pencil` table.
        Raises `LimitExceeded` if the position is too large to count."""
        with self._tables.current(id) as live:
            presenter, match = live.presenter(seat, lang, in_play=in_play), live.match.fork()
            if live.table.settings.sheet == "pencil" and not match.over:
                return None
            odds = live.odds(seat, lang, self._notetaker)
        sheet = odds.notebook(match)
        return sheet and presenter.renamed(sheet)

    def advise(self, id: str, seat: int, bot: str | BotFactory | None = None) -> Any:
        """A hint: the move that a bot would make for this seat. A `pencil` table gives none."""
        with self._tables.current(id) as live:
            match, pencil = live.match.fork(), live.table.settings.sheet == "pencil"
        if pencil:
            raise IllegalAction("this table plays with pencil and paper, so there are no hints")
        return advise(match, seat, self._roster.own_or_name(bot))

    def match(self, id: str) -> AnyMatch:
        """An independent copy of the match, with every secret, to save or verify."""
        with self._tables.current(id) as live:
            return live.match.fork()

    def summary(self, id: str) -> Summary:
        """A table's settings and progress, without any secret of its game."""
        with self._tables.current(id) as live:
            return live.table.summary(id, live.match)

    def matches(self, over: bool | None = None, tags: Tags | None = None) -> Iterator[str]:
        """The ids of the matches in this state that have all these tags: lazily, newest first."""
        self._tables.check_open()
        check_argument(over, bool | None, "true, false or None for over")
        return self._store.ids(over, checked_tags(tags) or {})

    def wait(self, id: str, seat: int | None, version: int, timeout: float | None = None) -> bool:
        """True as soon as this seat's screen is newer than `version`. False after `timeout`
        seconds, or when the host closes. Raises `UnknownMatch` if the match is deleted."""
        check_argument(timeout, int | float | None, "seconds to wait")
        check_argument(version, int, "a screen's version")
        # A timeout of 0 must still get an answer, so the first look is taken here.
        with suppress(StoreError):  # A waiter waits on while the store is down.
            if self._news.is_newer(id, seat, version):
                return True
        future = self.when_newer(id, seat, version)
        try:
            return future.result(timeout and min(timeout, TIMEOUT_MAX))
        except TimeoutError:
            return False
        finally:
            future.cancel()

    async def wait_async(
        self, id: str, seat: int | None, version: int, timeout: float | None = None
    ) -> bool:
        """`wait` for asyncio. It takes no thread to wait, and never blocks the loop."""
        import asyncio  # Only a program that has loaded it already gets here.

        check_argument(timeout, int | float | None, "seconds to wait")
        if timeout is not None and timeout <= 0:
            return await asyncio.to_thread(self.wait, id, seat, version, 0)
        try:
            async with asyncio.timeout(timeout):
                return await asyncio.wrap_future(self.when_newer(id, seat, version))
        except TimeoutError:
            return False

    def when_newer(self, id: str, seat: int | None, version: int) -> Future[bool]:
        """`wait` as a future, for any other way of waiting. Cancel it to stop. Its callbacks run in
        the thread that wakes all waiters, so they must be quick."""
        check_argument(version, int, "a screen's version")
        return self._news.when_newer(id, seat, version)

    def tick(self, *, strict: bool = False) -> int:
        """Play the bots and time-outs that are due, in this thread. Returns how many moves.

        With `strict`, trouble at a table is raised, and nobody moves for a bot that fails.
        """
        return self._worker.tick(strict=strict)

    def run(self) -> None:
        """Play bots and time-outs as they come due, each table in a thread, until `close`."""
        self._worker.run()

    def slot(self, key: str) -> Any:
        """What a front end has kept under this key, or None."""
        self._tables.check_open()
        text = self._store.slot(settings.checked_key("a slot's key", key))
        try:
            return None if text is None else json.loads(text)
        except ValueError:
            raise StoreError("a slot in the store is damaged: it is not JSON") from None

    def set_slot(
        self, key: str, value: object, *, id: str | None = None, replace: bool = True
    ) -> bool:
        """Keep a little JSON for a front end, such as a link's key; None removes it. With `id` it
        goes when that match does. Without `replace`, a key that is taken stays and gives False."""
        self._tables.check_open()
        try:
            text = None if value is None else json.dumps(value, allow_nan=False)
        except (TypeError, ValueError, RecursionError) as error:
            raise BadOptions(f"a slot holds JSON: {error}") from None
        if text is not None and len(text) > MAX_SLOT_BYTES:
            raise LimitExceeded(f"a slot holds {MAX_SLOT_BYTES >> 10} KiB of JSON at most")
        key, id = settings.checked_key("a slot's key", key), None if id is None else checked_id(id)
        kept = self._store.set_slot(key, text, id, replace=replace)
        if not kept and id is not None:
            self.summary(id)  # It raises if the match is gone.
        return kept

    def close(self) -> None:
        """End `run` and all waiting, and close the store unless it is your own object."""
        if not self._tables.closed:
            self._worker.close()
            self._news.close()
            self._tables.closed = True
            self._roster.close()
            if self._owns_store:
                self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _add(
        self,
        match: AnyMatch,
        chosen: Settings,
        journal: PathLike | None = None,
        *,
        fsync: bool = False,
    ) -> str:
        create = self._store.create
        if journal is not None:
            if not isinstance(self._store, MemoryStore):
                raise BadOptions(
                    "a journal is for a host without a store; this one's store keeps the log"
                )
            create = partial(self._store.create_with_journal, path=journal, fsync=fsync)
        self._games[match.setup.rules.id] = match.setup.rules
        now = self._tables.now()
        asked = None if chosen.move_ms is None else _all_asked(match, now)
        return self._tables.add(match, Note(created=now, settings=chosen, asked=asked), create)

    def _change(
        self, id: str, edit: Edit, seat: int | None, request: str | None, *, catch_up: bool = False
    ) -> Outcome:
        if request is not None:
            request = settings.checked_key("a request's key", request)
        outcome = self._tables.change(id, edit, seat=seat, request=request, catch_up=catch_up)
        if outcome.over and self._roster.has_bots(id):
            self._roster.dismiss(id, self.match(id))
        return outcome


def _all_asked(match: AnyMatch, now: int) -> tuple[tuple[int, int], ...]:
    return tuple((seat, now) for seat in match.to_act)


def _reusable(seats: Any) -> Any:
    """A change may be worked out more than once, and an iterator would be used up by then."""
    return list(seats) if isinstance(seats, Iterator) else seats
