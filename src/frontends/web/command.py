"""`deduction web`"""

import math
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from deduction_core import LANGUAGES, BadOptions, PluginError
from frontends.console import echo, language
from frontends.phrases import phrases
from frontends.settings import expand_home

_EXTRA = ("starlette", "uvicorn", "segno", "ifaddr")


def web(
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="The address to listen on. 0.0.0.0 lets phones join."),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port. 0 picks a free one.")
    ] = 8737,
    state: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder for saved tables and keys.",
            show_default="your app folder",
        ),
    ] = None,
    pace: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0, max=60, help="The minimum time for a bot's move."),
    ] = 1.0,
    lang: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(LANGUAGES), help="The language.", show_default="each browser's"
        ),
    ] = None,
) -> None:
    """Play in the browser, with a secret link for each player's phone."""
    spoken = language(lang)
    if math.isnan(pace):
        raise BadOptions("--pace takes 0 to 60 seconds")
    if not all(map(find_spec, _EXTRA)):
        raise PluginError('this command needs the extra "web": pip install ".[web]"')
    from frontends.web.lobby import Lobby
    from frontends.web.server import Server, addresses, listen

    # Or the workers would import a stray random.py from the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    words = phrases("web", spoken)
    folder = Path(typer.get_app_dir("deduction"), "web") if state is None else expand_home(state)
    with listen(host, port) as listener:
        lobby = Lobby(folder, pace)
        bases = addresses(*listener.getsockname()[:2])

        def print_links() -> None:
            echo(words["console_link"])
            for base in bases:
                echo(f"  {base}host#{lobby.host_key}")
            if bases[0].startswith(("http://127.", "http://[::1]")):
                echo(words["only_here"])
            echo(words["console_state"].format(folder=folder))
            sys.stdout.flush()

        with suppress(KeyboardInterrupt):
            Server(lobby, lang, print_links).run([listener])
