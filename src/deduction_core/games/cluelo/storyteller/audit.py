"""Which events can stand where in the log of a game with a storyteller.

Whether two texts mean the same is the Judge's word. Only what the rules fix is checked.
"""

from collections.abc import Container

from attrs import frozen

from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.checks import Known, always, by_awaited_seat, known_hands, when
from deduction_core.games.cluelo.state import State, going_left
from deduction_core.games.cluelo.story import Desk, Matter, Story
from deduction_core.games.cluelo.storyteller import texts
from deduction_core.games.cluelo.storyteller.choices import pointing, verdicts
from deduction_core.games.cluelo.terms import TOPICS, Clue


@frozen
class _AnyText(Container[object]):
    most: int

    def __contains__(self, value: object) -> bool:
        return texts.is_text(value, self.most)


VALUES: dict[str, Container[object]] = {
    **dict.fromkeys(TOPICS, _AnyText(texts.MOST_IN_AN_ITEM)),
    **dict.fromkeys(("item", "text"), _AnyText(texts.MOST_IN_A_SPEECH)),
}
"""The kinds of field that take free text."""


def can_pause(state: State, story: Story) -> bool:
    """Whether a step has all the events that a ruling brings with it."""
    table, secrets, desk = state.table, state.secrets, story.desk
    assert desk is not None
    made, last = table.question, [clue.item for clue in desk.clues[-3:]]
    coloured = (
        not isinstance(made, ev.HypothesisMade)
        or story.pending is not None
        or last == [made.suspect, made.weapon, made.room]
    )
    return (
        coloured
        and (table.phase == "testify") == (story.pending is not None)
        and table.phase != "choose_scapegoat"
        and secrets.threatened == (secrets.scapegoat is not None)
        and len(desk.testimony_colours) == len(story.testimony)
    )


def _pending(known: Known) -> Matter | None:
    return known.story.pending if known.story else None


def _desk(known: Known) -> Desk | None:
    return known.story.desk if known.story else None


def _character_invented(known: Known, event: ev.CharacterInvented) -> bool:
    free = event.character in known.table.witnesses
    return by_awaited_seat(known, event) and free and len(event.name) <= texts.MOST_IN_A_NAME


def _witness_asked(known: Known, event: ev.WitnessAsked) -> bool:
    cast = event.witness in known.table.witnesses and event.suspect in known.table.characters
    return by_awaited_seat(known, event) and cast


def _witness_answered(known: Known, event: ev.WitnessAnswered) -> bool:
    table, secrets = known.table, known.secrets
    asked = [
        ev.WitnessAsked(seat, event.witness, event.suspect, event.question)
        for seat in table.coup.finders[:1]
    ]
    allowed = pointing(table, secrets, event.witness) if secrets else table.characters
    return asked == [_pending(known)] and event.points_at in allowed


def _colours_given(known: Known, event: ev.ColoursGiven) -> bool:
    asked = _pending(known)
    due = isinstance(asked, ev.Searched | ev.Inspected | ev.HypothesisMade)
    return due and getattr(asked, "seat", None) == event.seat


def _find_described(known: Known, event: ev.FindDescribed) -> bool:
    coup = known.table.coup
    return event.seats == coup.finders and coup.inquiry in ("search", "inspection")


def _colours_seen(known: Known, event: ev.ColoursSeen) -> bool:
    coup, clues = known.table.coup, event.clues
    if any(clue.source != (coup.inquiry or "hypothesis") for clue in clues):
        return False
    if coup.finders:
        return event.seats == coup.finders and len(clues) == 1 and _may_find(known, clues[0])
    if len(event.seats) != 1 or len(clues) != 3 or clues[0].item not in known.table.characters:
        return False
    secrets, desk = known.secrets, _desk(known)
    if secrets is None or desk is None:
        return True
    if known.table.phase != "share":
        return clues == desk.clues[-3:]
    return (clues[0].colour == "red") == (clues[0].item == secrets.solution[0])


def _may_find(known: Known, clue: Clue) -> bool:
    table, secrets = known.table, known.secrets
    if clue.source != "interrogation":
        cleaned = clue.source == "search" and secrets is not None and secrets.cleaned
        return clue.witness is clue.suspect is None and not (cleaned and clue.colour == "red")
    said, desk = known.story.testimony if known.story else (), _desk(known)
    # The Judge sees every colour, so only the last answer can still be without one.
    uncoloured = said[len(desk.testimony_colours) :] if desk else said[-1:]
    heard = [(each.witness, each.suspect, each.testimony) for each in uncoloured]
    met = secrets and (table.coup.finders[0], clue.witness) == (secrets.culprit, secrets.eyewitness)
    return heard == [(clue.witness, clue.suspect, clue.item)] and (clue.colour == "red" or not met)


