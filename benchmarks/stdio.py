"""`deduction serve`: round trips from Node, the time to the first reply, and memory."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from benchmarks.harness import Figure, rates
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


def measure() -> list[Figure]:
    return [round_trips("cluedo"), round_trips("cluelo"), first_reply(), polling(), memory()]


def round_trips(game: str) -> Figure:
    plan = {"servers": [SERVE, [sys.executable, "-c", ECHO]], "games": [], "rounds": 11}
    while sum(len(played["moves"]) for played in plan["games"]) < 2000:
        start = {"game": game, "players": 4, "seed": len(plan["games"])}
        match = Match.start(**start)
        play_out(match)
        moves = [{key: item[key] for key in ("seat", "action")} for item in match.records(2)]
        plan["games"].append({"start": start, "moves": moves})
    client = ["node", Path(__file__).with_name("stdio_client.mjs")]
    printed = subprocess.check_output(client, input=json.dumps(plan).encode())
    ours, echo = map(statistics.median, json.loads(printed))
    work = f"`act` round trips from Node, {game}"
    return Figure(work, f"{ours:,.0f}/s", f"JSON echo {echo:,.0f}/s", ours / echo, at_least=1 / 3)


def first_reply() -> Figure:
    ours, imports = [], []
    for _ in range(15):
        start = time.perf_counter()
        with serving() as (call, _):
            call("hello")
            ours.append(time.perf_counter() - start)
        start = time.perf_counter()
        subprocess.run(IMPORTS, check=True)
        imports.append(time.perf_counter() - start)
    own, peer = statistics.median(ours) * 1000, statistics.median(imports) * 1000
    beside = f"importing attrs, cattrs, msgpack {peer:.0f} ms"
    return Figure("First reply of `serve`", f"{own:.0f} ms", beside, own / peer, at_most=3)


def polling() -> Figure:
    with serving() as (call, _):

        def poller(remarks: int) -> Callable[[], int]:
            match = call("new", game="cluedo", seed="poll")["match"]
            for _ in range(remarks):
                call("say", match=match, seat=0, text="Hm.")
            since = call("events", match=match, seat=1)["next"] - 1
            return lambda: len(
                call("events", match=match, seat=1, since=since, lang="en")["events"]
            )

        long, short = rates(poller(10_000), poller(10), rounds=5)
    work = "Polling `events` with `lang` after 10,000 events"
    return Figure(work, f"{long:,.0f}/s", f"after 10: {short:,.0f}/s", long / short, at_least=0.8)


def memory() -> Figure:
    with serving() as (call, process):
        sizes = []
        for wave in range(20):
            opened = [call("new", game="cluedo", seed=f"{wave}-{n}") for n in range(1000)]
            for status in opened:
                call("events", match=status["match"], seat=0, lang="en")
            for status in opened:
                call("close", match=status["match"])
            sizes.append(process.memory_info().rss / 2**20)
    work = "Memory after 20,000 matches, 1,000 open at once"
    first, last = sizes[0], sizes[-1]
    return Figure(
        work, f"{last:.1f} MiB", f"after 1,000: {first:.1f} MiB", last / first, at_most=1.1
    )


@contextmanager
def serving() -> Iterator[tuple[Callable[..., Any], psutil.Process]]:
    with subprocess.Popen(SERVE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def call(method: str, **params: object) -> Any:
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            server.stdin.write(json.dumps(request).encode() + b"\n")
            server.stdin.flush()
            return json.loads(server.stdout.readline())["result"]

        yield call, psutil.Process(server.pid)
