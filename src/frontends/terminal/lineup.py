"""Who plays each seat. A log does not say, so an unfinished game keeps this in a file beside it."""

import json
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import attrs

from deduction_core import (
    AnySetup,
    BadData,
    BadOptions,
    from_plain,
    read_data,
    replace_file,
    to_plain,
)


@attrs.frozen
class Lineup:
    seats: tuple[str | None, ...]
    """A bot's name, or None for a person."""
    lang: str | None = None
    """The language, if one was asked for."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.seats) if bot is None]

    @property
    def bots(self) -> dict[int, str]:
        return {seat: bot for seat, bot in enumerate(self.seats) if bot is not None}


def seating(setup: AnySetup, people: Sequence[int], bots: Sequence[str]) -> tuple[str | None, ...]:
    """People in these seats, and the bots in the others. A short list of bots repeats."""
    taken = set(map(setup.check_seat, people))
    if len(bots) > (free := setup.seats - len(taken)):
        raise BadOptions(f"there are {len(bots)} bots for {free} free seats")
    in_turn = cycle(bots or [setup.rules.default_bot])
    return tuple(None if seat in taken else next(in_turn) for seat in range(setup.seats))


def lineup_path(log: Path) -> Path:
    return log.with_name(f"{log.name}.seats")


def write_lineup(log: Path, lineup: Lineup) -> None:
    replace_file(lineup_path(log), json.dumps(to_plain(lineup)).encode() + b"\n")


def read_lineup(log: Path, seats: int) -> Lineup:
    """The line-up that was saved beside a log."""
    path, advice = lineup_path(log), "say who plays with --seat or --people, and --bots"
    if not path.exists():
        raise BadOptions(f"{path} is not there; {advice}")
    data = read_data(path)
    try:
        lineup = from_plain(data, Lineup)
    except BadData as error:
        raise BadData(f"{path}: {error}; or {advice}") from None
    if len(lineup.seats) != seats or not lineup.people:
        raise BadData(f"{path}: this game needs {seats} seats and a person; {advice}")
    return lineup
