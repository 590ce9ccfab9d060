"""Whose eyes a log is read through: `--seat N`, `--spectator`, or neither."""

from typing import Annotated

import typer

from deduction_core import AnyLog, BadOptions, Match

SeatFlag = Annotated[int | None, typer.Option(metavar="N", help="Only what this seat saw.")]
SpectatorFlag = Annotated[bool, typer.Option("--spectator", help="Only what everyone saw.")]


def as_seen(log: AnyLog, seat: int | None, spectator: bool) -> AnyLog:
    if seat is not None and spectator:
        raise BadOptions("give --seat or --spectator, not both")
    if seat is None and not spectator:
        return log
    if isinstance(log, Match):
        return log.seen_by(seat)
    if log.seat != seat:
        owner = "a spectator" if log.seat is None else f"seat {log.seat}"
        raise BadOptions(f"this log can only be read as {owner} saw the game")
    return log
