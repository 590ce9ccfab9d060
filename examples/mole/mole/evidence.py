"""Counts the cases that fit one seat's log. The notebook and imagined worlds both rest on this.

A case is a mole and, for each finished mission, a face of the die and a toss of a coin. The coin
says whether the mole sabotages, should it be on the crew. All cases count alike, so the odds are
exact against a mole that sabotages at random, as the bot `random` does.
"""

from itertools import product
from math import prod

from attrs import frozen

from deduction_core import BadLog, Event, SeatLog, replace

from .actions import Move, Work
from .events import Called, GameEnded, MissionEnded, MoleChosen, Sealed
from .state import DIE, View, mission_fails

Log = SeatLog[View, Move, Event]


@frozen
class Round:
    """A mission or the accusations, as one seat saw it."""

    seats: tuple[int, ...]
    own: Sealed | None = None
    failed: bool | None = None
    """None unless this is a mission that has ended."""


def rounds_of(log: Log) -> list[Round]:
    """The rounds so far. Other events, such as the engine's table talk, are passed over."""
    rounds: list[Round] = []
    for event in log.events:
        match event:
            case Called():
                rounds.append(Round(event.seats))
            case Sealed() | MissionEnded() if not rounds:
                raise BadLog(f"{event.type} comes before anyone is called")
            case Sealed():
                rounds[-1] = replace(rounds[-1], own=event)
            case MissionEnded():
                rounds[-1] = replace(rounds[-1], failed=event.failed)
    return rounds


def fitting_coins(mission: Round, mole: int) -> list[bool]:
    """The coin of each pair of a coin and a face that explains a finished mission."""
    coins = [False, True]
    if mission.own is not None and mission.own.seat == mole:
        coins = [mission.own.order == Work(sabotage=True)]
    return [
        coin
        for coin, face in product(coins, range(DIE))
        if mission_fails(face, sabotaged=coin and mole in mission.seats) == mission.failed
    ]


def count_cases(log: Log) -> list[int]:
    """By seat, the number of fitting cases in which it is the mole."""
    missions = [round_ for round_ in rounds_of(log) if round_.failed is not None]
    suspects = _suspects(log)
    counts = [
        prod(len(fitting_coins(mission, seat)) for mission in missions) if seat in suspects else 0
        for seat in range(log.setup.seats)
    ]
    if not any(counts):
        raise BadLog("no mole fits these events")
    return counts


def _suspects(log: Log) -> set[int]:
    for event in log.events:
        match event:
            case MoleChosen(seat=mole) | GameEnded(mole=mole):
                return {mole}
    return {seat for seat in range(log.setup.seats) if seat != log.seat}
