"""What a newcomer is told: the opening, the rules in short, and what each choice does."""

from typing import Any

from deduction_core import Chapter, Choice
from deduction_core.games.cluelo.poker import CATEGORIES
from deduction_core.games.cluelo.state import PublicState, View
from deduction_core.games.cluelo.terms import FIRST_BET_CAP, STARTING_TOKENS
from deduction_core.games.cluelo.wording.vocabulary import Vocabulary

_BRIEFINGS = {
    "spectator": ("goal", "spectator"),
    "judge": ("goal", "judge", "judge_task"),
    "actor": ("goal", "actor", "investigating"),
    "innocent": ("innocent", "investigating", "witnesses"),
    "culprit": ("culprit", "investigating", "covering_up"),
    "innocent_out": ("out",),
    "culprit_out": ("out", "culprit_out"),
}
_EXAMPLE_HANDS = (
    "Ks Jd 8c 5h 3s",
    "Th Tc Ks 7d 4c",
    "Qh Qs 6c 6d As",
    "8c 8d 8s Kh 2c",
    "9h 8c 7d 6s 5h",
    "Ad Jd 9d 6d 2d",
    "Jc Jh Js 4d 4s",
    "7c 7d 7h 7s Qc",
    "Ts 9s 8s 7s 6s",
)


def briefing(words: Vocabulary, view: View) -> tuple[str, ...]:
    table, seat, guilty = view.table, view.seat, view.hand.guilty
    if seat is None or guilty is None:
        role = "spectator" if seat is None else "judge" if seat == table.judge else "actor"
        return words.reuse("briefing", _briefing, role, "")
    role = ("culprit" if guilty else "innocent") + ("_out" if seat in table.out else "")
    return words.reuse("briefing", _briefing, role, table.characters[seat])


def _briefing(words: Vocabulary, role: str, character: str) -> tuple[str, ...]:
    parts = {**words.constants, "character": character and words.name(character)}
    return tuple(words.phrase(f"briefing.{key}", **parts) for key in _BRIEFINGS[role])


def manual(words: Vocabulary) -> tuple[Chapter, ...]:
    """A chapter is one phrase: its title, then a paragraph on each line."""
    options = words.options
    ranks = (
        words.phrase(
            "manual.rank",
            category=words.phrase(f"category.{kind}"),
            cards=words.cards(hand.split()),
        )
        for kind, hand in zip(CATEGORIES, _EXAMPLE_HANDS, strict=True)
    )
    cap = "manual.later_cap" if options.later_bet_cap else "manual.no_later_cap"
    parts = {
        **words.constants,
        "start": words.tokens(STARTING_TOKENS),
        "first_cap": words.tokens(FIRST_BET_CAP),
        "later_cap": words.phrase(cap, cap=words.tokens(options.later_bet_cap)),
        "liar_percent": options.liar_percent,
        "max_rounds": options.max_rounds,
        "ranks": "\n".join(reversed(list(ranks))),
    }
    chapters = ("goal", "turn", "coup", "hands", "inquiries", "witnesses", "culprit", "end")
    texts = (words.phrase(f"manual.{key}", **parts).splitlines() for key in chapters)
    return tuple(Chapter(title, tuple(paragraphs)) for title, *paragraphs in texts)


def explain(words: Vocabulary, choice: Choice[Any], view: View) -> str:
    key, table = choice.type, view.table
    if key == "pass" and passes_left(table) == 1:
        key = "last_pass"
    elif view.hand.guilty and f"explain.culprit.{key}" in words.phrases:
        key = f"culprit.{key}"
    return words.phrases.get(f"explain.{key}", "")


def passes_left(table: PublicState) -> int:
    """How many more passes in a row make a whole round of them."""
    return table.players - len(table.out) - table.passes
