"""Pushes each subscribed seat's screen to the client when it changes.

No screen is ever queued. A subscription remembers only how far the client has come, and one thread
makes the next screen once the last is written. So a slow reader gets fewer and longer updates.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Lock, Thread
from typing import TYPE_CHECKING

from deduction_core import StoreError
from frontends.stdio.faults import as_fault
from frontends.stdio.messages import notification
from frontends.stdio.shapes import Lang, Unsubscribed, Update

if TYPE_CHECKING:
    from concurrent.futures import Future

    from deduction_core.hosting import Host


@dataclass(eq=False)
class _Subscription:
    host: "Host"
    match: str
    seat: int | None
    lang: Lang
    next: int
    version: int = -1
    waiting: "Future[bool] | None" = None


class Subscriptions:
    """One client's subscriptions. `send` writes a line, and waits for a slow reader."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        # It is held while an update is written, so that none follows the reply to unsubscribe.
        self._lock = Lock()
        self._by_match: dict[str, dict[tuple[int | None, str], _Subscription]] = {}
        self._changed: SimpleQueue[_Subscription | None] = SimpleQueue()
        self._pusher: Thread | None = None

    def add(self, host: "Host", match: str, seat: int | None, lang: Lang, since: int) -> None:
        """Push this screen now, and whenever it changes. It replaces the same subscription."""
        subscription = _Subscription(host, match, seat, lang, since)
        with self._lock:
            self._drop(match, seat, lang)
            self._by_match.setdefault(match, {})[seat, lang] = subscription
            self._wait(subscription)
            if self._pusher is None:
                self._pusher = Thread(target=self._push_all, name="deduction-push", daemon=True)
                self._pusher.start()

    def remove(self, match: str, seat: int | None, lang: str) -> None:
        """End a subscription, if there is one."""
        with self._lock:
            self._drop(match, seat, lang)

    def remove_all(self, match: str) -> None:
        """End every subscription to a match."""
        with self._lock:
            for seat, lang in list(self._by_match.get(match, ())):
                self._drop(match, seat, lang)

    def close(self) -> None:
        """End them all."""
        for match in list(self._by_match):
            self.remove_all(match)
        if self._pusher is not None:
            self._changed.put(None)
            self._pusher.join()

    def _drop(self, match: str, seat: int | None, lang: str) -> None:
        if dropped := self._by_match.get(match, {}).pop((seat, lang), None):
            if not self._by_match[match]:
                del self._by_match[match]
            if dropped.waiting is not None:
                dropped.waiting.cancel()

    def _wait(self, subscription: _Subscription) -> None:
        def wake(future: "Future[bool]") -> None:
            if not future.cancelled():
                self._changed.put(subscription)

        host, match, seat = subscription.host, subscription.match, subscription.seat
        subscription.waiting = host.when_newer(match, seat, subscription.version)
        subscription.waiting.add_done_callback(wake)

    def _push_all(self) -> None:
        with suppress(OSError):  # The client has gone, and the next reply will find that too.
            while subscription := self._changed.get():
                self._push(subscription)

    def _push(self, subscription: _Subscription) -> None:
        match, seat, lang = subscription.match, subscription.seat, subscription.lang
        line, ended = b"", False
        try:
            screen = subscription.host.screen(match, seat, subscription.next, lang)
            line = notification("update", Update(match=match, seat=seat, lang=lang, screen=screen))
            subscription.next, subscription.version = screen.next, screen.version
        except StoreError:
            pass  # The host wakes the subscription again when the store is back.
        except (Exception, SystemExit) as error:
            reason = Unsubscribed(match=match, seat=seat, lang=lang, error=as_fault(error).error)
            line, ended = notification("unsubscribed", reason), True
        with self._lock:
            if self._by_match.get(match, {}).get((seat, lang)) is subscription:
                if line:
                    self._send(line)
                if ended:
                    self._drop(match, seat, lang)
                else:
                    self._wait(subscription)
