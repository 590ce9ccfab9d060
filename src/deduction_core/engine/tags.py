"""Tags: the host's own notes on a match or a record. No rule, seat or bot is ever given them."""

from collections.abc import Mapping
from typing import TypeAlias

from deduction_core.data.errors import BadOptions, LimitExceeded, quote
from deduction_core.data.plain import exact_str, is_text

Tags: TypeAlias = Mapping[str, str]

MOST_TAGS = 32
LONGEST_KEY = 64
LONGEST_VALUE = 256


def checked_tags(tags: object) -> dict[str, str] | None:
    """A sorted copy, so that equal tags give equal bytes. None if there are none."""
    if tags is None:
        return None
    if not isinstance(tags, Mapping):
        raise BadOptions(f"tags map text to text, unlike {quote(tags)}")
    if len(tags) > MOST_TAGS:
        raise LimitExceeded(f"there can be {MOST_TAGS} tags, not {len(tags)}")
    tags = {exact_str(key): exact_str(value) for key, value in tags.items()}
    for key, value in tags.items():
        if not is_text(key) or not key or not is_text(value):
            raise BadOptions(f"tags map a name to text, unlike {quote(key)}: {quote(value)}")
        if len(key) > LONGEST_KEY or len(value) > LONGEST_VALUE:
            raise LimitExceeded(
                f"a tag's name has at most {LONGEST_KEY} characters and its text {LONGEST_VALUE}, "
                f"unlike {quote(key)}"
            )
    return dict(sorted(tags.items())) or None
