"""The questions that get a colour: the three investigations, and the Hypothesis.

Cleaning and the threat add an event for the culprit and the Judge, and change nothing else that
happens in their step. So nobody else can tell from a count of events that they took place.
"""

from deduction_core import Addressed, Chance, public
from deduction_core.gamekit import cached_public, handler_for, memoized
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.addressing import Events, private_with_judge
from deduction_core.games.cluelo.state import State
from deduction_core.games.cluelo.terms import Clue, Colour

_COLOURS: dict[bool, Colour] = {True: "red", False: "black"}
_clue = memoized(Clue)


def _search(state: State, seat: int, action: do.Search, chance: Chance) -> Events:
    secrets = state.secrets
    found = action.room in secrets.solution and not secrets.cleaned
    yield cached_public(ev.Searched, seat, action.room)
    yield _found(state, _clue("search", action.room, _COLOURS[found]))
    if found and seat == secrets.culprit:
        yield private_with_judge(state.table, ev.EvidenceCleaned(seat, action.room), seat)


def _inspect(state: State, seat: int, action: do.Inspect, chance: Chance) -> Events:
    clue = _clue("inspection", action.weapon, _COLOURS[action.weapon in state.secrets.solution])
    return cached_public(ev.Inspected, seat, action.weapon), _found(state, clue)


def _interrogate(state: State, seat: int, action: do.Interrogate, chance: Chance) -> Events:
    return (public(ev.Questioned(seat, action.witness, action.suspect, action.topic)),)


def _testify(state: State, seat: int, action: do.Testify, chance: Chance) -> Events:
    table, secrets, asked = state.table, state.secrets, state.table.question
    assert isinstance(asked, ev.Questioned)
    witness, suspect = asked.witness, asked.suspect
    colour = _COLOURS[witness not in secrets.liars]
    yield public(ev.Testified(witness, suspect, asked.topic, action.answer, action.points_at))
    yield _found(state, Clue("interrogation", action.answer, colour, suspect, witness))
    if (asked.seat, witness) == (secrets.culprit, secrets.eyewitness) and not secrets.threatened:
        assert secrets.scapegoat is not None
        yield private_with_judge(
            table, ev.WitnessThreatened(asked.seat, witness, secrets.scapegoat), asked.seat
        )


def _found(state: State, clue: Clue) -> Addressed[ev.AnyEvent]:
    finders = state.table.coup.finders
    return private_with_judge(state.table, ev.ColoursSeen(finders, (clue,)), *finders)


def _hypothesise(state: State, seat: int, action: do.Hypothesise, chance: Chance) -> Events:
    made = ev.HypothesisMade(seat, action.suspect, action.weapon, action.room)
    return public(made), _three_colours(state, made, seat)


def _share(state: State, seat: int, action: do.Share, chance: Chance) -> Events:
    made = state.table.question
    assert isinstance(made, ev.HypothesisMade)
    colours = _three_colours(state, made, action.to)
    return cached_public(ev.HypothesisShared, seat, action.to), colours


def _three_colours(state: State, made: ev.HypothesisMade, seat: int) -> Addressed[ev.AnyEvent]:
    solution, named = state.secrets.solution, (made.suspect, made.weapon, made.room)
    clues = tuple([_clue("hypothesis", item, _COLOURS[item in solution]) for item in named])
    return private_with_judge(state.table, ev.ColoursSeen((seat,), clues), seat)


DECIDERS = (
    handler_for(do.Search, _search),
    handler_for(do.Inspect, _inspect),
    handler_for(do.Interrogate, _interrogate),
    handler_for(do.Testify, _testify),
    handler_for(do.Hypothesise, _hypothesise),
    handler_for(do.Share, _share),
)
