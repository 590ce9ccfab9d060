"""How long a move takes to reach the other seats, with 50 tables in play on loopback.

The server is the real command in a process of its own. Each seat does what its page does on a
laptop: it keeps a request waiting, and fetches its notebook after each move.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from queue import SimpleQueue
from typing import Any
from urllib.parse import urlsplit

from benchmarks.harness import Figure
from deduction_core.bots import RandomBot

TABLES = 50
SEATS = 4
SECONDS = 18
SECONDS_A_MOVE = 2
TARGET_MS = 100


class Ponderer(RandomBot):
    """Keeps the processor busy with Python code for three seconds before each move."""

    def choose(self, view: Any, legal: Any, chance: Any) -> Any:
        end = time.monotonic() + 3
        while time.monotonic() < end:
            sum(number * number for number in range(1000))
        return super().choose(view, legal, chance)


class Link:
    """One connection, with the key of a link."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.base = f"http://{parts.netloc}/"
        self._connection = HTTPConnection(parts.netloc, timeout=50)
        self._headers = {"Authorization": f"Bearer {parts.fragment}"}

    def ask(self, path: str, body: object = None) -> Any:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self._connection.request(method, f"/api/{path}", data, self._headers)
        response = self._connection.getresponse()
        answer = response.read()
        if response.status >= 400:
            raise HTTPException(answer)
        return json.loads(answer or "null")


class Page:
    """Follows one seat, and notes when each new screen arrived."""

    def __init__(self, url: str) -> None:
        self.mover = Link(url)
        self.screen = self.mover.ask("screen")
        self.arrivals: SimpleQueue[float] = SimpleQueue()
        self._news = threading.Event()
        for loop in (self._follow, self._keep_notebook):
            threading.Thread(target=loop, args=(Link(url),), daemon=True).start()

    def _follow(self, link: Link) -> None:
        with suppress(OSError, HTTPException):  # The server stops at the end.
            while True:
                step, seen = self.screen["step"], self.screen["since"] + len(self.screen["lines"])
                if update := link.ask(f"screen?step={step}&since={seen}&wait={id(self)}"):
                    self.screen = update
                    self.arrivals.put(time.perf_counter())
                    self._news.set()

    def _keep_notebook(self, link: Link) -> None:
        with suppress(OSError, HTTPException):
            while self._news.wait():
                self._news.clear()
                link.ask("notebook")


def play(pages: list[Page], chance: random.Random) -> list[float]:
    """Make random moves at a brisk pace, and return each one's delay to each other seat."""
    delays, end = [], time.perf_counter() + SECONDS
    time.sleep(chance.uniform(0, SECONDS_A_MOVE))
    while time.perf_counter() < end and not pages[0].screen["over"]:
        mover = next(page for page in pages if page.screen["choices"])
        choice = chance.choice([c for c in mover.screen["choices"] if c["type"] != "accuse"])
        action = {field["name"]: chance.choice(field["values"]) for field in choice["fields"]}
        move = {"action": action | {"type": choice["type"]}, "step": mover.screen["step"]}
        sent = time.perf_counter()
        mover.mover.ask("act", move)
        arrived = {page: page.arrivals.get(timeout=30) for page in pages}
        delays += [1000 * (moment - sent) for page, moment in arrived.items() if page is not mover]
        time.sleep(SECONDS_A_MOVE * chance.uniform(0.5, 1.5))
    return delays


@contextmanager
def server() -> Iterator[Link]:
    with tempfile.TemporaryDirectory() as folder:
        plug_in = Path(folder, "ponderer-1.dist-info")
        plug_in.mkdir()
        (plug_in / "METADATA").write_text("Name: ponderer\nVersion: 1\n")
        (plug_in / "entry_points.txt").write_text(f"[deduction.bots]\nponderer={__name__}:Ponderer")
        path = os.pathsep.join([folder, str(Path(__file__).parent.parent)])
        command = [sys.executable, "-m", "frontends.cli", "web", "--port", "0", "--state", folder]
        with subprocess.Popen(
            command, env=os.environ | {"PYTHONPATH": path}, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                yield Link(next(line for line in process.stdout or () if "#" in line).strip())
            finally:
                process.terminate()


def open_table(host: Link, game: str, bot: str | None) -> list[Page]:
    """A page for each person, and last the spectator's."""
    body = {"game": game, "players": SEATS, "options": {}, "files": {}, "bots": [bot] * SEATS}
    table = host.ask("tables", body)["id"]
    links = host.ask(f"tables/{table}/links?base={host.base}")
    return [Page(link["url"]) for link in links if bot or link["seat"] is not None]


def figure(work: str, tables: list[list[Page]], chances: list[random.Random]) -> Figure:
    with ThreadPoolExecutor(len(tables)) as pool:
        delays = [delay for played in pool.map(play, tables, chances) for delay in played]
    ours = f"{len(delays):,} deliveries, median {statistics.median(delays):.1f} ms"
    slow = statistics.quantiles(delays, n=20)[-1]
    return Figure(work, ours, "", slow, "ms", at_most=TARGET_MS)


def measure() -> list[Figure]:
    with server() as host:
        tables = [open_table(host, ("cluedo", "cluelo")[n % 2], None) for n in range(TABLES)]
        chances = [random.Random(n) for n in range(TABLES)]
        work = f"A move reaches the other seats, {TABLES} tables, 95th percentile"
        calm = figure(work, tables, chances)
        (watcher,) = open_table(host, "cluedo", "ponderer")
        busy = figure("The same while a bot at one more table thinks all the time", tables, chances)
        if not watcher.screen["step"]:
            raise RuntimeError("the thinking bot never moved")
        return [calm, busy]
