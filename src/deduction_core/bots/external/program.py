"""A child process that speaks JSON lines, and that can block nothing, whatever it does.

Each of its three streams has a thread, so the caller only ever waits with a deadline.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue, SimpleQueue
from threading import Event, Thread
from typing import IO, Any

from deduction_core.data.errors import PluginError
from deduction_core.data.plain import Plain

MAX_REPLY_BYTES = 1 << 20
MAX_STDERR_CHARACTERS = 32_000
GRACE_SECONDS = 2

_KEEPER = Path(__file__).with_name("keeper.py")
_PIPES: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
_CHUNK = 1 << 12
_POLL_SECONDS = 0.05


class ProgramGone(Exception):
    """No more replies can come. The text says what the program did."""


class Program:
    """Runs a command until `stop`. Its stderr is passed on as text, each line after `label`."""

    def __init__(self, command: list[str], label: str) -> None:
        try:
            self._process, self._kill = _launch(command)
        except (OSError, ValueError) as error:
            raise PluginError(f"cannot start {command[0]}: {error}") from error
        self._stopped = Event()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        # Bounded, so that a program that floods its stdout waits for us, and costs no memory.
        self._inbox: Queue[bytes] = Queue(maxsize=1)
        self._threads = [
            Thread(target=self._write, args=[self._process.stdin], daemon=True),
            Thread(target=self._read, args=[self._process.stdout], daemon=True),
            Thread(target=_relay, args=[self._process.stderr, label], daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    @property
    def stopped(self) -> bool:
        return self._stopped.is_set()

    def send(self, message: Plain) -> None:
        """Queue a line. This never waits for the program to read it."""
        self._outbox.put(json.dumps(message, separators=(",", ":")).encode() + b"\n")

    def receive(self, deadline: float) -> str:
        """The next line. Raises `TimeoutError` at this monotonic time, or `ProgramGone`."""
        if (seconds := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        try:
            line = self._inbox.get(timeout=seconds)
        except Empty:
            raise TimeoutError from None
        if len(line) > MAX_REPLY_BYTES:
            raise ProgramGone(f"wrote a line of more than {MAX_REPLY_BYTES >> 20} MiB")
        if not line:
            self.finish()
            code = self._process.returncode
            raise ProgramGone("closed its stdout" if code is None else f"ended with status {code}")
        return line.decode(errors="replace")

    def finish(self) -> None:
        """End the program's input, and give it a moment to exit by itself."""
        self._outbox.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE_SECONDS)

    def stop(self) -> None:
        """Kill the program, and all that it started."""
        if self.stopped:
            return
        self._stopped.set()
        self._kill()
        self.finish()
        for thread in self._threads:
            thread.join(GRACE_SECONDS)

    def _write(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            while line := self._outbox.get():
                stdin.write(line)
                stdin.flush()

    def _read(self, stdout: IO[bytes]) -> None:
        with stdout:
            while (line := stdout.readline(MAX_REPLY_BYTES + 1)) and not self.stopped:
                self._hand_over(line)
        self._hand_over(b"")

    def _hand_over(self, line: bytes) -> None:
        while not self.stopped:
            with suppress(Full):
                self._inbox.put(line, timeout=_POLL_SECONDS)
                return


def _relay(stderr: IO[bytes], label: str) -> None:
    left = MAX_STDERR_CHARACTERS
    with stderr:
        while left > 0 and (line := stderr.readline(_CHUNK)):
            left -= _show(label, line.decode(errors="replace").rstrip("\r\n").expandtabs())
        if stderr.read(1):
            _show(label, "(the rest of its stderr is left out)")
        while stderr.read(_CHUNK):
            pass


def _show(label: str, text: str) -> int:
    """Write a line that a terminal cannot take for a command, and return its length."""
    safe = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    line = f"{label} {safe}\n"
    with suppress(OSError, ValueError, AttributeError):  # The host's stderr is closed or None.
        sys.stderr.write(line)
    return len(line)


if sys.platform == "win32":  # pragma: no cover

    def _launch(command: list[str]) -> tuple["subprocess.Popen[bytes]", Callable[[], object]]:
        process = subprocess.Popen(command, **_PIPES)
        kill = ["taskkill", "/f", "/t", "/pid", str(process.pid)]
        return process, lambda: process.poll() is None and subprocess.run(kill, capture_output=True)

else:

    def _launch(command: list[str]) -> tuple["subprocess.Popen[bytes]", Callable[[], object]]:
        """Start the command under its keeper. Return that, and what makes it kill the command."""
        keepers_end, our_end = os.pipe()
        lifeline = os.fdopen(our_end, "wb", buffering=0)
        try:
            keeper = subprocess.Popen(
                [sys.executable, "-I", "-S", _KEEPER, str(keepers_end), *command],
                pass_fds=[keepers_end],
                start_new_session=True,  # What kills the host's process group must spare it.
                **_PIPES,
            )
        finally:
            os.close(keepers_end)

        def cut() -> None:
            # Closing alone is not enough: a fork of the host may hold a copy of our end.
            with suppress(OSError), lifeline:
                lifeline.write(b"\n")

        return keeper, cut
