"""The messages that the server writes."""

import json

from deduction_core import to_plain
from frontends.stdio.faults import Fault

# Escaping all but ASCII spares clients that split lines at U+2028 or guess a code page.
_encode = json.JSONEncoder(
    separators=(",", ":"), allow_nan=False, check_circular=False, default=to_plain
).encode


def success(ident: object, result: object) -> str:
    """A reply. The library's frozen classes in the result become plain data."""
    return _encode({"jsonrpc": "2.0", "id": ident, "result": result})


def failure(ident: object, fault: Fault) -> str:
    """A reply to a request that could not be served."""
    return _encode({"jsonrpc": "2.0", "id": ident, "error": fault.error})


def notification(method: str, params: object) -> bytes:
    """A whole line that no request is waiting for."""
    return f"{_encode({'jsonrpc': '2.0', 'method': method, 'params': params})}\n".encode()
