"""Guesses whether two texts mean the same, for bots. A person who is the Judge needs none of it."""

import re
import unicodedata

from deduction_core import LANGUAGES
from deduction_core.games.cluelo.scenario import Scenario
from deduction_core.games.cluelo.terms import TOPICS, Topic

_WORD = re.compile(r"[^\W_]+")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


def folded(text: str) -> tuple[str, ...]:
    """The words of a text, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return tuple(
        _WORD.findall("".join(each for each in letters if not unicodedata.combining(each)))
    )


_FILLERS = frozenset(
    folded(
        "a an the of in on at with by for to from and his her my our it he was is killed room "
        "der die das den dem des ein eine einen einem einer im am mit von vom aus durch und sein "
        "seine seinem mein meine er es war ist wurde getötet raum "
        "l le la les un une d de du au aux à en dans avec par pour sur et son sa ses mon ma mes "
        "il est été t ce c qu mort tué coup pièce salle"
    )
)
_CUES: dict[Topic, frozenset[str]] = {
    "motive": frozenset(folded("why motive reason warum wieso motiv grund pourquoi mobile raison")),
    "weapon": frozenset(folded("weapon armed carry carrying waffe bewaffnet arme armé armée")),
    "room": frozenset(folded("where room wo raum zimmer pièce lieu")),
}


def same_thing(one: str, other: str, scenario: Scenario) -> bool:
    """Whether two texts share enough words. An id counts as its name in every language."""
    names = {entry.id: {entry.called(lang) for lang in LANGUAGES} for entry in scenario.entries}
    if one == other or (one in names and other in names):
        return one == other
    return any(
        _overlap(_key_words(ours), _key_words(theirs))
        for ours in names.get(one, {one})
        for theirs in names.get(other, {other})
    )


def topic_of(question: str) -> Topic | None:
    """Which part of a paper a question seems to ask for."""
    words = folded(question)
    # Without its accent, the French for "where" means "or", unless it opens the question.
    if words[:1] == ("ou",) or "où" in _WORD.findall(question.casefold()):
        words += ("where",)
    return next((topic for topic in TOPICS if not _CUES[topic].isdisjoint(words)), None)


def _key_words(text: str) -> set[str]:
    words = folded(text)
    telling = [word for word in words if word not in _FILLERS] or words
    return {word.removesuffix("s") for word in telling}


def _overlap(ours: set[str], theirs: set[str]) -> bool:
    # The second condition keeps a long list of guesses from matching every short text.
    shared, (fewer, more) = len(ours & theirs), sorted((len(ours), len(theirs)))
    return 2 * shared > fewer and 3 * shared >= more
