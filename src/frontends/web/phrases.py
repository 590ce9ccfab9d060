"""The pages' own words. Those of a game come from its `Wording`."""

from functools import cache
from pathlib import Path

from deduction_core import read_data

PATH = Path(__file__).with_name("phrases.toml")


@cache
def phrases(lang: str) -> dict[str, str]:
    """Every phrase in one language, by key."""
    return {key: texts[lang] for key, texts in read_data(PATH).items()}
