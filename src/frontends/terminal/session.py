"""Plays a match to its end, and passes the keyboard between its people."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from deduction_core import AnyMatch, FileError, PluginError
from deduction_core.bots import Bots
from frontends.terminal.decision import Decision
from frontends.terminal.terminal import Terminal
from frontends.terminal.viewer import Viewer

# Ctrl-Z, Ctrl-\ and `kill`. Windows has only the last.
_STOP_SIGNALS = ("SIGTSTP", "SIGQUIT", "SIGTERM")


class Session:
    """The people at one keyboard. The screen never holds the secrets of more than one."""

    def __init__(self, match: AnyMatch, people: Sequence[int], terminal: Terminal) -> None:
        self._match, self._terminal = match, terminal
        self._wording = match.setup.wording(terminal.lang)
        last_moves = _last_moves(match)
        self._viewers = {
            seat: Viewer(match, seat, terminal, last_moves.get(seat, 0)) for seat in people
        }
        self._shared = len(people) > 1
        self._at_keyboard = people[0] if len(people) == 1 else None

    def play(self, bots: Bots[Any]) -> None:
        """Go on until the game is over. However it is left, no secret stays on a shared screen."""
        match = self._match
        with self._hiding_secrets():
            self._play_bots(bots)
            while not match.over:
                seat = self._next_seat()
                match.act(seat, Decision(match, seat, self._viewers[seat], self._terminal).ask())
                self._play_bots(bots)

    def show_end(self) -> None:
        """The last events and the result: on a shared screen, as a spectator knows them."""
        terminal = self._terminal
        if len(self._viewers) == 1:
            (viewer,) = self._viewers.values()
        else:
            last_moves = _last_moves(self._match)
            since = min((last_moves.get(seat, 0) for seat in self._viewers), default=0)
            viewer = Viewer(self._match, None, terminal, since)
        terminal.heading(terminal.phrase("over"))
        viewer.show_news()
        terminal.show("")
        viewer.show_table()
        terminal.show("")
        winners = ", ".join(map(self._wording.seat, self._match.winners))
        terminal.tell("winners" if winners else "no_winner", "bold", seats=winners)

    @contextmanager
    def _hiding_secrets(self) -> Iterator[None]:
        with ExitStack() as undo:
            if self._shared and sys.stdout.isatty():
                # Each would leave a player's cards on the screen, so it acts as Ctrl-C.
                for stop in (getattr(signal, n) for n in _STOP_SIGNALS if hasattr(signal, n)):
                    former = signal.signal(stop, signal.default_int_handler)
                    undo.callback(signal.signal, stop, former)
            try:
                yield
            finally:
                if self._shared and self._at_keyboard is not None:
                    self._terminal.wipe()

    def _play_bots(self, bots: Bots[Any]) -> None:
        try:
            bots.play()
        except FileError:
            raise
        except Exception as error:
            # Its message may name the bot's cards, and the game can go on with another bot.
            raise PluginError(
                f"the bot at seat {bots.awaited} failed ({type(error).__name__}); "
                "resume with other --bots"
            ) from error

    def _next_seat(self) -> int:
        terminal, holder = self._terminal, self._at_keyboard
        if holder is not None and holder in self._match.to_act:
            return holder
        if holder is not None:
            # Asked every time: a pause only after secret news would show that there was some.
            terminal.show("")
            self._viewers[holder].show_news()
            terminal.pause("hide")
        seat = self._match.to_act[0]
        terminal.wipe()
        self._at_keyboard = None
        terminal.tell("pass_keyboard", seat=self._wording.seat(seat))
        terminal.pause("ready", seat=self._wording.seat(seat))
        self._at_keyboard = seat
        return seat


def _last_moves(match: AnyMatch) -> dict[int, int]:
    """By seat, the step of its last action."""
    return {record["seat"]: record["step"] for record in match.records(1) if record["action"]}
