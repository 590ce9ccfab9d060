"""Checks what a caller asks of a table, and works out that of a rematch."""

from collections.abc import Mapping
from math import ceil
from typing import TypeVar, get_args

import attrs

from deduction_core.bots.protocol import BotFactory
from deduction_core.data.errors import BadOptions, check_argument, quote, unknown_name
from deduction_core.data.plain import exact_str, is_text
from deduction_core.engine.match import AnyMatch, Match
from deduction_core.engine.setup import AnySetup
from deduction_core.hosting.roster import Roster
from deduction_core.hosting.screen import SheetKind
from deduction_core.hosting.table import Settings

T = TypeVar("T")

LONGEST_MOVE_SECONDS = 366 * 86_400
LONGEST_KEY = 200


def seating(
    setup: AnySetup, bots: Mapping[int, str | BotFactory | None] | None, roster: Roster
) -> tuple[str | None, ...]:
    check_argument(bots, Mapping | None, "a dict of bots by seat")
    names = {
        setup.check_seat(seat): None if bot is None else roster.name_of(setup.rules.id, bot)
        for seat, bot in (bots or {}).items()
    }
    return tuple(map(names.get, range(setup.seats)))


def milliseconds(move_seconds: object) -> int | None:
    if move_seconds is None:
        return None
    if type(move_seconds) in (int, float):
        assert isinstance(move_seconds, int | float)
        if 0 < move_seconds <= LONGEST_MOVE_SECONDS:
            return ceil(move_seconds * 1000)
    raise BadOptions(
        f"move_seconds is above 0 and up to a year, or None, not {quote(move_seconds)}"
    )


def checked(settings: Settings) -> Settings:
    check_argument(settings.whispers, bool, "true or false for whispers")
    if settings.sheet not in get_args(SheetKind):
        raise BadOptions(unknown_name("sheet", settings.sheet, get_args(SheetKind)))
    return attrs.evolve(settings, sheet=exact_str(settings.sheet))


def checked_key(what: str, key: object) -> str:
    if not is_text(key := exact_str(key)) or not 0 < len(key) <= LONGEST_KEY:
        raise BadOptions(f"{what} is text of 1 to {LONGEST_KEY} characters, not {quote(key)}")
    return key


def next_game(match: AnyMatch, settings: Settings) -> tuple[AnyMatch, Settings]:
    """A new deal for the same table. Each player moves on by one seat; a Judge stays."""
    setup, options = match.setup, match.setup.options
    names = getattr(options, "names", None)
    if isinstance(names, tuple) and len(names) >= setup.players:
        options = attrs.evolve(options, names=_moved_on(names, setup.players))
    bots = _moved_on(settings.bots, setup.players)
    dealt = Match.start(setup.rules, setup.players, None, options, tags=match.tags)
    return dealt, attrs.evolve(settings, bots=bots)


def _moved_on(by_seat: tuple[T, ...], players: int) -> tuple[T, ...]:
    return by_seat[players - 1 : players] + by_seat[: players - 1] + by_seat[players:]
