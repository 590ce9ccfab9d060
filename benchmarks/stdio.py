"""`deduction serve`: round trips from Node, the time to the first reply, and memory."""

import itertools
import json
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any

import psutil

from benchmarks.harness import Turn, compare, timed
from benchmarks.report import Figure, Target, milliseconds, per_second, size
from deduction_core import Match
from deduction_core.bots import play_out

SERVE = [sys.executable, "-m", "frontends.cli", "serve"]
IMPORTS = [sys.executable, "-c", "import attrs, cattrs, msgpack"]
ECHO = """
import json, sys
for line in sys.stdin.buffer:
    request = json.loads(line)
    reply = {"jsonrpc": "2.0", "id": request["id"], "result": request["params"]}
    sys.stdout.buffer.write(json.dumps(reply).encode() + b"\\n")
    sys.stdout.buffer.flush()
"""
THINKER = """
import json, sys, time
for message in map(json.loads, sys.stdin):
    if message["type"] == "choose":
        time.sleep(3)
        choice = message["choices"][0]
        action = {name: values[0] for name, values in choice["fields"].items()}
        print(json.dumps({"id": message["id"], "action": action | {"type": choice["type"]}}))
        sys.stdout.flush()
"""


def measure() -> list[Figure]:
    acts = [round_trips("cluedo"), round_trips("cluelo")]
    return [*acts, first_reply(), polling(), beside_a_thinker(), memory()]


def round_trips(game: str) -> Figure:
    echo = partial(_acts_from_node, game, [sys.executable, "-c", ECHO])
    ours, peer = compare(partial(_acts_from_node, game, SERVE), alone=[echo], rounds=80, warm_up=10)
    beside = f"JSON echo: {per_second(peer.median)}"
    return Figure(f"`act` round trips from Node, {game}", ours, per_second, beside)


@contextmanager
def _acts_from_node(game: str, server: list[str]) -> Iterator[Turn]:
    """Each turn sends the moves of the next few games."""
    seeds = itertools.count()
    command = ["node", Path(__file__).with_name("stdio_client.mjs"), *server]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        yield lambda: _exchange(client, [_played(game, next(seeds)) for _ in range(3)])


def _played(game: str, seed: int) -> dict[str, Any]:
    start = {"game": game, "players": 4, "seed": seed}
    match = Match.start(**start)
    play_out(match, ["notepad"])
    moves = [{key: record[key] for key in ("seat", "action")} for record in match.records(2)]
    return {"start": start, "moves": moves}


def first_reply() -> Figure:
    ours, imports = compare(_starting, alone=[_importing], rounds=21)
    beside = f"importing attrs, cattrs and msgpack: {milliseconds(imports.median)}"
    return Figure("First reply of `serve`", ours, milliseconds, beside)


@contextmanager
def _starting() -> Iterator[Turn]:
    def turn() -> float:
        start = time.perf_counter()
        with serving() as (call, _):
            call("hello")
            return time.perf_counter() - start

    yield turn


@contextmanager
def _importing() -> Iterator[Turn]:
    def work() -> int:
        subprocess.run(IMPORTS, check=True)
        return 1

    yield timed(work, time.perf_counter)


def polling() -> Figure:
    long, short = compare(partial(_polls_after, 10_000), partial(_polls_after, 10), rounds=80)
    return Figure(
        "Polling `events` with `lang` after 10,000 events",
        long,
        per_second,
        f"after 10: {per_second(short.median)}",
        Target(short.times(long), at_least=0.8),
    )


@contextmanager
def _polls_after(remarks: int) -> Iterator[Turn]:
    with serving() as (call, _):
        match = call("new", game="cluedo", seed="poll")["match"]
        for _ in range(remarks):
            call("say", match=match, seat=0, text="Hm.")
        since = call("events", match=match, seat=1)["next"] - 1
        poll = partial(call, "events", match=match, seat=1, since=since, lang="en")
        yield timed(lambda: sum(len(poll()["events"]) for _ in range(200)), time.perf_counter)


def beside_a_thinker() -> Figure:
    (slowest,) = compare(alone=[_acts_beside_a_thinker], rounds=3, warm_up=0)
    return Figure(
        "Slowest `act` of a game while a bot at another table thinks for 3 s",
        slowest,
        milliseconds,
        target=Target(slowest.median * 1000, at_most=100, unit="ms"),
    )


@contextmanager
def _acts_beside_a_thinker() -> Iterator[Turn]:
    game = _played("cluedo", 0)
    thinker = "exec:" + shlex.join([sys.executable, "-c", THINKER])
    with serving() as (call, _):

        def slowest_act() -> float:
            slow = call("new", game="cluedo", bots={"0": thinker})["match"]
            time.sleep(0.5)
            match, seconds = call("new", **game["start"])["match"], []
            for move in game["moves"]:
                start = time.perf_counter()
                call("act", match=match, **move)
                seconds.append(time.perf_counter() - start)
            if call("status", match=slow)["step"] > 0:
                raise RuntimeError("the bot had moved before the other game was over")
            while call("status", match=slow)["step"] == 0:
                time.sleep(0.1)
            call("close", match=slow)
            return max(seconds)

        yield slowest_act


def memory() -> Figure:
    (sizes,) = compare(_thousand_matches, rounds=20, warm_up=0)
    first, last = sizes.reduce(itemgetter(0)), sizes.reduce(itemgetter(-1))
    return Figure(
        "Memory of `serve` after 20,000 matches, 1,000 open at once",
        last,
        size,
        f"after 1,000: {size(first.median)}",
        Target(last.times(first), at_most=1.1),
    )


@contextmanager
def _thousand_matches() -> Iterator[Turn]:
    seeds = itertools.count()
    with serving() as (call, process):

        def resident_size() -> int:
            opened = [call("new", game="cluedo", seed=next(seeds)) for _ in range(1000)]
            for status in opened:
                call("events", match=status["match"], seat=0, lang="en")
            for status in opened:
                call("close", match=status["match"])
            return process.memory_info().rss

        yield resident_size


def _exchange(process: subprocess.Popen, message: object) -> Any:
    process.stdin.write(json.dumps(message).encode() + b"\n")
    process.stdin.flush()
    return json.loads(process.stdout.readline())


@contextmanager
def serving() -> Iterator[tuple[Callable[..., Any], psutil.Process]]:
    with subprocess.Popen(SERVE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def call(method: str, **params: object) -> Any:
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            return _exchange(server, request)["result"]

        yield call, psutil.Process(server.pid)
