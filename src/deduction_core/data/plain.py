"""Plain data, its canonical form, and the hash chain over it."""

import json
from hashlib import sha256
from typing import Any, TypeAlias, TypeGuard, TypeVar, cast

T = TypeVar("T")

Plain: TypeAlias = dict[str, Any]
"""A JSON object of text, whole numbers, booleans, null, lists and more such objects."""

MAX_INTEGER = 2**53 - 1
"""Beyond this, JavaScript would read another number than was written."""

_ENCODER = json.JSONEncoder(
    ensure_ascii=False, sort_keys=True, separators=(",", ":"), allow_nan=False, check_circular=False
)


def canonical(data: object) -> str:
    """JSON with sorted keys, no spaces, and only the escapes that it cannot do without."""
    return _ENCODER.encode(data)


def is_text(value: object) -> TypeGuard[str]:
    """Whether this is a string that UTF-8 can hold, so without lone surrogates."""
    if type(value) is not str:
        return False
    try:
        return value.isascii() or bool(value.encode())
    except UnicodeEncodeError:
        return False


def exact_str(value: T) -> T:
    """A plain `str` in place of a subclass, such as NumPy's or an enum. All else stays as it is."""
    return cast(T, str.__str__(value)) if isinstance(value, str) else value


def next_link(previous: bytes, record: Plain) -> bytes:
    """The link of a record. The header follows the empty link."""
    return sha256(previous + canonical(record).encode()).digest()
