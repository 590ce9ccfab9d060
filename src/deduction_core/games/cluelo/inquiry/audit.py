"""Which events of the investigations and the Hypothesis can stand where in a log."""

from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.checks import Known, by_awaited_seat, known_hands, when
from deduction_core.games.cluelo.choices import judges_options
from deduction_core.games.cluelo.state import PublicState, Secrets
from deduction_core.games.cluelo.terms import HYPOTHESIS_PRICE, TOPICS, Clue


def _questioned(known: Known, event: ev.Questioned) -> bool:
    table = known.table
    cast = event.witness in table.witnesses and event.suspect in table.characters
    return by_awaited_seat(known, event) and cast


def _testified(known: Known, event: ev.Testified) -> bool:
    table, asker = known.table, known.table.coup.finders[0]
    if table.question != ev.Questioned(asker, event.witness, event.suspect, event.topic):
        return False
    if known.secrets is not None:
        allowed = judges_options(table, known.secrets)[1]
        return event.answer in allowed["answer"] and event.points_at in allowed["points_at"]
    items = table.options.scenario.index.lists[TOPICS.index(event.topic)]
    return event.answer in items and event.points_at in table.characters


def _colours_seen(known: Known, event: ev.ColoursSeen) -> bool:
    table, secrets = known.table, known.secrets
    if table.coup.finders:
        due = event.seats == table.coup.finders and len(event.clues) == 1
    else:
        due = len(event.seats) == 1 and len(event.clues) == 3
    return due and all(
        _was_asked(table, clue) and (secrets is None or _is_true(secrets, clue))
        for clue in event.clues
    )


def _was_asked(table: PublicState, clue: Clue) -> bool:
    index = table.options.scenario.index
    if clue.source != (table.coup.inquiry or "hypothesis"):
        return False
    if clue.source == "interrogation":
        return clue.witness in table.witnesses and clue.suspect in table.characters
    items = {
        "search": index.rooms,
        "inspection": index.weapons,
        "hypothesis": table.characters + index.weapons + index.rooms,
    }
    return clue.witness is None and clue.suspect is None and clue.item in items[clue.source]


def _is_true(secrets: Secrets, clue: Clue) -> bool:
    if clue.source == "interrogation":
        red = clue.witness not in secrets.liars
    else:
        red = clue.item in secrets.solution and not (clue.source == "search" and secrets.cleaned)
    return red == (clue.colour == "red")


def _is_culprit(known: Known, seat: int) -> bool:
    if known.secrets is not None:
        return seat == known.secrets.culprit
    hand = known_hands(known).get(seat)
    return hand is not None and bool(hand.guilty)


def _evidence_cleaned(known: Known, event: ev.EvidenceCleaned) -> bool:
    return _is_culprit(known, event.seat) and known.table.coup.inquiry == "search"


def _witness_threatened(known: Known, event: ev.WitnessThreatened) -> bool:
    table, secrets = known.table, known.secrets
    if secrets is None:
        cast = event.witness in table.witnesses and event.scapegoat in table.characters
    else:
        cast = (event.witness, event.scapegoat) == (secrets.eyewitness, secrets.scapegoat)
    return cast and _is_culprit(known, event.seat)


def _hypothesis_made(known: Known, event: ev.HypothesisMade) -> bool:
    table = known.table
    paid = table.tokens[event.seat] >= HYPOTHESIS_PRICE
    return by_awaited_seat(known, event) and paid and event.suspect in table.characters


def _hypothesis_shared(known: Known, event: ev.HypothesisShared) -> bool:
    return by_awaited_seat(known, event) and event.to != event.seat


CHECKS = (
    when(ev.Searched, by_awaited_seat, "search"),
    when(ev.Inspected, by_awaited_seat, "inspection"),
    when(ev.Questioned, _questioned, "interrogation"),
    when(ev.Testified, _testified, "testify"),
    when(ev.ColoursSeen, _colours_seen, "end_of_turn", "share"),
    when(ev.EvidenceCleaned, _evidence_cleaned, "end_of_turn"),
    when(ev.WitnessThreatened, _witness_threatened, "end_of_turn"),
    when(ev.HypothesisMade, _hypothesis_made, "turn"),
    when(ev.HypothesisShared, _hypothesis_shared, "share"),
)
