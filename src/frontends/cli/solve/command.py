"""The command and its flags."""

import re
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from deduction_core import BadData, BadOptions, LimitExceeded
from frontends.console import AsJson, Lang, language


def solve(
    notes: Annotated[
        Path | None,
        typer.Argument(metavar="NOTES", help="Lines, TOML or JSON, as in docs/solve.md."),
    ] = None,
    lang: Lang = None,
    as_json: AsJson = False,
    live: Annotated[
        bool, typer.Option("--live", help="Type a line for each turn, and keep them in NOTES.")
    ] = False,
    reach: Annotated[
        str, typer.Option(metavar="ROOM,ROOM", help="Advise only on the rooms that you can reach.")
    ] = "",
) -> None:
    """Work out exact odds from the notes of a game at a real table."""
    lang = language(lang)
    if live:
        _keep_notes(notes, lang, reach, as_json=as_json)
    elif notes is None:
        raise BadOptions("name a file of notes, or take them as you play with --live")
    else:
        _solve_file(notes, lang, reach, as_json=as_json)


def _solve_file(path: Path, lang: str, reach: str, *, as_json: bool) -> None:
    from deduction_core import notebook
    from frontends.cli.solve.report import print_findings

    notes, rooms = notebook.read_notes(path), filter(str.strip, re.split("[,;]", reach))
    try:
        findings = notebook.solve(notes, lang, reach=rooms)
    except (BadData, LimitExceeded) as error:
        kind = LimitExceeded if isinstance(error, LimitExceeded) else BadData
        raise kind(f"{path}: {error}") from None
    print_findings(findings, lang, as_json=as_json)


def _keep_notes(path: Path | None, lang: str, reach: str, *, as_json: bool) -> None:
    from deduction_core.notebook import LiveNotes
    from frontends.cli.solve.session import Session

    if not sys.stdin.isatty():
        from frontends.cli.solve.piped import read_piped

        read_piped(Session(LiveNotes(path, lang), lang, reach, quiet=as_json), as_json=as_json)
    elif as_json or reach:
        raise BadOptions("--json and --reach go with --live only when the lines are piped in")
    else:
        from frontends.cli.solve.keyboard import read_keyboard

        path = path or Path(f"notes-{datetime.now():%Y-%m-%d-%H%M%S}.txt")
        read_keyboard(Session(LiveNotes(path, lang), lang, reach), path)
