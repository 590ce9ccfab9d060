import re

from deduction_core import LANGUAGES, read_data
from frontends.web import phrases
from frontends.web.guards import REFUSALS

ENTRIES = read_data(phrases.PATH)
SOURCE = "".join(
    path.read_text("utf-8")
    for path in phrases.PATH.parent.rglob("*")
    if path.suffix in (".js", ".html", ".py")
)


def test_every_phrase_has_every_language_with_the_same_gaps():
    for key, texts in ENTRIES.items():
        assert set(texts) == set(LANGUAGES), key
        assert all(text.strip() for text in texts.values()), key
        assert len({frozenset(re.findall(r"\{\w+\}", text)) for text in texts.values()}) == 1, key


def test_every_phrase_that_is_asked_for_exists():
    asked = re.findall(r'(?:phrase\(|button\(|words\[|data-phrase=|data-label=)"(\w+)"', SOURCE)
    assert len(asked) > 50
    assert {*asked, *(f"error_{kind}" for _, _, kind in REFUSALS)} - set(ENTRIES) == set()


def test_every_phrase_is_used():
    assert [key for key in ENTRIES if f'"{key.removeprefix("error_")}"' not in SOURCE] == []
