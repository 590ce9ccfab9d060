"""Splits a line into words, and writes a name so that it is read back as one."""

import re
from typing import NamedTuple

from deduction_core.data.errors import LimitExceeded, Mismatch, quote
from deduction_core.notebook.notes.directory import folded

LONGEST_LINE = 4000
MOST_WORDS = 400

SETTINGS = (
    *("deck", "category", "rename", "refuters", "questions"),
    *("players", "pile", "faceup", "seat", "hand"),
)
ASKS, SHOWS, NOBODY = "asks", "shows", "nobody"
ACCUSES, HAS, LACKS, GIVES = "accuses", "has", "lacks", "gives"
VERBS = (ASKS, ACCUSES, HAS, LACKS, GIVES)

_KEYWORDS = {word: word for word in (*VERBS, SHOWS, NOBODY)} | {
    "suggests": ASKS,
    "showed": SHOWS,
    **dict.fromkeys(("none", "nothing", "niemand", "personne"), NOBODY),
}
_DASHES = frozenset("-‐‑–—−")
_PIECE = re.compile(
    r"""(?P<comment>\#.*)
    | "(?P<quoted>[^"]*)" | [„“«](?P<curly>[^"“”»]*)[“”»]
    | (?P<mark>[,;:=])
    | (?P<word>[^\s,;:="„“«\#]+)
    | (?P<stray>\S)""",
    re.VERBOSE,
)
_PLAIN_NAME = re.compile(r"\w[\w.'’-]*( \w[\w.'’-]*)*")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Word(NamedTuple):
    text: str
    mark: str = ""
    """The punctuation before it. A name does not reach across any."""
    quoted: bool = False

    @property
    def keyword(self) -> str | None:
        if self.quoted:
            return None
        return NOBODY if set(self.text) <= _DASHES else _KEYWORDS.get(folded(self.text))


class Line(NamedTuple):
    words: list[Word]
    comment: str

    @property
    def setting(self) -> str | None:
        """The setting that this line makes, if it makes one."""
        if not self.words or self.words[0].quoted:
            return None
        # "Pile has Plum" is about a pile, and does not make one.
        if len(self.words) > 1 and self.words[1].keyword in VERBS:
            return None
        key = folded(self.words[0].text)
        return key if key in SETTINGS else None


def split(text: str) -> Line:
    if len(text) > LONGEST_LINE:
        raise LimitExceeded(f"a line of notes has at most {LONGEST_LINE} characters")
    if control := _CONTROL.search(text):
        raise Mismatch(f"a line cannot hold the character {quote(control[0])}")
    words, mark, comment = [], "", ""
    for piece in _PIECE.finditer(text.replace("\ufeff", "").replace("\u200b", "")):
        match piece.lastgroup:
            case "comment":
                comment = piece[0].rstrip()
            case "mark":
                mark = piece[0]
            case "stray":
                raise Mismatch("a quotation mark is not closed")
            case kind:
                words.append(Word(piece[kind or 0].strip(), mark, quoted=kind != "word"))
                mark = ""
    if len(words) > MOST_WORDS:
        raise LimitExceeded(f"a line of notes has at most {MOST_WORDS} words")
    return Line(words, comment)


def written(name: str) -> str:
    """The name, in quotation marks if it could be taken for something else."""
    words = [folded(word) for word in name.split()]
    reserved = any(word in _KEYWORDS for word in words) or not set(words[:1]).isdisjoint(SETTINGS)
    return name if _PLAIN_NAME.fullmatch(name) and not reserved else f'"{name}"'
