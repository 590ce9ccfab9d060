"""Finds a card or player by name, however it was typed."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from deduction_core.data.errors import Mismatch, listing, quote
from deduction_core.engine.wording import LANGUAGES
from deduction_core.notebook.naming import Named
from deduction_core.text.names import MAX_NAME, first_repeat

# Accents, and characters without width.
_IGNORED = re.compile(r"[\u0300-\u036f\u00ad\u200b\ufeff]")
# Spaces, and what is typed in the place of one.
_BETWEEN_WORDS = re.compile(r"[\s._'’-]+")
_PLAIN_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "ı": "i"})
_TITLES = frozenset(
    {"miss", "mr", "mrs", "ms", "dr", "doctor", "prof", "professor", "col", "colonel", "the"}
    | {"rev", "reverend", "sgt", "sergeant", "lady", "lord", "sir", "mayor", "chef", "solicitor"}
    | {"frau", "fraulein", "herr", "oberst", "baronin", "doktor", "direktor", "der", "die", "das"}
    | {"madame", "mme", "mademoiselle", "mlle", "monsieur", "docteur", "professeur", "le", "la"}
)

_Words = tuple[str, ...]


class Directory:
    """Finds an id by any of its names. Letter case, accents and spaces do not matter.

    A whole name always means its own entry. Anything else may have a title and be shortened, and
    must then fit only one. `lang` is the language of labels and hints.
    """

    def __init__(self, what: str, entries: Iterable[Named], lang: str = "en") -> None:
        self._what = what
        self._whole: dict[str, tuple[str, str]] = {}
        self._titled: list[tuple[_Words, str]] = []
        self._matches: dict[str, list[str]] = {}
        self.labels: dict[str, str] = {}
        for entry in entries:
            check_name(what, entry.id)
            spellings = [entry.id, *map(entry.label, LANGUAGES), *entry.also]
            if taken := [text for text in spellings if folded(text) in self._whole]:
                other = self._whole[folded(taken[0])][1]
                raise Mismatch(
                    f"{quote(taken[0])} is the same name as {quote(other)}; "
                    f"each {what} needs its own"
                )
            self._whole |= {folded(text): (entry.id, text) for text in reversed(spellings)}
            self._titled += [(words, entry.id) for words in dict.fromkeys(map(_words, spellings))]
            self.labels[entry.id] = entry.label(lang)
        self._bare = [(_without_titles(words), found) for words, found in self._titled]

    def is_whole(self, name: str) -> bool:
        return folded(name) in self._whole

    def matches(self, name: str) -> list[str]:
        """The ids of all that this name may mean."""
        if name not in self._matches:
            self._matches[name] = self._search(_words(name))
        return self._matches[name]

    def find(self, name: str, expected: Collection[str] = ()) -> str:
        """The id that a name means. A hint is taken from the `expected` ids, if there are any."""
        if len(found := self.matches(name)) != 1:
            raise Mismatch(self.refusal(name, expected))
        return found[0]

    def find_all(self, names: Iterable[str]) -> tuple[str, ...]:
        return distinct(map(self.find, names))

    def refusal(self, name: str, expected: Collection[str] = ()) -> str:
        """Why a name that means nothing, or several things, is refused."""
        if found := self.matches(name):
            several = listing(self.labels[one] for one in found)
            return f"{quote(name)} fits more than one {self._what}: {several}"
        known = [self.labels[one] for one in expected or self.labels]
        near = get_close_matches(folded(name)[: 2 * MAX_NAME], map(folded, known), n=1)
        hint = f" (did you mean {quote(self._whole[near[0]][1])}?)" if near else ""
        return f"unknown {self._what} {quote(name)}{hint}; known: {listing(known)}"

    def _search(self, typed: _Words) -> list[str]:
        if not typed:
            return []
        if whole := self._whole.get("".join(typed)):
            return [whole[0]]
        if same := [found for words, found in self._bare if words == typed]:
            return list(dict.fromkeys(same))
        # Names come before titles, so that "rev" is the revolver and not the reverend.
        if fitting := _fitting(typed, self._bare) or _fitting(typed, self._titled):
            return fitting
        if typed[0] in _TITLES and not _fitting(typed[:1], self._bare):
            return self._search(_without_titles(typed)) if typed[-1] not in _TITLES else []
        return []


def folded(name: str) -> str:
    """What is left of a name when all that does not matter is taken away."""
    return "".join(_words(name))


def check_name(what: str, name: str) -> str:
    if not folded(name) or len(name) > MAX_NAME:
        raise Mismatch(f"a {what}'s name has 1 to {MAX_NAME} letters, unlike {quote(name)}")
    return name


def distinct(found: Iterable[str]) -> tuple[str, ...]:
    names = tuple(found)
    if (twice := first_repeat(names)) is not None:
        raise Mismatch(f"{quote(twice)} is named twice")
    return names


def _words(name: str) -> _Words:
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return tuple(filter(None, _BETWEEN_WORDS.split(_IGNORED.sub("", plain))))


def _without_titles(words: _Words) -> _Words:
    while len(words) > 1 and words[0] in _TITLES:
        words = words[1:]
    return words


def _fitting(typed: _Words, names: list[tuple[_Words, str]]) -> list[str]:
    return list(dict.fromkeys(found for words, found in names if _shortens(typed, words)))


def _shortens(typed: _Words, name: _Words) -> bool:
    """Whether the typed words begin words that follow each other in the name."""
    starts = range(len(name) - len(typed) + 1)
    if len(typed) == 1:
        return any("".join(name[start:]).startswith(typed[0]) for start in starts)
    return any(all(map(str.startswith, name[start:], typed)) for start in starts)
