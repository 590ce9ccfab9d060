"""The reducers for a game with a storyteller."""

from deduction_core import replace
from deduction_core.gamekit import replace_at
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.reducers import on, table_with, turn_used
from deduction_core.games.cluelo.state import PublicState, judges
from deduction_core.games.cluelo.story import Desk, Matter, Story

_SETTLING = (ev.ColoursGiven, ev.Accused, ev.PlayResumed, ev.CommissionerArrived, ev.GameEnded)


def follow(table: PublicState, story: Story, event: ev.AnyEvent) -> tuple[PublicState, Story]:
    """Runs after the event's usual reducers. It keeps the story, and waits for the Judge."""
    if isinstance(event, Matter):
        asking = table_with(table, phase="testify", waiting=judges(table))
        return asking, replace(story, pending=event)
    if isinstance(event, ev.CharacterInvented):
        story = replace(story, invented=(*story.invented, event))
    elif isinstance(event, ev.WitnessAnswered):
        story = replace(story, testimony=(*story.testimony, event), pending=None)
    elif isinstance(event, _SETTLING):
        story = replace(story, pending=None)
    elif story.desk is not None:
        story = replace(story, desk=_noted(table, story.desk, event))
    return table, story


def _noted(table: PublicState, desk: Desk, event: ev.AnyEvent) -> Desk:
    match event:
        case ev.AccusationFiled(seat, named) | ev.DepositionWritten(seat, named):
            return replace(desk, filed=replace_at(desk.filed, seat, named))
        case ev.DepositionUpheld(seat):
            return replace(desk, upheld=(*desk.upheld, seat))
        # The colours of a Hypothesis are seen a second time when they are shared.
        case ev.ColoursSeen(_, clues) if table.coup.finders or table.phase == "share":
            return replace(desk, clues=desk.clues + clues)
        case _:
            return desk


def _colours_given(table: PublicState, event: ev.ColoursGiven) -> PublicState:
    if isinstance(table.question, ev.HypothesisMade):
        return table_with(table, phase="share", waiting=(event.seat,))
    return turn_used(table, event)


REDUCERS = (
    on(ev.WitnessAsked),
    on(ev.WitnessAnswered, table=turn_used),
    on(ev.ColoursGiven, table=_colours_given),
    on(ev.FindDescribed),
    on(ev.AccusationLodged),
    on(ev.DepositionOpened),
    on(ev.DepositionUpheld),
    on(ev.AllPassed),
    on(ev.PlayResumed, table=turn_used),
)
