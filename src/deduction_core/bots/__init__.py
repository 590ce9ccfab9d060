"""Bots, and the ways to seat them. A game's own bots live with the game."""

from deduction_core.bots.lookup import bot_names, find_bot
from deduction_core.bots.protocol import Bot, BotFactory, RandomBot
from deduction_core.bots.seating import Bots, advise, play_out

__all__ = [
    "Bot",
    "BotFactory",
    "Bots",
    "RandomBot",
    "advise",
    "bot_names",
    "find_bot",
    "play_out",
]
