"""What the host's page asks for. The host often plays too, so it gets no secret of a match."""

import asyncio
import time
from base64 import b64decode

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from deduction_core import (
    AnySetup,
    BadData,
    BadOptions,
    Match,
    PluginError,
    Setup,
    dumps,
    parse_data,
    plugin_names,
)
from frontends.console import complain
from frontends.summaries import describe_game, progress
from frontends.web import page_data
from frontends.web.guards import Forbidden, WrongLink, as_host, body_field, language_of, read_body
from frontends.web.live_table import LiveTable
from frontends.web.page_data import Plain
from frontends.web.seat_routes import WAIT_SECONDS

MOST_BYTES = 2 << 20
_LONGEST_ADDRESS = 500


async def games(request: Request) -> Response:
    """The installed games, with all that the form for a new table asks."""
    as_host(request)
    offered = []
    for game in plugin_names("games"):
        try:
            offered.append(_game(game, language_of(request)))
        except PluginError as error:
            complain(f"warning: {error}")
    return JSONResponse(offered)


async def preview(request: Request) -> Response:
    """Check `{game, players, options, files}`, and name the seats that such a table has."""
    as_host(request)
    setup = _setup(await read_body(request, MOST_BYTES))
    return JSONResponse(page_data.heading(setup, setup.wording(language_of(request))))


async def open_table(request: Request) -> Response:
    """Deal a game. The body is as for a preview, with `bots`: a name or null for each seat."""
    lobby = as_host(request)
    body = await read_body(request, MOST_BYTES)
    setup = _setup(body)
    match = Match.start(setup.rules, setup.players, options=setup.options)
    return JSONResponse({"id": lobby.open(match, body_field(body, "bots", list)).id}, 201)


async def tables(request: Request) -> Response:
    """What everyone may know of each table, the newest first."""
    listed = sorted(as_host(request).tables.values(), key=lambda table: -table.seating.opened)
    return JSONResponse([_summary(table, language_of(request)) for table in listed])


async def links(request: Request) -> Response:
    """A link and QR code for each person and for spectators, under the address `base`."""
    table, base = _table(request), request.query_params.get("base", "")
    if not base.startswith(("http://", "https://")) or len(base.encode()) > _LONGEST_ADDRESS:
        raise BadData(f"base is the server's address, of up to {_LONGEST_ADDRESS} bytes")
    urls = {seat: f"{base}table#{key}" for seat, key in table.seating.keys.items()}
    return JSONResponse(await asyncio.to_thread(_with_codes, urls))


async def log(request: Request) -> Response:
    """The whole log of a finished game."""
    return Response(dumps(_finished(request).match), media_type="application/octet-stream")


async def replay(request: Request) -> Response:
    """The replay page of a finished game."""
    page = await as_host(request).workers.replay_page(_finished(request).log, language_of(request))
    return Response(page, media_type="text/html")


async def delete_table(request: Request) -> Response:
    """End a table, and remove its files."""
    as_host(request).delete(_table(request))
    return Response(status_code=204)


def _table(request: Request) -> LiveTable:
    table = as_host(request).tables.get(request.path_params["id"])
    if table is None:
        raise WrongLink("there is no such table")
    return table


def _finished(request: Request) -> LiveTable:
    table = _table(request)
    if not table.match.over:
        raise Forbidden("the log holds every secret, so it is given out only after the end")
    return table


def _game(game: str, lang: str) -> Plain:
    described = describe_game(game, lang)
    try:
        players = Setup.of(game).players
    except BadOptions:  # It has an option without a default.
        players = described["players"][0]
    return described | {"default_players": players}


def _setup(body: Plain) -> AnySetup:
    """A deck or scenario comes under `files`, as its bytes in Base64 and never as a path."""
    options, files = dict(body_field(body, "options", dict)), body_field(body, "files", dict)
    for name in files:
        try:
            content = b64decode(body_field(files, name, str), validate=True)
        except ValueError:
            raise BadData("a file is sent in Base64") from None
        options[name] = parse_data(content)
    return Setup.of(body_field(body, "game", str), body_field(body, "players", int), options)


def _summary(table: LiveTable, lang: str) -> Plain:
    match, lately = table.match, time.monotonic() - WAIT_SECONDS - 10
    return {
        **page_data.heading(match.setup, match.setup.wording(lang)),
        **progress(match),
        "id": table.id,
        "game": match.setup.rules.id,
        "opened": table.seating.opened,
        "bots": [place.bot for place in table.seating.places],
        "present": [seat for seat, seen in table.last_seen.items() if seen > lately],
    }


def _with_codes(urls: dict[int | None, str]) -> list[Plain]:
    return [
        {"seat": seat, "url": url, "qr": segno.make_qr(url).svg_data_uri(light="#fff", scale=4)}
        for seat, url in urls.items()
    ]


ROUTES = [
    Route("/api/games", games),
    Route("/api/preview", preview, methods=["POST"]),
    Route("/api/tables", tables),
    Route("/api/tables", open_table, methods=["POST"]),
    Route("/api/tables/{id}", delete_table, methods=["DELETE"]),
    Route("/api/tables/{id}/links", links),
    Route("/api/tables/{id}/log", log),
    Route("/api/tables/{id}/replay", replay),
]
