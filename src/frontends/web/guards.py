"""What stands between a request and a table.

A link carries its key after the "#", which browsers send to nobody. The page passes it on in the
Authorization header. So no key is in any log or Referer, and with no cookie there is nothing
that another site could borrow.
"""

from typing import TypeVar

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deduction_core import (
    LANGUAGES,
    BadData,
    DeductionError,
    FileError,
    IllegalAction,
    LimitExceeded,
    MalformedAction,
    StaleStep,
    parse_json,
)
from frontends.console import complain
from frontends.web.live_table import LiveTable, OutOfRemarks, TooMuchTalk
from frontends.web.lobby import Lobby, TooManyTables
from frontends.web.page_data import Plain
from frontends.web.workers import Stopping

T = TypeVar("T")

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class WrongLink(DeductionError):
    """The key is for nothing, or not for this."""


class Forbidden(DeductionError):
    """The key is right, but the request is not allowed."""


class TooLarge(LimitExceeded):
    """The request has more bytes than its limit."""


# The first that fits counts. A page words each kind with the phrase `error_<kind>`.
REFUSALS: tuple[tuple[type[DeductionError], int, str], ...] = (
    (WrongLink, 404, "wrong_link"),
    (Forbidden, 403, "forbidden"),
    (TooLarge, 413, "too_large"),
    (TooMuchTalk, 429, "too_much_talk"),
    (OutOfRemarks, 429, "out_of_remarks"),
    (TooManyTables, 409, "too_many_tables"),
    (StaleStep, 409, "stale_step"),
    (MalformedAction, 400, "refused"),
    (IllegalAction, 409, "refused"),
    (Stopping, 503, "offline"),
    (FileError, 500, "not_saved"),
    (DeductionError, 400, "refused"),
)


async def error_response(request: Request, error: Exception) -> Response:
    """Turn one of our errors into `{kind, message}`."""
    status, kind = next((code, kind) for cls, code, kind in REFUSALS if isinstance(error, cls))
    message = str(error)
    if isinstance(error, FileError):
        # The host's paths are for the host's terminal.
        complain(message)
        message = "the server could not write its files"
    return JSONResponse({"kind": kind, "message": message}, status)


class SecurityHeaders:
    """Adds them to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # Files may be kept if they are checked again; a seat's data may not.
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        await self._app(scope, receive, send_with_headers)


def as_host(request: Request) -> Lobby:
    """The lobby, if the request has the host's key."""
    lobby: Lobby = request.app.state.lobby
    if not lobby.is_host(_key(request)):
        raise WrongLink("this is not the host's link")
    return lobby


def as_viewer(request: Request) -> tuple[LiveTable, int | None]:
    """The table and the seat of the request's key."""
    lobby: Lobby = request.app.state.lobby
    found = lobby.find(_key(request))
    if found is None:
        raise WrongLink("this link leads to no table")
    if found[0].closed:
        raise Stopping("the server is stopping")
    return found


async def read_body(request: Request, limit: int) -> Plain:
    """The request's JSON object, of which no more than `limit` bytes are ever held."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise TooLarge(f"this request can have {limit >> 10} KiB at most")
    try:
        data = parse_json(body.decode())
    except UnicodeDecodeError:
        raise BadData("a request is UTF-8 text") from None
    if not isinstance(data, dict):
        raise BadData("a request is a JSON object")
    return data


def body_field(body: Plain, name: str, kind: type[T]) -> T:
    """One field of a request's body, which must be there and of this type."""
    value = body.get(name)
    if type(value) is not kind:
        raise BadData(f"the request needs {name!r}, of type {kind.__name__}")
    return value


def language_of(request: Request) -> str:
    """The page's own choice, else `--lang`, else the browser's, else the host's locale's."""
    accepted = request.headers.get("accept-language", "").split(",")
    wishes = [
        request.query_params.get("lang"),
        request.app.state.lang,
        # Browsers list their languages with the best first.
        *(wish.strip().lower().partition(";")[0].partition("-")[0] for wish in accepted),
        request.app.state.fallback_lang,
    ]
    return str(next(wish for wish in wishes if wish in LANGUAGES))


def _key(request: Request) -> str:
    if _from_another_site(request.headers):
        raise Forbidden("pages of other sites cannot use this table")
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _from_another_site(headers: Headers) -> bool:
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    # Browsers send that header only to HTTPS and loopback, so not across a home network.
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")
