"""The terminal itself: lines out, lines in, and wiping it between players."""

import io
import os
import sys

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from frontends.console import printable, wrap
from frontends.phrases import phrases
from frontends.styling import rich_console, styled

_WIDEST = 100
# Home, erase the screen, erase the scrollback. Some terminals move the screen into the scrollback
# when they erase it, so the order matters.
_WIPE = "\x1b[H\x1b[2J\x1b[3J"


class Quit(Exception):
    """The people have stopped playing, or the input has run out."""


class Terminal:
    """Standard input and output, in one language."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._console = rich_console()
        self.scripted = not (sys.stdin and sys.stdin.isatty())
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    @property
    def width(self) -> int:
        return min(self._console.width, _WIDEST)

    def phrase(self, key: str, /, **parts: object) -> str:
        """One of the terminal's own phrases. The parts are never read as templates."""
        template = phrases("terminal", self.lang)[key]
        return template.format_map({name: printable(str(part)) for name, part in parts.items()})

    def show(self, *items: RenderableType) -> None:
        for item in items:
            self._console.print(styled(item) if isinstance(item, str) else item, width=self.width)

    def tell(self, key: str, /, style: str = "", **parts: object) -> None:
        """Show one of the terminal's own phrases."""
        self.show(Text(self.phrase(key, **parts), style))

    def hang(self, first: str, rest: str, text: str, style: str = "") -> None:
        """Show a paragraph with one margin before its first row, and another before the rest."""
        for number, row in enumerate(wrap(printable(text), self.width - len(rest))):
            self.show(Text((rest if number else first) + row, style))

    def warn(self, key: str, /, **parts: object) -> None:
        """Say why a line was not taken."""
        self.tell(key, "yellow", **parts)

    def heading(self, title: str) -> None:
        self.show("", Rule(styled(title, "bold"), style="dim"))

    def ask(self, question: str) -> str:
        """The next line typed. Not `input`: its history would keep one player's answers."""
        self._console.print(Text(f"{question} > ", "bold"), end="", soft_wrap=True)
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except KeyboardInterrupt:
            self.show("")
            raise
        if not (line.endswith("\n") and sys.stdout.isatty()) or self.scripted:
            self.show(line.strip())
        if not line:
            raise Quit
        return line.strip()

    def confirm(self, key: str, /, **parts: object) -> bool:
        """Ask a question that only a typed yes, or its first letter, confirms."""
        answer = self.ask(self.phrase(key, **parts)).casefold()
        return any(answer in (word, word[0]) for word in (self.phrase("yes"), "yes"))

    def wipe(self) -> None:
        """Leave nothing to read, in the scrollback either, and drop keys that were typed ahead."""
        # Rich keeps what Ctrl-C stopped it from writing, and would print it after the wipe.
        self._console = rich_console()
        if not sys.stdout.isatty() or self._console.is_dumb_terminal:
            self.show(*[""] * (self._console.height if sys.stdout.isatty() else 1))
        elif self._console.legacy_windows:
            os.system("cls")
        else:
            print(_WIPE, end="", flush=True)
        if sys.platform != "win32" and not self.scripted:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
