"""Gives each line of the input to a new server. None may cause an internal error."""

import json

from tests.frontends.stdio.clients import Local, line_of, request
from tests.log.values import places

INTERNAL_ERROR = -32603


def seeds() -> list[bytes]:
    return [_session("cluedo"), _session("cluelo")]


def _session(game: str) -> bytes:
    lines = []
    with Local() as client:

        def call(method: str, **params: object) -> dict:
            lines.append(line_of(request(method, **params)))
            return client.send(lines[-1])["result"]

        call("hello")
        status = call("new", game=game, players=3, seed="fuzz", options={"names": ["A", "B", "C"]})
        at = {"match": status["match"], "seat": status["to_act"][0]}
        for method in ("view", "legal", "events", "notebook"):
            call(method, **at)
        call("say", **at, text="Hello")
        call("act", **at, action=call("advise", **at)["action"])
        call("records", match=status["match"])
        call("say", **at, text="Psst", to=[(at["seat"] + 1) % 3], request="1", tags={"a": "b"})
        for method in ("screen", "pad", "records", "review", "subscribe", "unsubscribe", "resign"):
            call(method, **at)
        table = {"match": status["match"]}
        call("configure", **table, move_seconds=60, whispers=False, sheet="pencil")
        call("seat", **table, seat=(at["seat"] + 1) % 3, bot="random")
        call("announce", **table, text="Closing")
        call("abort", **table, text="Closed", winners=[])
        call("matches", over=True)
        call("delete", **table)
        call(
            "solve",
            notes="deck classic\nplayers A B C\nseat A\nhand plum green rope wrench hall study",
        )
    return b"".join(lines)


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
