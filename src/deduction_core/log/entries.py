"""What the two encodings have in common: both give a log as entries, and fail in the same ways."""

from collections.abc import Iterator
from typing import Any, Protocol, TypeAlias

from deduction_core.engine.plain import Plain

MAX_LOG_BYTES = 64 << 20
MAX_RECORD_BYTES = 4 << 20

Entries: TypeAlias = Iterator[tuple[Any, bytes]]
"""The header, then each record, without its link and beside as much of it as the file holds."""


class Damaged(Exception):
    """The next entry cannot be read. The reader adds the step at which that is."""


class Torn(Exception):
    """The data ends in the middle of the next entry."""


class Writer(Protocol):
    """Turns the header and then each record, with their links, into bytes."""

    def encode(self, record: Plain) -> bytes: ...


def split_link(record: object) -> tuple[Plain, bytes]:
    """Part a record from its full link. The record itself is left as it is."""
    if not isinstance(record, dict):
        raise Damaged("a record must be a JSON object")
    content = dict(record)
    text = content.pop("link", None)
    try:
        link = bytes.fromhex(text)
    except (TypeError, ValueError):
        link = b""
    if len(link) != 32 or link.hex() != text:
        raise Damaged('"link" must be 64 lower-case hexadecimal digits')
    return content, link
