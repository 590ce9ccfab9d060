"""What the server keeps for its one client."""

from collections.abc import Callable
from contextlib import suppress
from threading import Semaphore, Thread

from frontends.stdio.hosts import Hosts
from frontends.stdio.subscriptions import Subscriptions

MAX_SLOW_REQUESTS = 32


class Session:
    """`send` writes one line to the client, from any thread."""

    def __init__(
        self, send: Callable[[bytes], None], store: str | None = None, *, allow_exec: bool = False
    ) -> None:
        self.hosts = Hosts(store, allow_exec=allow_exec)
        self.subscriptions = Subscriptions(send)
        self.unordered = False
        self._send = send
        self._free_threads = Semaphore(MAX_SLOW_REQUESTS)

    def answer_later(self, make_reply: Callable[[], bytes]) -> None:
        """Make and send a reply in another thread. This waits only while too many are at work."""

        def work() -> None:
            try:
                with suppress(OSError):  # The client has gone, and the next reply will find that.
                    if reply := make_reply():
                        self._send(reply)
            finally:
                self._free_threads.release()

        self._free_threads.acquire()
        Thread(target=work, name="deduction-request", daemon=True).start()

    def finish(self) -> None:
        """Wait until every request is answered."""
        for _ in range(MAX_SLOW_REQUESTS):
            self._free_threads.acquire()
        self._free_threads.release(MAX_SLOW_REQUESTS)

    def close(self) -> None:
        """End the updates, bots and clocks."""
        self.subscriptions.close()
        self.hosts.close()
