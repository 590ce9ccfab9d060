"""The panels that only a game with a storyteller has."""

from collections.abc import Iterator

from deduction_core import Panel, Piece
from deduction_core.games.cluelo.state import View
from deduction_core.games.cluelo.wording.storyteller.vocabulary import StoryVocabulary


def lay_out(words: StoryVocabulary, view: View) -> Iterator[Panel]:
    story = view.story
    if story is None or story.desk is None or view.table.result is not None:
        return
    for witness in view.table.witnesses:
        said = [
            Piece(words.testimony(each.testimony), caption=words.name(each.suspect))
            for each in story.testimony
            if each.witness == witness
        ]
        if said:
            yield Panel(words.name(witness), tuple(said), "hand")
