"""`deduction arena`"""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from deduction_core.bots import GameFailed, Standings, run_arena
from frontends.console import AsJson, Game, Options, Seed, complain, echo, echo_json, printable
from frontends.settings import parse_options, split_list

_INTERRUPTED = 130


def arena(
    game: Game,
    bots: Annotated[str, typer.Option(metavar="A,B,C", help="One bot for each player.")],
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 1000,
    players: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="The number of players. A shorter list of bots repeats.",
            show_default=False,
        ),
    ] = None,
    seed: Seed = None,
    options: Options = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="J", help="The number of worker processes.", show_default="all cores"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
    ] = None,
    logs: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save every game in this folder.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare bots' win rates over many games, with the seats rotated."""
    report = _report_json if as_json else _report
    so_far: Standings | None = None
    try:
        # What a bot prints must not end up in the report.
        with _progress_bar(games) as show, redirect_stdout(sys.stderr):

            def progress(standings: Standings) -> None:
                nonlocal so_far
                so_far = standings
                show(standings.games)

            result = run_arena(
                game,
                split_list(bots),
                games,
                players=players,
                seed=seed,
                options=parse_options(game, options),
                jobs=jobs,
                scheduler=scheduler,
                logs=logs,
                progress=progress,
            )
    except GameFailed as failure:
        complain(str(failure))
        complain(f"to reproduce it: {_simulate_command(game, options or [], failure)}")
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        complain(f"interrupted after {so_far.games if so_far else 0} of {games} games")
        if so_far is not None:
            report(so_far)
        raise typer.Exit(_INTERRUPTED) from None
    report(result)


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from frontends.styling import rich_console

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No thread redraws the bar, since workers may be forked while it shows.
    with Progress(
        *columns,
        console=rich_console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)


def _simulate_command(game: str, options: list[str], failure: GameFailed) -> str:
    bots = ",".join(bot.replace(",", "\\,") for bot in failure.bots)
    words = ["deduction", "simulate", game, "--players", str(failure.players)]
    words += ["--seed", failure.seed, "--bots", bots]
    return shlex.join(words + [word for pair in options for word in ("--option", pair)])


def _report(standings: Standings) -> None:
    names = [printable(score.name) for score in standings.bots]
    width = max(map(len, ["Bot", *names]))
    echo(f"{'Bot':{width}}  {'Wins':>7}  Win rate  95% interval")
    for name, score in zip(names, standings.bots, strict=True):
        low, high = score.interval
        echo(f"{name:{width}}  {score.wins:7}  {score.win_rate:8.1%}  {low:.1%} to {high:.1%}")
    echo()
    echo(f"Games: {standings.games}, of which nobody won {standings.without_winner}")
    echo(f"Seed: {standings.seed}")
    echo(f"Digest: {standings.digest}")


def _report_json(standings: Standings) -> None:
    shown = ("name", "wins", "win_rate", "interval")
    echo_json(
        {
            "games": standings.games,
            "digest": standings.digest,
            "bots": [{key: getattr(score, key) for key in shown} for score in standings.bots],
            "without_winner": standings.without_winner,
            "seed": standings.seed,
        }
    )
