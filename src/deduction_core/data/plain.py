"""Plain data, its canonical form, and the hash chain over it."""

import json
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import Any, TypeAlias, TypeGuard

Plain: TypeAlias = dict[str, Any]
"""A JSON object of text, whole numbers, booleans, null, lists and more such objects."""

MAX_INTEGER = 2**53 - 1
"""Beyond this, JavaScript would read another number than was written."""

_ENCODER = json.JSONEncoder(
    ensure_ascii=False, sort_keys=True, separators=(",", ":"), allow_nan=False, check_circular=False
)


def _reusable_encoder() -> Callable[[object, int], Iterable[str]]:
    # `JSONEncoder.encode` sets up a new C encoder on each call, which takes longer than an event.
    try:
        make = vars(json.encoder)["c_make_encoder"]
        strings = json.encoder.encode_basestring
        return make(None, _ENCODER.default, strings, None, ":", ",", True, False, False)  # type: ignore[no-any-return]
    except (KeyError, TypeError):  # pragma: no cover - not CPython
        return lambda data, _: _ENCODER.iterencode(data)


_chunks = _reusable_encoder()


def canonical(data: object) -> str:
    """JSON with sorted keys, no spaces, and only the escapes that it cannot do without."""
    return "".join(_chunks(data, 0))


def is_text(value: object) -> TypeGuard[str]:
    """Whether this is a string that UTF-8 can hold, so without lone surrogates."""
    if type(value) is not str:
        return False
    try:
        return value.isascii() or bool(value.encode())
    except UnicodeEncodeError:
        return False


def next_link(previous: bytes, record: Plain | str) -> bytes:
    """The link of a record or its canonical form. The header follows the empty link."""
    text = record if isinstance(record, str) else canonical(record)
    return sha256(previous + text.encode()).digest()
