"""Mole's secrets, for `check_game`: pairs of histories that some seats must not tell apart."""

from collections.abc import Callable, Iterable, Iterator

from deduction_core import AnyMatch, AnySetup

Rerolls = Callable[[AnyMatch, int], Iterable[AnyMatch]]
Pairs = Iterator[tuple[AnyMatch, AnyMatch, set[int | None]]]


def another_mole(match: AnyMatch, rerolls: Rerolls) -> Pairs:
    for other in rerolls(match, 0) if match.step == 0 else ():
        moles = {match.state.mole, other.state.mole}
        if len(moles) == 2:
            yield match, other, {None, *range(match.setup.seats)} - moles


def another_order(match: AnyMatch, rerolls: Rerolls) -> Pairs:
    seat, *still_to_answer = match.to_act
    if still_to_answer and len(legal := match.legal(seat)) > 1:
        one, other = match.fork(), match.fork()
        one.act(seat, legal[0])
        other.act(seat, legal[1])
        yield one, other, {None, *range(match.setup.seats)} - {seat}


def declare(setup: AnySetup) -> Iterable[Callable[[AnyMatch, Rerolls], Pairs]]:
    return another_mole, another_order
