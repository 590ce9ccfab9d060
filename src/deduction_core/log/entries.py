"""What the two encodings have in common: both give a log as entries, and fail in the same ways."""

from collections.abc import Iterator
from typing import Any, Protocol, TypeAlias

from deduction_core.data.errors import LimitExceeded, quote
from deduction_core.data.plain import Plain

MAX_LOG_BYTES = 64 << 20
MAX_RECORD_BYTES = 4 << 20

RECORD_KEYS = frozenset({"step", "seat", "action", "events"})

Entry: TypeAlias = tuple[Any, bytes]
"""A header or record without its link, and as much of the link as the file holds."""
Entries: TypeAlias = Iterator[Entry]


class Damaged(Exception):
    """The next entry cannot be read. The reader adds the step at which that is."""


class Torn(Exception):
    """The data ends in the middle of the next entry."""


class Writer(Protocol):
    """Turns the header and then each record, with their links, into bytes."""

    def encode(self, record: Plain) -> bytes: ...


# Writers check these too, so that we never store a log that we would refuse to open.
def check_log_size(size: int) -> int:
    if size > MAX_LOG_BYTES:
        raise LimitExceeded(f"the log is larger than the limit of {MAX_LOG_BYTES >> 20} MiB")
    return size


def check_record_size(size: int) -> int:
    if size > MAX_RECORD_BYTES:
        raise LimitExceeded(f"a record is larger than the limit of {MAX_RECORD_BYTES >> 20} MiB")
    return size


def split_link(record: object) -> Entry:
    """Part a record from its full link. The record itself is left as it is."""
    if not isinstance(record, dict):
        raise Damaged(f"a record must be a JSON object, not {quote(record)}")
    content = dict(record)
    text = content.pop("link", None)
    try:
        link = bytes.fromhex(text)
    except (TypeError, ValueError):
        link = b""
    if len(link) != 32 or link.hex() != text:
        raise Damaged('"link" must be 64 lower-case hexadecimal digits')
    return content, link
