"""Finds a card or player by name, however it was typed."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from deduction_core.data.errors import Mismatch, listing, quote
from deduction_core.engine.wording import LANGUAGES
from deduction_core.notebook.naming import Named
from deduction_core.text.names import MAX_NAME

# Accents, spaces with and without width, and what is typed in the place of a space.
_IGNORED = re.compile(r"[\u0300-\u036f\s\u00ad\u200b\ufeff._'’-]")
_PLAIN_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "ı": "i"})


class Directory:
    """Finds an id by any of its names. Letter case, accents and spaces do not matter."""

    def __init__(self, what: str, entries: Iterable[Named]) -> None:
        self._what = what
        self._entries: dict[str, tuple[str, str]] = {}
        for entry in entries:
            if not _folded(entry.id) or len(entry.id) > MAX_NAME:
                raise Mismatch(
                    f"a {what}'s name has 1 to {MAX_NAME} letters, unlike {quote(entry.id)}"
                )
            spellings = [entry.id, *map(entry.label, LANGUAGES), *entry.also]
            if taken := [text for text in spellings if _folded(text) in self._entries]:
                other = self._entries[_folded(taken[0])][1]
                raise Mismatch(
                    f"{quote(taken[0])} is the same name as {quote(other)}; "
                    f"each {what} needs its own"
                )
            self._entries |= {_folded(text): (entry.id, text) for text in reversed(spellings)}

    def find(self, name: str) -> str:
        key = _folded(name)
        if key in self._entries:
            return self._entries[key][0]
        near = get_close_matches(key[: 2 * MAX_NAME], self._entries, n=1, cutoff=0.4)
        hint = f" (did you mean {quote(self._entries[near[0]][1])}?)" if near else ""
        known = dict.fromkeys(found for found, _ in self._entries.values())
        raise Mismatch(f"unknown {self._what} {quote(name)}{hint}; known: {listing(known)}")


def _folded(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return _IGNORED.sub("", plain)
