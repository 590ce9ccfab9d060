"""The choices in a game with a storyteller: the Actors' free fields, and the Judge's rulings."""

from collections.abc import Iterator
from typing import Any, TypeAlias, get_args

from deduction_core import Choice, FreeText
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.state import PublicState, Secrets, View
from deduction_core.games.cluelo.storyteller import texts
from deduction_core.games.cluelo.terms import COLOURS, TOPICS, Colour, Solution, Verdict

Choices: TypeAlias = tuple[Choice[do.AnyAction], ...]

_NAME = FreeText(texts.NAMES, texts.MOST_IN_A_NAME)
_PORTRAIT = FreeText(texts.PORTRAITS, texts.MOST_IN_A_SPEECH)
_QUESTION = FreeText(TOPICS, texts.MOST_IN_A_SPEECH)
_FIND = FreeText(texts.FINDS, texts.MOST_IN_A_SPEECH)


def in_own_words(listed: Choices) -> Choices:
    """An Actor's usual choices, with the scenario's lists as mere suggestions."""
    return tuple(each for choice in listed for each in _opened(choice))


def _opened(choice: Choice[do.AnyAction]) -> Iterator[Choice[do.AnyAction]]:
    fields: dict[str, Any] = dict(choice.fields)
    if choice.action is do.PickCharacter:
        yield choice
        yield Choice(do.InventCharacter, **fields, name=_NAME, description=_PORTRAIT)
    elif choice.action is do.Interrogate:
        del fields["topic"]
        yield Choice(do.Ask, **fields, question=_QUESTION)
    else:
        for topic in fields.keys() & TOPICS:
            fields[topic] = FreeText(fields[topic], texts.MOST_IN_AN_ITEM)
        yield Choice(choice.action, **fields)


def rulings(view: View) -> Choices:
    """What the Judge may answer. The Judge is asked even if the rules leave only one answer."""
    story, secrets = view.story, view.secrets
    assert story and story.desk and secrets  # noqa: PT018
    match story.pending:
        case ev.Searched() | ev.Inspected():
            colours = find_colours(secrets, story.pending)
            return (Choice(do.DescribeFind, description=_FIND, colour=colours),)
        case ev.WitnessAsked():
            return (_answers(view.table, secrets, story.pending),)
        case ev.HypothesisMade():
            return (Choice(do.GiveColours, weapon_colour=COLOURS, room_colour=COLOURS),)
        case ev.AccusationLodged(seat) | ev.DepositionOpened(seat):
            return (Choice(do.GiveVerdict, verdict=verdicts(secrets, story.desk.filed[seat])),)
        case _:
            return Choice(do.CallCommissioner), Choice(do.PlayOn)


def find_colours(secrets: Secrets, asked: ev.Searched | ev.Inspected) -> tuple[Colour, ...]:
    """After the cleaning, every search is black."""
    return ("black",) if secrets.cleaned and isinstance(asked, ev.Searched) else COLOURS


def verdicts(secrets: Secrets, named: Solution) -> tuple[Verdict, ...]:
    """Only what names the culprit can be right."""
    return get_args(Verdict) if named[:1] == secrets.solution[:1] else ("wrong",)


def meets_eyewitness(secrets: Secrets, asked: ev.WitnessAsked) -> bool:
    """Whether the culprit is questioning the eyewitness. The card is then red."""
    return (asked.seat, asked.witness) == (secrets.culprit, secrets.eyewitness)


def pointing(table: PublicState, secrets: Secrets, witness: str) -> tuple[str, ...]:
    """At whom a Witness may point. Once threatened, the eyewitness has no choice."""
    if witness == secrets.eyewitness and secrets.scapegoat is not None:
        return (secrets.scapegoat,)
    return table.characters


def _answers(table: PublicState, secrets: Secrets, asked: ev.WitnessAsked) -> Choice[do.AnyAction]:
    suggested = dict.fromkeys((*_things_to_say(table, secrets, asked), texts.NOTHING_SEEN))
    testimony = FreeText(tuple(suggested), texts.MOST_IN_A_SPEECH)
    points_at = pointing(table, secrets, asked.witness)
    if not meets_eyewitness(secrets, asked):
        return Choice(do.Answer, testimony=testimony, points_at=points_at, colour=COLOURS)
    if secrets.threatened:
        return Choice(do.Answer, testimony=testimony, points_at=points_at, colour=("red",))
    innocents = [each for each in table.characters if each != secrets.solution[0]]
    return Choice(
        do.AnswerThreatened, testimony=testimony, points_at=points_at, scapegoat=innocents
    )


def _things_to_say(table: PublicState, secrets: Secrets, asked: ev.WitnessAsked) -> tuple[str, ...]:
    """The Suspect's paper. For a suggested question, the true answer and then some lies."""
    paper = secrets.papers[table.characters.index(asked.suspect)]
    if asked.question not in TOPICS:
        return paper
    topic = TOPICS.index(asked.question)
    return paper[topic], *table.options.scenario.index.lists[topic]
