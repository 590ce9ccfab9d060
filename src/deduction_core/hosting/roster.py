"""The bots that a host may seat, by name, and those that it has seated at recent tables."""

import logging
from collections import OrderedDict
from collections.abc import Mapping
from itertools import count
from threading import Lock
from typing import Any

from deduction_core.bots.lookup import bot_names, find_bot, is_program
from deduction_core.bots.protocol import BotFactory
from deduction_core.bots.seating import SeatedBot
from deduction_core.data.errors import BadOptions, quote
from deduction_core.data.plain import exact_str
from deduction_core.engine.match import AnyMatch

_MOST_TABLES = 256
_logger = logging.getLogger("deduction_core.hosting")


class Roster:
    """A seated bot is only a cache: another is made from the log wherever the next move is due."""

    def __init__(self, own: Mapping[str, BotFactory], *, allow_exec: bool) -> None:
        self._own, self._allow_exec = dict(own), allow_exec
        self._lock = Lock()
        self._closed = False
        self._idle: OrderedDict[str, dict[tuple[int, str], SeatedBot[Any]]] = OrderedDict()

    def name_of(self, game: str, bot: str | BotFactory) -> str:
        """The name under which a store keeps this bot. Raises `BadOptions` if it cannot play."""
        if isinstance(bot, str):
            self.factory(game, bot)
            return exact_str(bot)
        if not callable(bot):
            raise BadOptions(f"expected a bot's name or class, got {quote(bot)}")
        base = str(getattr(bot, "__name__", type(bot).__name__))
        with self._lock:
            names = (base if number == 1 else f"{base}-{number}" for number in count(1))
            free = (name for name in names if name not in bot_names(game))
            return next(name for name in free if self._own.setdefault(name, bot) is bot)

    def factory(self, game: str, name: str) -> BotFactory:
        if name in self._own:
            return self._own[name]
        if is_program(name) and not self._allow_exec:
            raise BadOptions("this host starts no exec: programs; make it with allow_exec=True")
        return find_bot(game, name)

    def runs_here(self, name: str) -> bool:
        """Whether this bot is known only to this process, or is a program that it has started."""
        return name in self._own or is_program(name)

    def own_or_name(self, bot: str | BotFactory | None) -> str | BotFactory | None:
        return self._own.get(bot, bot) if isinstance(bot, str) else bot

    def has_bots(self, id: str) -> bool:
        return id in self._idle

    def choose(self, id: str, match: AnyMatch, seat: int, name: str) -> Any:
        """A legal move by this bot. One that raises anything is not asked again."""
        with self._lock:
            bot = self._idle.get(id, {}).pop((seat, name), None)
        bot = bot or SeatedBot(match, seat, self.factory(match.setup.rules.id, name))
        try:
            action = bot.choose(match)
        except BaseException:
            _let_go([bot], None)
            raise
        with self._lock:
            spare = [bot]
            if (
                not self._closed
                and self._idle.setdefault(id, {}).setdefault((seat, name), bot) is bot
            ):
                self._idle.move_to_end(id)
                full = len(self._idle) > _MOST_TABLES
                spare = list(self._idle.popitem(last=False)[1].values()) if full else []
        _let_go(spare, None)
        return action

    def dismiss(self, id: str, match: AnyMatch | None = None) -> None:
        """Let a table's bots go. With the match, they are told how it ended."""
        with self._lock:
            bots = list(self._idle.pop(id, {}).values())
        _let_go(bots, match)

    def close(self) -> None:
        with self._lock:
            self._closed, ids = True, list(self._idle)
        for id in ids:
            self.dismiss(id)


def _let_go(bots: list[SeatedBot[Any]], match: AnyMatch | None) -> None:
    for bot in bots:
        try:
            bot.close(match and match.fork())
        except (Exception, SystemExit) as error:
            _logger.warning("a bot failed as it was closed (%s)", type(error).__name__)
