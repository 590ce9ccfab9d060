"""Reads all the lines of some notes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import attrs

from deduction_core.data.errors import BadData, Mismatch, quote
from deduction_core.data.parsing import decode
from deduction_core.notebook.notes.case import Case
from deduction_core.notebook.notes.clues import Clues, Passage
from deduction_core.notebook.notes.decks import deck_name
from deduction_core.notebook.notes.edition import Edition
from deduction_core.notebook.notes.form import Notes, check_size, located
from deduction_core.notebook.notes.lines.settings import (
    REPEATABLE,
    SETTING_OF_FIELD,
    apply_setting,
    spell_setting,
)
from deduction_core.notebook.notes.lines.spelling import spell_cards, spell_turn
from deduction_core.notebook.notes.lines.turns import LineReader
from deduction_core.notebook.notes.lines.words import Line, Word, split, written
from deduction_core.notebook.notes.seating import Seating

_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_ASSIGNS = rf"{_KEY}(?:[ \t]*+\.[ \t]*+{_KEY})*+[ \t]*+="
_OPENS_DATA = re.compile(rf"(?:\s|#.*+)*+(?:[\[{{]|{_ASSIGNS})")
_HINTS_AT_DATA = re.compile(rf'(?m)^(?:[^\S\n]*+{_ASSIGNS}|[^#\n]*?(?:[][{{}}]|"[ \t]*+:))')
_HAS_WORDS = re.compile(r"(?m)^[^\S\n]*+[^#\n]")
_SETS_TABLE = re.compile(r"(?im)^[^\S\n]*+(?:deck|category|players)[^\S\n]*+[^=.\n]")


def text_of(data: bytes) -> str:
    text, cut = decode(data)
    if cut:
        raise BadData("the text ends in the middle of a character; save the file as UTF-8")
    return text


def is_data(text: str) -> bool:
    """Whether a file's text begins as TOML or JSON do."""
    return bool(_OPENS_DATA.match(text))


def is_lines(text: str) -> bool:
    """Whether a file's text is meant as lines. No TOML or JSON is, be it broken or not."""
    if is_data(text) or not _HAS_WORDS.search(text):
        return False
    return bool(_SETS_TABLE.search(text)) or not _HINTS_AT_DATA.search(text)


def split_lines(text: str) -> list[str]:
    lines = re.split(r"\r\n?|\n", text)
    return lines if lines[-1] else lines[:-1]


def place(number: int) -> str:
    return f"line {number}"


class Document:
    """Lines that have been read. They need not describe the whole table yet.

    Raises `BadData` for a line that cannot be read. Whether they fit together is left to `case`.
    """

    def __init__(self, lines: Sequence[str], lang: str) -> None:
        self.lines, self._lang = tuple(lines), lang
        self.settings: dict[str, int] = {}
        """The number of the line that makes each setting."""
        self.turns: dict[int, Passage] = {}
        self.edition: Edition | None = None
        self.clues: Clues | None = None
        self._notes = Notes((), passes="in_order")
        self._read: dict[int, Line] = {}
        self._spelled: dict[int, str] = {}
        for number, text in enumerate(lines, 1):
            with located(place(number)):
                self._take(number, split(text))
        check_size(self._notes, len(self._read) - len(self.settings))
        with self._by_line():
            self._look_up_names()

    @property
    def wanted(self) -> str | None:
        """The setting to ask for next."""
        if self.edition is None:
            return "deck"
        if self.clues is None:
            return "players"
        if self.turns or "hand" in self.settings:
            return None
        if "seat" not in self.settings:
            return "seat"
        return None if self._notes.me is None else "hand"

    def spelled(self, number: int) -> str:
        """A line with its names in full."""
        if number not in self._spelled:
            return self.lines[number - 1].strip()
        return f"{self._spelled[number]}  {self._read[number].comment}".rstrip()

    def reader(self, words: Sequence[Word]) -> LineReader:
        if self.edition is None or self.clues is None:
            raise self._incomplete()
        return LineReader(words, self.edition, self.clues.seating)

    def case(self) -> Case:
        if self.clues is None:
            raise self._incomplete()
        with self._by_line():
            return Case(self.clues, self._lang)

    def _take(self, number: int, line: Line) -> None:
        if line.words:
            self._read[number] = line
        if setting := line.setting:
            if setting in self.settings and setting not in REPEATABLE:
                raise Mismatch(f"{quote(setting)} is set in {place(self.settings[setting])} too")
            self.settings[setting] = number
            self._notes = apply_setting(self._notes, setting, line.words[1:])
            self._spelled[number] = spell_setting(self._notes, setting)

    def _look_up_names(self) -> None:
        if self._notes.deck is not None or self._notes.categories:
            typed = [word.text for line in self._read.values() for word in line.words]
            self.edition = Edition(self._notes, typed, self._lang)
            if name := deck_name(self._notes):
                self._spelled[self.settings["deck"]] = f"deck {name}"
        seating = Seating(self._notes) if "players" in self.settings else None
        for number, line in self._read.items():
            if line.setting in (None, "faceup", "hand"):
                with located(place(number)):
                    if self.edition is None or seating is None:
                        raise self._incomplete()
                    self._read_names(number, line, self.edition, seating)
        if self.edition is None or seating is None:
            return
        if seating.me is not None:
            self._spelled[self.settings["seat"]] = f"seat {written(seating.name(seating.me))}"
        self.clues = Clues(self._notes, list(self.turns.values()), self._lang)
        for clue in self.clues.all:
            if setting := SETTING_OF_FIELD.get(clue.passage.place):
                number = self.settings[setting]
                clue.passage = Passage(place(number), self._spelled[number])

    def _read_names(self, number: int, line: Line, edition: Edition, seating: Seating) -> None:
        if line.setting is None:
            turn = LineReader(line.words, edition, seating).turn()
            self._spelled[number] = spell_turn(turn, edition)
            self.turns[number] = Passage(place(number), self._spelled[number], turn)
            return
        cards = LineReader(line.words[1:], edition, seating).cards()
        self._spelled[number] = f"{line.setting} {spell_cards(cards, edition)}"
        if line.setting == "faceup":
            self._notes = attrs.evolve(self._notes, face_up=cards)
        elif seating.me is None:
            raise Mismatch("say whose hand this is, with a line such as 'seat Ann'")
        else:
            self._notes = attrs.evolve(self._notes, my_hand=cards)

    def _incomplete(self) -> Mismatch:
        example = "deck classic" if self.edition is None else "players Ann, Bob, Cy"
        return Mismatch(f"the notes need a line such as {example!r}")

    @contextmanager
    def _by_line(self) -> Iterator[None]:
        """Name the line of a faulty setting, instead of its field in the other forms."""
        try:
            yield
        except Mismatch as error:
            number = self.settings.get(SETTING_OF_FIELD.get(error.path, ""))
            raise Mismatch(error.problem, place(number) if number else error.path) from None
