"""JSON-RPC 2.0: from the bytes of a line to the bytes of its reply. It does no I/O."""

import json
from math import isfinite
from typing import Any

from deduction_core import BadData, LimitExceeded, parse_json
from frontends.stdio.faults import (
    INVALID_PARAMS,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    PARSE_ERROR,
    Fault,
    as_fault,
    shortened,
)
from frontends.stdio.methods import METHODS, Server
from frontends.stdio.params import check_params

MAX_LINE_BYTES = 8 << 20
MAX_BATCH = 10_000

# Escaping all but ASCII spares clients that split lines at U+2028 or guess a code page.
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


def answer(server: Server, line: bytes) -> bytes:
    """The reply with its line end. It is empty for notifications and for a blank line."""
    try:
        text = _decode(line)
        reply = _reply_to_message(server, _parse(text)) if text.strip(" \t\r\n") else ""
    except Fault as fault:
        reply = _failure(None, fault)
    return f"{reply}\n".encode() if reply else b""


def _decode(line: bytes) -> str:
    if len(line) > MAX_LINE_BYTES:
        problem = f"the line is longer than the limit of {MAX_LINE_BYTES >> 20} MiB"
        raise Fault(PARSE_ERROR, problem, kind="limit")
    if b"\0" in line:
        raise Fault(PARSE_ERROR, "the line holds a zero byte, as UTF-16 does; send UTF-8")
    try:
        # .NET and PowerShell begin with a byte order mark.
        return line.decode().lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise Fault(PARSE_ERROR, f"byte {error.start} of the line is not UTF-8") from None


def _parse(text: str) -> object:
    try:
        return parse_json(text)
    except LimitExceeded as error:
        raise Fault(PARSE_ERROR, str(error), kind="limit") from None
    except BadData as error:
        raise Fault(PARSE_ERROR, f"{error}; send one whole message a line") from None


def _reply_to_message(server: Server, message: object) -> str:
    if not isinstance(message, list):
        return _reply(server, message)
    if not message:
        raise Fault(INVALID_REQUEST, "a batch needs at least one request")
    if len(message) > MAX_BATCH:
        raise Fault(INVALID_REQUEST, f"a batch has at most {MAX_BATCH} requests", kind="limit")
    replies = [reply for request in message if (reply := _reply(server, request))]
    return f"[{','.join(replies)}]" if replies else ""


def _reply(server: Server, request: object) -> str:
    if not isinstance(request, dict):
        return _failure(None, Fault(INVALID_REQUEST, "a request is a JSON object"))
    ident = request.get("id")
    if not _is_id(ident):
        return _failure(None, _invalid("id", "text, a number or null"))
    if fault := _envelope_fault(request):
        return _failure(ident, fault)
    try:
        result = _call(server, request["method"], request.get("params", {}))
        reply = _encode({"jsonrpc": "2.0", "id": ident, "result": result})
    except (Exception, SystemExit) as error:  # No plug-in may end the other matches.
        reply = _failure(ident, as_fault(error))
    return reply if "id" in request else ""


def _is_id(value: object) -> bool:
    return value is None or type(value) in (int, str) or (type(value) is float and isfinite(value))


def _envelope_fault(request: dict[str, Any]) -> Fault | None:
    if request.get("jsonrpc") != "2.0":
        return _invalid("jsonrpc", 'the text "2.0"')
    if not isinstance(request.get("method"), str):
        return _invalid("method", "the method's name as text")
    if not isinstance(request.get("params", {}), dict | list):
        return _invalid("params", "an object, or none at all")
    return None


def _invalid(field: str, expected: str) -> Fault:
    return Fault(INVALID_REQUEST, f"{field}: expected {expected}", field=field)


def _call(server: Server, name: str, params: dict[str, Any] | list[Any]) -> object:
    if name not in METHODS:
        problem = f"unknown method {shortened(name)!r}; known: {', '.join(METHODS)}"
        raise Fault(METHOD_NOT_FOUND, problem, field="method")
    if isinstance(params, list):
        # PHP and Lua write an empty object as an empty list.
        if params:
            raise Fault(INVALID_PARAMS, "params: give them by name, in an object", field="params")
        params = {}
    method = METHODS[name]
    return method(server, **check_params(method, params))


def _failure(ident: object, fault: Fault) -> str:
    return _encode({"jsonrpc": "2.0", "id": ident, "error": fault.error})
