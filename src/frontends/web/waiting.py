"""Holds a page's request back until its seat has news."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import attrs
from starlette.requests import Request
from starlette.responses import Response

from deduction_core import UnknownMatch
from frontends.web.guards import lobby_of
from frontends.web.links import Viewer

# A browser opens six connections to a host for all its tabs, and a move needs one of them.
MOST_WAITING = 4


@attrs.frozen
class UpToDate:
    """The page has this version of the screen already."""

    viewer: Viewer
    version: int


async def when_there_is_news(
    request: Request, look: Callable[[], Response | UpToDate], seconds: float
) -> Response:
    """What `look` answers in a thread, or 204. The query's `wait` names a browser that waits."""
    found = await asyncio.to_thread(look)
    waiting: Counter[str] = request.app.state.waiting
    browser = request.query_params.get("wait")
    if isinstance(found, UpToDate) and browser is not None and waiting[browser] < MOST_WAITING:
        waiting[browser] += 1
        try:
            await _wait(request, found, seconds)
        finally:
            waiting[browser] -= 1
            if not waiting[browser]:
                del waiting[browser]
        # It looks at the key again too, which may have been replaced in the meantime.
        found = await asyncio.to_thread(look)
    return Response(status_code=204) if isinstance(found, UpToDate) else found


async def _wait(request: Request, page: UpToDate, seconds: float) -> None:
    ends = [asyncio.create_task(_news(request, page)), asyncio.create_task(_disconnect(request))]
    try:
        await asyncio.wait(ends, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for end in ends:
            end.cancel()


async def _news(request: Request, page: UpToDate) -> None:
    with suppress(UnknownMatch):
        await lobby_of(request).host.wait_async(page.viewer.match, page.viewer.seat, page.version)


async def _disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
