"""Gives each line of the input to a new server. None may cause an internal error."""

import json
from collections.abc import Callable

from tests.frontends.stdio.clients import Local, line_of, request
from tests.log.values import places

INTERNAL_ERROR = -32603

Call = Callable[..., dict]
Place = dict[str, object]

# Advice draws up to 4,096 deals, which takes seconds under coverage. These notes leave a few.
NOTES = """deck classic
players A B C
seat A
hand plum green rope wrench hall study
A asks plum rope lounge: B shows lounge
A asks plum rope kitchen: B shows kitchen
A asks plum rope library: B shows library
A asks scarlet rope hall: B shows scarlet
A asks mustard rope hall: B shows mustard
A asks plum knife hall: B shows knife
"""


def seeds() -> list[bytes]:
    """Short sessions, since a mutation changes one line and every other line only costs time."""
    parts = (_look, _move, _talk, _watch, _analyse, _host, _copy)
    tables = [_session(game, part) for game in ("cluedo", "cluelo") for part in parts]
    alone = (request("hello"), request("describe", game="cluedo"), request("solve", notes=NOTES))
    return [*tables, *map(line_of, alone)]


def _session(game: str, part: Callable[[Call, Place, int], None]) -> bytes:
    lines = []
    with Local() as client:

        def call(method: str, **params: object) -> dict:
            lines.append(line_of(request(method, **params)))
            return client.send(lines[-1])["result"]

        status = call("new", game=game, players=3, seed="fuzz", options={"names": ["A", "B", "C"]})
        part(call, {"match": status["match"]}, status["to_act"][0])
    return b"".join(lines)


def _look(call: Call, table: Place, seat: int) -> None:
    call("status", **table)
    for method in ("view", "legal", "events", "records"):
        call(method, **table, seat=seat)


def _move(call: Call, table: Place, seat: int) -> None:
    call("act", **table, seat=seat, action=call("advise", **table, seat=seat)["action"])
    call("records", **table)
    call("resign", **table, seat=seat)


def _talk(call: Call, table: Place, seat: int) -> None:
    call("say", **table, seat=seat, text="Hello")
    call("say", **table, seat=seat, text="Psst", to=[(seat + 1) % 3], request="1", tags={"a": "b"})
    call("announce", **table, text="Closing")
    call("screen", **table, seat=seat)


def _watch(call: Call, table: Place, seat: int) -> None:
    for method in ("pad", "subscribe", "unsubscribe"):
        call(method, **table, seat=seat)


def _analyse(call: Call, table: Place, seat: int) -> None:
    for method in ("notebook", "review"):
        call(method, **table, seat=seat)


def _host(call: Call, table: Place, seat: int) -> None:
    call("configure", **table, move_seconds=60, whispers=False, sheet="pencil")
    call("seat", **table, seat=(seat + 1) % 3, bot="random")
    call("abort", **table, text="Closed", winners=[])
    call("matches", over=True)
    call("delete", **table)


def _copy(call: Call, table: Place, seat: int) -> None:
    call("fork", **table, step=0)
    call("imagine", **table, seat=seat, seed="fuzz")
    call("close", **table)


def run(data: bytes) -> None:
    with Local() as client:
        for line in filter(_stays_in_memory, data.splitlines()):
            client.session.unordered = False  # Every reply is to be checked here.
            replies = client.send(line)
            for reply in replies if isinstance(replies, list) else [replies or {}]:
                if reply.get("error", {}).get("code") == INTERNAL_ERROR:
                    raise AssertionError(reply)


def _stays_in_memory(line: bytes) -> bool:
    """A client may name files and programs, but random ones must never be written or started."""
    try:
        message = json.loads(line.decode().lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return True
    return not any(
        key in ("path", "journal") or (isinstance(holder[key], str) and "exec:" in holder[key])
        for holder, key in places([message])
    )
