"""Mole's odds from its rules alone: every draw and every move is tried, with its probability."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from types import SimpleNamespace

from examples.mole.mole import MISSIONS, MOLE


def branches(state):
    """The equally likely batches of events that can come next, if the lowest seat acts first."""
    seats = range(state.table.players)
    if state.table.waiting:
        seat = state.table.waiting[0]
        (choice,) = MOLE.choices(MOLE.view(state, seat))
        return [list(MOLE.decide(state, seat, action, None)) for action in choice]
    if state.mole is None:
        draws = [SimpleNamespace(pick=lambda _, seat=seat: seat) for seat in seats]
    elif not state.orders and len(state.table.failed) < MISSIONS:
        draws = [SimpleNamespace(shuffled=lambda _, c=crew: c) for crew in permutations(seats, 2)]
    else:
        draws = [SimpleNamespace(below=lambda _, face=face: face) for face in range(6)]
    return [list(MOLE.advance(state, chance)) for chance in draws]


def fitting_states(log):
    """The probability of each state, given the log, when all agents play at random."""
    events, fitting = log.events, Counter()
    layer = {(MOLE.initial_state(log.setup.players, None), 0): Fraction(1)}
    while layer:
        following = Counter()
        for (state, told), share in layer.items():
            if told == len(events):
                fitting[state] += share
                continue
            batches = branches(state)
            for batch in batches:
                seen = tuple(event for event, to in batch if to == "all" or log.seat in to)
                if events[told : told + len(seen)] == seen:
                    after = state
                    for event, _ in batch:
                        after = MOLE.evolve(after, event)
                    following[after, told + len(seen)] += share / len(batches)
        layer = following
    total = sum(fitting.values())
    return {state: share / total for state, share in fitting.items()}


def odds_of_being_the_mole(log):
    states = fitting_states(log)
    seats = range(log.setup.players)
    return [sum(share for state, share in states.items() if state.mole == seat) for seat in seats]
