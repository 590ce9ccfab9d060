"""Two routes that only the pages of release 1.0.0 ask for, in the shapes that they expect."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from deduction_core import Panel, UnknownMatch, to_plain
from deduction_core.hosting import LabelledChoice, Screen
from frontends.web import seat_routes
from frontends.web.guards import as_viewer, query_number, threads_of
from frontends.web.page_data import Plain
from frontends.web.refusals import ReplacedLink, WrongLink
from frontends.web.waiting import Look


async def screen(request: Request) -> Response:
    """The seat's screen, or 204 if the page's `step` and `since` are still up to date."""

    def look() -> Look:
        viewer, since = as_viewer(request), query_number(request, "since") or 0
        found = seat_routes.screen_of(request, viewer, since, in_play=False)
        if (found.step, found.next) == (query_number(request, "step"), since):
            return Look(viewer, found.version, None)
        return Look(viewer, found.version, JSONResponse(_screen(found)))

    with _ended_links_are_wrong():
        return await seat_routes.when_there_is_news(request, look)


async def notebook(request: Request) -> Response:
    """The seat's odds, or null."""

    def count() -> Response:
        return JSONResponse(seat_routes.odds_of(request, as_viewer(request), in_play=False))

    with _ended_links_are_wrong():
        return await threads_of(request).counting.run(count)


@contextmanager
def _ended_links_are_wrong() -> Iterator[None]:
    try:
        yield
    except (UnknownMatch, ReplacedLink) as error:
        raise WrongLink(str(error)) from None


def _screen(screen: Screen) -> Plain:
    same = ("title", "step", "to_act", "over", "winners", "seat", "since", "prompt")
    return {name: getattr(screen, name) for name in same} | {
        "seats": [place.name for place in screen.seats],
        "lines": [
            {
                "step": line.step,
                "text": line.text,
                "opens_paragraph": line.opens_paragraph,
                "talk": line.speaker is not None,
            }
            for line in screen.lines
        ],
        "panels": [_panel(panel) for panel in screen.panels],
        "choices": [_choice(choice) for choice in screen.choices],
    }


def _panel(panel: Panel) -> Plain:
    plain: Plain = to_plain(panel)
    for piece in plain["pieces"]:
        if piece["look"] == "playing_card":
            piece["look"] = "card"
    return plain


def _choice(choice: LabelledChoice) -> Plain:
    fields = [
        {
            "name": name,
            "label": choice.labels[name].label,
            "values": [to_plain(value) for value in values],
            "labels": choice.labels[name].values,
        }
        for name, values in choice.fields.items()
    ]
    return {"type": choice.type, "label": choice.label, "fields": fields}


ROUTES = [Route("/api/screen", screen), Route("/api/notebook", notebook)]
