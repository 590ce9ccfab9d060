"""A Judge who compares texts as best a program can."""

from deduction_core import Chance, Legal
from deduction_core.games.cluelo import actions as do
from deduction_core.games.cluelo import events as ev
from deduction_core.games.cluelo.state import Secrets, View
from deduction_core.games.cluelo.storyteller import texts
from deduction_core.games.cluelo.storyteller.choices import find_colours, verdicts
from deduction_core.games.cluelo.storyteller.comparing import same_thing, topic_of
from deduction_core.games.cluelo.terms import TOPICS, Colour


def rule(view: View, legal: Legal[do.AnyAction], chance: Chance) -> do.AnyAction:
    """The answer to what is pending. It casts the eyewitness at random."""
    story, secrets, scenario = view.story, view.secrets, view.table.options.scenario
    assert story and story.desk and secrets  # noqa: PT018
    if story.pending is None:
        return chance.pick(legal)
    truth: dict[str, str] = dict(zip(TOPICS, secrets.solution[1:], strict=True))

    def colour(**named: str) -> Colour:
        fits = all(same_thing(text, truth[topic], scenario) for topic, text in named.items())
        return "red" if fits else "black"

    match story.pending:
        case ev.Searched(_, room):
            traces = "red" in find_colours(secrets, story.pending)
            return do.DescribeFind(texts.NOTHING_MORE, colour(room=room) if traces else "black")
        case ev.Inspected(_, weapon):
            return do.DescribeFind(texts.NOTHING_MORE, colour(weapon=weapon))
        case ev.HypothesisMade(_, _, weapon, room):
            return do.GiveColours(colour(weapon=weapon), colour(room=room))
        case ev.WitnessAsked():
            return _testify(view, secrets, story.pending, legal, chance)
        case ev.AccusationLodged(seat) | ev.DepositionOpened(seat):
            named = story.desk.filed[seat]
            if "right" not in verdicts(secrets, named):
                return do.GiveVerdict("wrong")
            _, motive, weapon, room = named
            right = colour(motive=motive, weapon=weapon, room=room) == "red"
            return do.GiveVerdict("right" if right else "wrong")
        case _:
            return do.CallCommissioner()


def _testify(
    view: View, secrets: Secrets, asked: ev.WitnessAsked, legal: Legal[do.AnyAction], chance: Chance
) -> do.AnyAction:
    """The Witnesses behave as under the other Judges: the suggested liars lie, and the eyewitness
    points at the culprit until threatened."""
    (offer,) = legal.choices
    testimony, colour = _testimony(view, secrets, asked, chance)
    points_at = chance.pick(offer.fields["points_at"])
    if asked.witness == secrets.eyewitness and not secrets.threatened:
        points_at = secrets.solution[0]
    if offer.action is do.AnswerThreatened:
        return do.AnswerThreatened(testimony, points_at, chance.pick(offer.fields["scapegoat"]))
    return do.Answer(testimony, points_at, colour)


def _testimony(
    view: View, secrets: Secrets, asked: ev.WitnessAsked, chance: Chance
) -> tuple[str, Colour]:
    table, lies = view.table, asked.witness in secrets.liars
    topic, scenario = topic_of(asked.question), table.options.scenario
    if topic is None:
        return texts.NOTHING_SEEN, "black" if lies else "red"
    part = TOPICS.index(topic)
    truth = secrets.papers[table.characters.index(asked.suspect)][part]
    if not lies:
        return truth, "red"
    # A lie is one of the suggestions, and the same question gets the same lie again.
    false = [item for item in scenario.index.lists[part] if not same_thing(item, truth, scenario)]
    told = [
        each.testimony
        for each in (view.story.testimony if view.story else ())
        if (each.witness, each.suspect) == (asked.witness, asked.suspect)
        and each.testimony in false
    ]
    return chance.pick(told[:1] or false or [texts.NOTHING_SEEN]), "black"
