"""A server on a free loopback port, and clients that use it as the pages do."""

import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx

from deduction_core import load
from frontends.web.lobby import Lobby
from frontends.web.server import Server, listen

PATIENCE = 60


class Site:
    def __init__(self, base, host_key, folder):
        self.base, self.host_key, self.folder = base, host_key, folder
        self.http = httpx.Client(base_url=base, timeout=PATIENCE, trust_env=False, verify=False)
        self.host = Client(self, host_key)

    @property
    def host_link(self):
        return f"{self.base}host#{self.host_key}"

    def open(self, game="cluedo", bots=(None, None, None), players=None, **options):
        body = table_request(game, bots, players, **options)
        return self.table(self.host.post("tables", body).raise_for_status().json()["id"])

    def table(self, table_id):
        return OpenTable(self, table_id)


class Client:
    def __init__(self, site, key):
        self.site, self.key = site, key

    def request(self, method, path, headers=None, **more):
        headers = {"Authorization": f"Bearer {self.key}", **(headers or {})}
        return self.site.http.request(method, f"api/{path}", headers=headers, **more)

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def post(self, path, body):
        return self.request("POST", path, json=body)

    def screen(self, **query):
        return self.get("screen", **query).raise_for_status().json()

    def next_screen(self, screen):
        """The answer to a page that shows this screen, and waits."""
        seen = screen["since"] + len(screen["lines"])
        return self.get("screen", step=screen["step"], since=seen, wait="test")

    def until(self, wanted):
        screen = self.screen()
        while not wanted(screen):
            screen = self.next_screen(screen).json()
        return screen

    def move(self, screen=None, prefer=None):
        screen = screen or self.screen()
        return self.post("act", {"action": some_action(screen, prefer), "step": screen["step"]})


class OpenTable:
    def __init__(self, site, table_id):
        self.id, self.log = table_id, site.folder / "tables" / f"{table_id}.dlog"
        links = site.host.get(f"tables/{table_id}/links", base=site.base).json()
        self.links = {link["seat"]: link["url"] for link in links}
        self.seats = {seat: Client(site, url.split("#")[1]) for seat, url in self.links.items()}

    @property
    def match(self):
        """The match as its journal has it."""
        return load(self.log)

    @property
    def awaited(self):
        return self.seats[self.match.to_act[0]]

    def finish(self):
        while not self.match.over:
            self.awaited.move(prefer="accuse").raise_for_status()


def table_request(game="cluedo", bots=(None, None, None), players=None, files=None, **options):
    players = players or len(bots)
    return {
        "game": game,
        "players": players,
        "bots": bots,
        "options": options,
        "files": files or {},
    }


def some_action(screen, prefer=None):
    choice = next((c for c in screen["choices"] if c["type"] == prefer), screen["choices"][0])
    return {"type": choice["type"]} | {f["name"]: f["values"][0] for f in choice["fields"]}


@contextmanager
def serving(folder, lang=None, pace=0, port=0):
    """In a thread of this process, so that a test can change a limit or a seed."""
    ready = threading.Event()
    with listen("127.0.0.1", port) as listener:
        lobby = Lobby(folder, pace)
        server = Server(lobby, lang, ready.set)
        site = Site(f"http://127.0.0.1:{listener.getsockname()[1]}/", lobby.host_key, folder)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            assert ready.wait(PATIENCE)
            yield site
        finally:
            server.should_exit = True
            thread.join(PATIENCE)
            site.http.close()


@contextmanager
def running(folder, *arguments, port=0, env=None):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "frontends.cli", "web", "--state", folder, "--port", str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, *arguments], env=env, **pipes) as process:
        try:
            link = next(line for line in process.stdout if "/host#" in line).strip()
            site = Site(*link.split("host#"), folder)
            site.process = process
            with site.http:
                yield site
        finally:
            process.send_signal(signal.SIGTERM)
