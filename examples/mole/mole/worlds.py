"""Imagined worlds: a seat's log, with the secrets that it lacks drawn at random."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, product

from deduction_core import Addressed, BadLog, Chance, Event, private, public

from .actions import Accuse, Work
from .events import Answered, Called, GameEnded, LeaderNamed, MissionEnded, MoleChosen, Sealed
from .evidence import Log, Round, count_cases, fitting_coins, rounds_of
from .state import View, who_wins


def sample_history(log: Log, chance: Chance) -> Iterator[Addressed[Event]]:
    """A whole history that fits the log. It leaves out the engine's events, such as table talk."""
    totals = list(accumulate(count_cases(log)))
    mole = bisect(totals, chance.below(totals[-1]))
    yield private(MoleChosen(mole), mole)

    view, rounds = log.view(), iter(rounds_of(log))
    orders: dict[int, Sealed] = {}
    for event in log.events:
        match event:
            case Called():
                round_ = next(rounds)
                if len(round_.seats) < view.players:
                    drawn = _mission_orders(round_, mole, chance)
                else:
                    drawn = _accusations(round_, mole, view, chance)
                orders = {sealed.seat: sealed for sealed in drawn}
                yield public(event)
            case Answered():
                if event.seat not in orders:
                    raise BadLog(f"seat {event.seat} answers without being called")
                yield private(orders[event.seat], event.seat)
                yield public(event)
            case LeaderNamed() | MissionEnded() | GameEnded():
                yield public(event)


def _mission_orders(mission: Round, mole: int, chance: Chance) -> Sequence[Sealed]:
    coin = chance.pick([False, True] if mission.failed is None else fitting_coins(mission, mole))
    drawn = [Sealed(seat, Work(sabotage=coin and seat == mole)) for seat in mission.seats]
    own = mission.own
    return [own if own and own.seat == sealed.seat else sealed for sealed in drawn]


def _accusations(round_: Round, mole: int, view: View, chance: Chance) -> Sequence[Sealed]:
    possible = [
        [round_.own]
        if round_.own and round_.own.seat == seat
        else [Sealed(seat, Accuse(other)) for other in round_.seats if other != seat]
        for seat in round_.seats
    ]
    if view.winners is None:
        return [chance.pick(orders) for orders in possible]
    # The accusations stay sealed after the end, but they must lead to the winners.
    fitting = [each for each in product(*possible) if who_wins(mole, view, each) == view.winners]
    if not fitting:
        raise BadLog("no accusations lead to these winners")
    return chance.pick(fitting)
