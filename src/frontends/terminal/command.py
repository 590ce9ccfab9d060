"""`deduction play`"""

import shlex
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from deduction_core import AnyMatch, BadOptions, Journal, Match, load
from deduction_core.bots import Bots, bot_names, find_bot
from frontends.console import Lang, Options, Players, Seed, echo, language
from frontends.settings import LOG_ENDINGS, parse_options, split_list
from frontends.terminal.lineup import Lineup, lineup_path, read_lineup, seating, write_lineup

if TYPE_CHECKING:
    from frontends.terminal.terminal import Terminal


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="A game's id, as `games` lists it.")
    ] = None,
    players: Players = None,
    people: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="How many people share the keyboard.", show_default="1"
        ),
    ] = None,
    seats: Annotated[
        list[int] | None,
        typer.Option("--seat", metavar="N", help="A person's seat, from 0. May be repeated."),
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="The bots for the other seats. A short list repeats."),
    ] = None,
    seed: Seed = None,
    options: Options = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Where to save the game.", show_default="a new file here"
        ),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Continue a saved game.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Play in the terminal, against bots or friends at one keyboard."""
    from frontends.terminal.terminal import Terminal

    if people is not None and seats:
        raise BadOptions("give --people or --seat, not both")
    if resume is not None:
        settled = {"--players": players, "--seed": seed, "--option": options or None, "--out": out}
        match, path = _resumed(resume, game, settled), resume
    elif game is not None:
        if game.endswith(LOG_ENDINGS):
            raise BadOptions(
                f"{game} is no game's id; to go on with a saved game, put --resume before it"
            )
        match = Match.start(game, players, seed, parse_options(game, options))
        path = out or _fresh_path(game)
    else:
        raise BadOptions("name a game, as `deduction games` lists them, or give --resume FILE")
    if people is not None and people > match.setup.seats:
        raise BadOptions(f"there are {people} people for {match.setup.seats} seats; add --players")
    humans = seats or list(range(people or 0))
    saved = None
    if resume is not None and not humans and not match.over:
        saved = read_lineup(resume, match.setup.seats)
        humans, lang = saved.people, lang or saved.lang
    terminal = Terminal(language(lang))
    named = split_list(bots) or list(saved.bots.values() if saved else ())
    lineup = Lineup(seating(match.setup, humans or [0], named), lang)
    _run(match, path, lineup, terminal, [] if bots else named)


def _resumed(path: Path, game: str | None, settled: dict[str, Any]) -> AnyMatch:
    for flag, value in settled.items():
        if value is not None:
            raise BadOptions(f"{flag} is for a new game, and cannot be given with --resume")
    match = load(path, verify=True)
    if game not in (None, match.setup.rules.id):
        raise BadOptions(f"{path} is a game of {match.setup.rules.id}, not {game}")
    return match


def _fresh_path(game: str) -> Path:
    stem = f"{game}-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (Path(f"{stem}{f'-{number}' if number else ''}.dlog") for number in count())
    return next(path for path in paths if not path.exists())


def _run(
    match: AnyMatch, path: Path, lineup: Lineup, terminal: "Terminal", saved_bots: list[str]
) -> None:
    from frontends.terminal.session import Session
    from frontends.terminal.terminal import Quit

    session = Session(match, lineup.people, terminal)
    # Keeps a name that starts with a dash from being read as a flag.
    file = shlex.quote(f"./{path}" if str(path).startswith("-") else str(path))
    if not match.over:
        with suppress(Quit):
            _check_trust(saved_bots, match.setup.rules.id, terminal)
            with Bots(match, lineup.bots) as bots, Journal(match, path):
                write_lineup(path, lineup)
                try:
                    session.play(bots)
                finally:
                    if not match.over:
                        terminal.tell("resume")
                        echo(f"  deduction play --resume {file}")
    if match.over:
        lineup_path(path).unlink(missing_ok=True)
        session.show_end()
        terminal.tell("replay")
        echo(f"  deduction replay {file}")


def _check_trust(saved_bots: list[str], game: str, terminal: "Terminal") -> None:
    """A saved game may come from anyone, so no program that it names is started unasked."""
    for bot in dict.fromkeys(saved_bots):
        find_bot(game, bot)  # Refuses an unknown name, and starts nothing.
        if bot not in bot_names(game) and not terminal.confirm("run_program", bot=bot):
            raise BadOptions("the saved bots were not started; name others with --bots")
