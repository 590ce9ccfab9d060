"""What the commands share: their common flags, and output in which users' text stays text."""

import json
import locale
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from typing import Annotated

import typer

from deduction_core import LANGUAGES, BadOptions, Line, paragraphs

# Control codes, line separators, lone surrogates, and the marks that reverse the text's direction.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST = 100

Game = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, as `games` lists it.")]
Players = Annotated[
    int | None, typer.Option(metavar="N", help="The number of players.", show_default="4")
]
Seed = Annotated[
    str | None,
    typer.Option(
        metavar="S", help="Any text. The same seed deals the same cards.", show_default="random"
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="K=V", help="One of the game's options. May be repeated."),
]
Lang = Annotated[
    str | None,
    typer.Option(metavar="|".join(LANGUAGES), help="The language.", show_default="your locale's"),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def language(chosen: str | None) -> str:
    """The language of `--lang`, else of the locale, else English."""
    if chosen is not None:
        if chosen not in LANGUAGES:
            raise BadOptions(f"unknown language {chosen!r}; known: {', '.join(LANGUAGES)}")
        return chosen
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    # Windows spells its locales out.
    code = re.split("[_.@-]", name.lower())[0]
    code = {"german": "de", "french": "fr"}.get(code, code)
    return code if code in LANGUAGES else "en"


def printable(text: str) -> str:
    """One line of text, with everything that a terminal would obey spelled out."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def echo(text: str = "") -> None:
    """Print one line as it is."""
    print(printable(text))


def complain(text: str) -> None:
    """Print one line to stderr."""
    print(f"deduction: {printable(text)}", file=sys.stderr)


def echo_json(data: object) -> None:
    print(json.dumps(data))


def echo_story(lines: Iterable[Line]) -> None:
    """Print a paragraph a line, or on a terminal wrapped to its width."""
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for number, paragraph in enumerate(map(printable, paragraphs(lines))):
        if number:
            print()
        print(textwrap.fill(paragraph, width) if sys.stdout.isatty() else paragraph)
