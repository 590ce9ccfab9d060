"""What the page of a player or spectator asks for. The key alone says which seat that is."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from deduction_core import BadData
from frontends.web.guards import Forbidden, as_viewer, body_field, language_of, read_body
from frontends.web.live_table import LiveTable
from frontends.web.page_data import Plain

MOST_BYTES = 32 << 10
# Proxies commonly cut a silent request after 30 or 60 seconds.
WAIT_SECONDS = 25
# A browser opens six connections to a host for all its tabs, and a move needs one of them.
MOST_WAITING = 4


async def screen(request: Request) -> Response:
    """The seat's screen, or 204 if the page's `step` and `since` are still up to date.

    With `wait`, which names the browser, the answer is held back until there is news.
    """
    table, seat = as_viewer(request)
    table.last_seen[seat] = time.monotonic()
    feed, since = table.feed(seat, language_of(request)), _number(request, "since")
    if "step" in request.query_params and feed.is_current(_number(request, "step"), since):
        await _wait_for_news(request, table)
        as_viewer(request)
        if feed.is_current(_number(request, "step"), since):
            return Response(status_code=204)
    return JSONResponse(feed.update(since))


async def notebook(request: Request) -> Response:
    """The seat's odds, or null."""
    table, seat = as_viewer(request)
    return JSONResponse(await table.notebook(seat, language_of(request)))


async def act(request: Request) -> Response:
    """Play `{action, step}`."""
    table, seat, body = await _from_player(request)
    table.act(seat, body_field(body, "action", dict), body_field(body, "step", int))
    return Response(status_code=204)


async def say(request: Request) -> Response:
    """Say `{text}`."""
    table, seat, body = await _from_player(request)
    table.say(seat, body_field(body, "text", str))
    return Response(status_code=204)


async def _from_player(request: Request) -> tuple[LiveTable, int, Plain]:
    as_viewer(request)
    body = await read_body(request, MOST_BYTES)
    # The table may have closed while the body came in.
    table, seat = as_viewer(request)
    if seat is None:
        raise Forbidden("a spectator can only watch")
    return table, seat, body


async def _wait_for_news(request: Request, table: LiveTable) -> None:
    waiting: Counter[str] = request.app.state.waiting
    browser = request.query_params.get("wait")
    if browser is None or waiting[browser] >= MOST_WAITING:
        return
    ends = [
        asyncio.create_task(table.next_change.wait()),
        asyncio.create_task(_wait_for_disconnect(request)),
    ]
    try:
        with _counted(waiting, browser):
            await asyncio.wait(ends, timeout=WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for end in ends:
            end.cancel()


async def _wait_for_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


@contextmanager
def _counted(waiting: Counter[str], browser: str) -> Iterator[None]:
    waiting[browser] += 1
    try:
        yield
    finally:
        waiting[browser] -= 1
        if not waiting[browser]:
            del waiting[browser]


def _number(request: Request, name: str) -> int:
    text = request.query_params.get(name, "0")
    if not (text.isdecimal() and len(text) < 10):
        raise BadData(f"{name} is a whole number from 0 up")
    return int(text)


ROUTES = [
    Route("/api/screen", screen),
    Route("/api/notebook", notebook),
    Route("/api/act", act, methods=["POST"]),
    Route("/api/say", say, methods=["POST"]),
]
