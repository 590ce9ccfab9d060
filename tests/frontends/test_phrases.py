import re
from pathlib import Path
from string import Formatter

import pytest

from deduction_core import LANGUAGES, read_data
from frontends import phrases


@pytest.mark.parametrize("table", ["notebook", "review", "solve", "terminal", "web"])
def test_every_phrase_has_every_language_with_the_same_gaps(table):
    for key, texts in read_data(Path(phrases.__file__).with_name(f"{table}.toml")).items():
        assert tuple(texts) == LANGUAGES, key
        assert all(texts.values()), key
        gaps = [{part[1] for part in Formatter().parse(text)} - {None} for text in texts.values()]
        assert gaps == [gaps[0]] * len(LANGUAGES), key


@pytest.mark.parametrize("table", ["host", "notebook", "review", "solve", "terminal", "web"])
def test_no_word_governs_the_name_of_a_seat(table):
    """A seat may be "Der Richter" or "Le Juge", which can be neither declined nor contracted."""
    governed = re.compile(r"\w \{(?:seat|name)s?\}")
    texts = [text for lang in ("de", "fr") for text in phrases.phrases(table, lang).values()]
    assert list(filter(governed.search, texts)) == []
