"""Keeps one player from passing for another, or for the referee, by the look of their text."""

import re
import unicodedata

from deduction_core.data.errors import BadOptions, quote

# Joiners, fillers and selectors that draw nothing, though Unicode files them as letters or marks.
_INVISIBLE = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# The Cyrillic and Greek letters that most fonts draw just like a Latin one.
_AS_LATIN = str.maketrans(
    "АВЕКМНОРСТХЅІЈаеорсухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXSIJaeopcyxsijABEZHIKMNOPTYXo"
)
_DOUBLE_QUOTES = re.compile("[“”„‟«»⹂❝❞〝〞〟″‶ʺˮ＂《》≪≫]|['‘’‚‛′‹›]{2,}")
_DIRECTION_MARKS = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


def check_distinct(names: object) -> None:
    """Refuse players' names that look empty or alike. These are a game's option `names`."""
    seen: dict[str, str] = {}
    for name in names if isinstance(names, tuple) else ():
        if not isinstance(name, str) or not name:
            continue
        look = _look(name)
        if not look:
            raise BadOptions(f"names: {quote(name)} looks empty; a name needs a visible character")
        if seen.setdefault(look, name) != name:
            raise BadOptions(f"names: {seen[look]!a} and {name!a} look alike; change one of them")


def quotable(text: str) -> str:
    """Talk as it may stand between quotation marks: unable to close them or to reverse them."""
    text = _DIRECTION_MARKS.sub(lambda found: ascii(found[0])[1:-1], text)
    return _DOUBLE_QUOTES.sub("'", text)


def _look(name: str) -> str:
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKD", name))
    drawn = "".join(letter for letter in plain if unicodedata.category(letter) not in ("Cf", "Cc"))
    return " ".join(drawn.translate(_AS_LATIN).split())
