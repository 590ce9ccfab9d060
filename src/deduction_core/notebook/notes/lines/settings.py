"""Reads the lines that describe the table, as far as they need no names to be looked up."""

from collections.abc import Sequence

import attrs

from deduction_core.data.errors import Mismatch, quote
from deduction_core.notebook.notes.form import Listed, Notes, Player, Renaming
from deduction_core.notebook.notes.lines.words import NOBODY, Word, written

REPEATABLE = ("category", "rename", "pile")
SETTING_OF_FIELD = {
    "deck": "deck",
    "categories": "category",
    "rename": "rename",
    "question_size": "questions",
    "players": "players",
    "face_up": "faceup",
    "me": "seat",
    "my_hand": "hand",
}
_PILE = "Pile"


def apply_setting(notes: Notes, setting: str, words: Sequence[Word]) -> Notes:
    """The notes with one more setting. `words` are those after the setting's name."""
    if not words:
        raise Mismatch(f"nothing follows {quote(setting)}")
    words = [words[0]._replace(mark=""), *words[1:]]
    match setting:
        case "deck":
            return attrs.evolve(notes, deck=_text(words))
        case "category":
            name, cards = _halves(words, ":", "category suspect: Plum, Green")
            listed = Listed(_text(name), tuple(map(_text, _items(cards))))
            return attrs.evolve(notes, categories=(*notes.categories, listed))
        case "rename":
            renaming = Renaming(*map(_text, _halves(words, "=", "rename White = Orchid")))
            return attrs.evolve(notes, rename=(*notes.rename, renaming))
        case "refuters":
            if (rule := _text(words).lower()) not in ("first", "all"):
                raise Mismatch(f"the refuters are 'first' or 'all', not {quote(rule)}")
            return attrs.evolve(notes, refuters="all" if rule == "all" else "first")
        case "questions":
            return attrs.evolve(notes, question_size=_number(words))
        case "players":
            return attrs.evolve(notes, players=(*map(_player, _items(words)), *notes.players))
        case "pile":
            pile = _player(words) if len(words) > 1 else Player(_PILE, _number(words))
            if pile.hand_size is None:
                raise Mismatch("write this as in 'pile 4' or 'pile Garden=4'")
            return attrs.evolve(notes, players=(*notes.players, attrs.evolve(pile, answers=False)))
        case "seat":
            return attrs.evolve(notes, me=None if words[0].keyword == NOBODY else _text(words))
    return notes


def spell_setting(notes: Notes, setting: str) -> str:
    """The line for the setting that has just been applied."""
    match setting:
        case "category":
            name, cards = attrs.astuple(notes.categories[-1], recurse=False)
            value = f"{_item(name)}: {', '.join(map(_item, cards))}"
        case "rename":
            value = " = ".join(map(written, attrs.astuple(notes.rename[-1])))
        case "players":
            value = ", ".join(_seated(player) for player in notes.players if player.answers)
        case "pile":
            pile = notes.players[-1]
            value = str(pile.hand_size) if pile.name == _PILE else _seated(pile)
        case _:
            values = {"refuters": notes.refuters, "questions": notes.question_size}
            value = str(values.get(setting, "-"))
    return f"{setting} {value}"


def _seated(player: Player) -> str:
    return _item(player.name) + ("" if player.hand_size is None else f"={player.hand_size}")


def _item(name: str) -> str:
    """Quotation marks show where a forgotten comma has made one name of two."""
    return f'"{name}"' if " " in name or name.isdecimal() else written(name)


def _text(words: Sequence[Word]) -> str:
    if any(word.mark for word in words[1:]):
        raise Mismatch(f"expected one name, got {quote([word.text for word in words])}")
    return " ".join(word.text for word in words)


def _number(words: Sequence[Word]) -> int:
    text = _text(words)
    if not text.isdecimal() or len(text) > 3:
        raise Mismatch(f"expected a number of cards, got {quote(text)}")
    return int(text)


def _halves(words: Sequence[Word], mark: str, example: str) -> tuple[list[Word], list[Word]]:
    at = next((at for at, word in enumerate(words) if word.mark == mark), None)
    if at is None:
        raise Mismatch(f"write this as in {quote(example)}")
    return list(words[:at]), [words[at]._replace(mark=""), *words[at + 1 :]]


def _items(words: Sequence[Word]) -> list[list[Word]]:
    """A list is divided by its commas, or if it has none, by its spaces."""
    dividers = (",", ";") if any(word.mark in (",", ";") for word in words) else ("",)
    items: list[list[Word]] = []
    for word in words:
        if not items or word.mark in dividers:
            items.append([])
        items[-1].append(word)
    return items


def _player(words: Sequence[Word]) -> Player:
    if any(word.mark == "=" for word in words):
        name, size = _halves(words, "=", "Ann=6")
        return Player(_text(name), _number(size))
    # In "Ann 6 Bob 5" the numbers would otherwise be seated.
    if words[-1].text.isdecimal() and not words[-1].quoted:
        raise Mismatch('write the size of a hand as in Ann=6, and a name with a number as "Ann 2"')
    return Player(_text(words))