def _scapegoat_chosen(known: Known, event: ev.ScapegoatChosen) -> bool:
    secrets, coup = known.secrets, known.table.coup
    return (
        secrets is not None
        and secrets.scapegoat is None
        and (coup.inquiry, coup.finders[:1]) == ("interrogation", (secrets.culprit,))
        and event.suspect in set(known.table.characters) - {secrets.solution[0]}
    )


def _accusation_lodged(known: Known, event: ev.AccusationLodged) -> bool:
    desk, hand = _desk(known), known_hands(known).get(event.seat)
    filed = (desk is None or desk.filed[event.seat]) and (hand is None or hand.filed)
    return by_awaited_seat(known, event) and bool(filed)


def _accused(known: Known, event: ev.Accused) -> bool:
    secrets, desk = known.secrets, _desk(known)
    if _pending(known) != ev.AccusationLodged(event.seat):
        return False
    if secrets is None or desk is None:
        return True
    named = desk.filed[event.seat]
    if event.outcome == "right":
        return "right" in verdicts(secrets, named)
    return (event.outcome == "scapegoat") == (named[0] == secrets.scapegoat)


def _deposition_opened(known: Known, event: ev.DepositionOpened) -> bool:
    table, last = known.table, _pending(known)
    unread = going_left(table.players, 0, table.out)
    if isinstance(last, ev.DepositionOpened):
        return event.seat == next((seat for seat in unread if seat > last.seat), None)
    return not table.waiting and unread[:1] == (event.seat,)


def _deposition_upheld(known: Known, event: ev.DepositionUpheld) -> bool:
    secrets, desk = known.secrets, _desk(known)
    if secrets is None or desk is None or _pending(known) != ev.DepositionOpened(event.seat):
        return False
    return event.seat not in desk.upheld and "right" in verdicts(secrets, desk.filed[event.seat])


def _all_passed(known: Known, event: ev.AllPassed) -> bool:
    return known.table.passes == known.table.players - len(known.table.out)


def _lull_ended(known: Known, event: ev.PlayResumed) -> bool:
    return _pending(known) == ev.AllPassed()


def _commissioner_arrived(known: Known, event: ev.CommissionerArrived) -> bool:
    return _pending(known) == (ev.AllPassed() if event.reason == "all_passed" else None)


def ending_is_due(known: Known, event: ev.GameEnded) -> bool:
    """Whether the verdicts so far lead to this ending."""
    table, last, desk = known.table, _pending(known), _desk(known)
    if event.ending in ("solved", "framed"):
        return table.phase == "testify" and last is None
    upheld = desk is None or event.winners == (desk.upheld or (event.culprit,))
    read = last.seat + 1 if isinstance(last, ev.DepositionOpened) else 0
    return upheld and all(seat in table.out for seat in range(read, table.players))


CHECKS = (
    when(ev.CharacterInvented, _character_invented, "pick_character"),
    when(ev.WitnessAsked, _witness_asked, "interrogation"),
    when(ev.WitnessAnswered, _witness_answered, "testify"),
    when(ev.ColoursGiven, _colours_given, "testify"),
    when(ev.FindDescribed, _find_described, "end_of_turn"),
    when(ev.ColoursSeen, _colours_seen, "end_of_turn", "share"),
    when(ev.ScapegoatChosen, _scapegoat_chosen, "end_of_turn"),
    when(ev.AccusationLodged, _accusation_lodged, "turn"),
    when(ev.Accused, _accused, "testify"),
    when(ev.DepositionOpened, _deposition_opened, "depose", "testify"),
    when(ev.DepositionUpheld, _deposition_upheld, "testify"),
    when(ev.AllPassed, _all_passed, "end_of_turn"),
    when(ev.PlayResumed, _lull_ended, "testify"),
    when(ev.CommissionerArrived, _commissioner_arrived, "end_of_turn", "testify"),
    # These two have no phase in which they can happen.
    when(ev.Questioned, always),
    when(ev.Testified, always),
)
