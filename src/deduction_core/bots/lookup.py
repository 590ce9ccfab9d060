"""Finds bots by name. One for a single game is registered as `game.name`."""

from deduction_core.bots.protocol import BotFactory
from deduction_core.engine.codec import unknown
from deduction_core.engine.errors import BadOptions
from deduction_core.engine.registry import load_plugin, plugin_names


def bot_names(game: str) -> tuple[str, ...]:
    """The installed bots that can play this game."""
    entries = (entry.rpartition(".") for entry in plugin_names("bots"))
    return tuple(sorted({name for owner, _, name in entries if owner in ("", game)}))


def find_bot(game: str, name: str) -> BotFactory:
    """What makes the named bot for a game. Raises `BadOptions` if there is none."""
    if name not in bot_names(game):
        raise BadOptions(unknown(f"{game} bot", name, bot_names(game)))
    own = f"{game}.{name}"
    factory: BotFactory = load_plugin("bots", own if own in plugin_names("bots") else name)
    return factory
