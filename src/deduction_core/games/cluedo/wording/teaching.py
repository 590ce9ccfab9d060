"""What a newcomer is told: the opening, the rules in short, and what each choice does."""

from typing import Any

from deduction_core import Chapter, Choice
from deduction_core.games.cluedo.state import View
from deduction_core.games.cluedo.wording.vocabulary import Vocabulary


def briefing(words: Vocabulary, view: View) -> tuple[str, ...]:
    table = view.table
    if view.seat is None:
        role = "spectator"
    elif view.seat in table.eliminated:
        role = "out"
    else:
        role = "fugitive" if view.seat == table.fugitive else "detective"
    return words.reuse("briefing", _briefing, role)


def _briefing(words: Vocabulary, role: str) -> tuple[str, ...]:
    if role == "fugitive":
        keys = ["fugitive", "fugitive_task"]
    else:
        keys = ["goal", role]
        if role == "detective":
            keys.append("accusing")
        if words.options.variant == "one_against_all":
            keys.append("clock")
    return tuple(words.phrase(f"briefing.{key}") for key in keys)


def manual(words: Vocabulary) -> tuple[Chapter, ...]:
    """A chapter is one phrase: its title, then a paragraph on each line."""
    options = words.options
    texts = (
        words.phrase(f"manual.{key}", reshuffles=options.reshuffles).splitlines()
        for key in ("goal", "turn", "cards", "accusing", options.variant)
    )
    return tuple(Chapter(title, tuple(paragraphs)) for title, *paragraphs in texts)


def explain(words: Vocabulary, choice: Choice[Any], view: View) -> str:
    table, key = view.table, choice.type
    if key == "show":
        gains_time = view.seat == table.fugitive and table.phase == "refute" and table.pile
        return words.phrase(
            "explain.show_and_gain" if gains_time else "explain.show", seat=words.seat(table.turn)
        )
    if key == "answer_tip":
        answers = choice.fields["cards"]
        key += "_pick" if len(answers) > 1 else "" if answers[0] else "_nothing"
        return words.phrase(f"explain.{key}", seat=words.seat(table.turn))
    if key in ("travel", "end_turn") and table.fugitive is not None and not table.pile:
        return words.phrases["explain.let_escape"]
    if key == "travel" or "card" not in choice.fields:
        return words.phrases[f"explain.{key}"]
    card = words.index.detective[choice.fields["card"][0]]
    if card.feature is None:
        return words.phrases[f"explain.{card.kind}"]
    return words.phrase(
        f"explain.{card.kind}", cards=words.cards(words.index.having.get(card.feature, ()))
    )
