"""`deduction simulate`"""

from pathlib import Path
from typing import Annotated

import typer

from deduction_core import Match, save, story
from deduction_core.bots import play_out
from frontends.cli.overwriting import make_room
from frontends.console import (
    AsJson,
    Game,
    Lang,
    Options,
    Players,
    Seed,
    complain,
    echo_json,
    echo_story,
    language,
)
from frontends.settings import expand_home, parse_options, split_list
from frontends.summaries import progress


def simulate(
    game: Game,
    players: Players = None,
    seed: Seed = None,
    bots: Annotated[
        str | None, typer.Option(metavar="A,B", help="The bots, by seat. A short list repeats.")
    ] = None,
    options: Options = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the log, as .dlog or .jsonl.")
    ] = None,
    lang: Lang = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play one game, and print it with all hidden cards."""
    lang = language(lang)
    match = Match.start(game, players, seed, parse_options(game, options))
    play_out(match, split_list(bots))
    if out is not None:
        make_room(out, match, _possible_inputs(options or [], split_list(bots)))
        save(match, out)
    if as_json:
        echo_json({"game": game, "seed": match.seed, **progress(match), "digest": match.digest})
    else:
        echo_story(story(match, lang))
    if seed is None and not as_json:
        complain(f"to play this game again, add --seed {match.seed}")


def _possible_inputs(options: list[str], bots: list[str]) -> list[Path]:
    """Each word of the flags that may name a deck, a scenario or a bot's program."""
    words = [word.strip("'\"") for bot in bots for word in bot.removeprefix("exec:").split()]
    return [expand_home(name) for name in (*(pair.partition("=")[2] for pair in options), *words)]
