"""Wakes whoever waits for a seat's screen to change. One thread serves them all."""

from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from threading import Condition, Thread

from deduction_core.data.errors import StoreError
from deduction_core.hosting.live import LiveTables, checked_id

_RETRY_SECONDS = 0.5

_Waiters = dict[Future[bool], tuple[int | None, int]]
"""For each, the seat and the version that it has."""


class News:
    def __init__(self, tables: LiveTables) -> None:
        self._tables = tables
        self._changed = Condition()
        self._waiting: dict[str, _Waiters] = {}
        self._to_check: dict[str, None] = {}
        self._stop_watching: Callable[[], None] | None = None
        self._closed = False

    def is_newer(self, id: str, seat: int | None, version: int) -> bool:
        with self._tables.current(id) as live:
            return live.table.version(live.match, seat) > version

    def when_newer(self, id: str, seat: int | None, version: int) -> Future[bool]:
        """This never waits for the store: even the first look is taken by the thread."""
        future: Future[bool] = Future()
        with self._changed:
            if self._closed:
                future.set_result(False)
                return future
            if self._stop_watching is None:
                self._stop_watching = self._tables.store.watch(self._notice)
                Thread(target=self._serve, name="deduction-news", daemon=True).start()
            self._waiting.setdefault(checked_id(id), {})[future] = seat, version
        future.add_done_callback(lambda _: self._forget(id, future))
        self._notice(id)
        return future

    def close(self) -> None:
        with self._changed:
            self._closed = True
            futures = [future for waiters in self._waiting.values() for future in waiters]
            self._changed.notify()
        if self._stop_watching is not None:
            self._stop_watching()
        for future in futures:
            _settle(future, False)

    def _notice(self, id: str | None) -> None:
        with self._changed:
            if id is None or id in self._waiting:
                self._to_check |= dict.fromkeys(self._waiting if id is None else [id])
                self._changed.notify()

    def _forget(self, id: str, future: Future[bool]) -> None:
        with self._changed:
            del self._waiting[id][future]
            if not self._waiting[id]:
                del self._waiting[id]

    def _serve(self) -> None:
        failed: list[str] = []
        while True:
            with self._changed:
                patience = _RETRY_SECONDS if failed else None
                self._changed.wait_for(lambda: self._to_check or self._closed, patience)
                if self._closed:
                    return
                ids, self._to_check = [*self._to_check, *failed], {}
            failed = [id for id in dict.fromkeys(ids) if not self._check(id)]

    def _check(self, id: str) -> bool:
        """False if the store could not be asked. Its waiters wait on, since it may come back."""
        with self._changed:
            waiters = dict(self._waiting.get(id, {}))
        if not waiters:
            return True
        results: dict[Future[bool], bool | Exception] = {}
        try:
            with self._tables.current(id) as live:
                for future, (seat, version) in waiters.items():
                    try:
                        if live.table.version(live.match, seat) > version:
                            results[future] = True
                    except Exception as error:
                        results[future] = error
        except StoreError:
            return False
        except Exception as error:
            results = dict.fromkeys(waiters, error)
        # Only now, since a future's callbacks may want this table's lock or another's.
        for future, result in results.items():
            _settle(future, result)
        return True


def _settle(future: Future[bool], result: bool | Exception) -> None:
    with suppress(InvalidStateError):  # It was cancelled in the meantime.
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)
