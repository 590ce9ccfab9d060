"""Colour and emphasis, through Rich. It is slow to load, so `console` does without it."""

import os

from rich.console import Console
from rich.text import Text

from frontends.console import printable


def rich_console(*, stderr: bool = False) -> Console:
    """Under NO_COLOR it styles nothing, where Rich by itself would still print bold and dim."""
    return Console(stderr=stderr, color_system=None if os.environ.get("NO_COLOR") else "auto")


def styled(text: str, style: str = "") -> Text:
    """Text that stays text, whoever wrote it."""
    return Text(printable(text), style)
