"""Two clients with the same face: one calls the server in this process, one talks to a real one."""

import json
import subprocess
import sys
from itertools import count

from frontends.stdio.methods import Server
from frontends.stdio.open_matches import OpenMatches
from frontends.stdio.rpc import answer

SERVE = [sys.executable, "-m", "frontends.cli", "serve"]


def request(method, ident=1, **params):
    return {"jsonrpc": "2.0", "id": ident, "method": method, "params": params}


def line_of(message):
    return json.dumps(message).encode() + b"\n"


def first_action(choices):
    return {"type": choices[0]["type"]} | {
        name: values[0] for name, values in choices[0]["fields"].items()
    }


class Client:
    def __init__(self):
        self._ids = count(1)

    def reply_to(self, method, **params):
        ident = next(self._ids)
        reply = self.send(line_of(request(method, ident, **params)))
        assert reply["id"] == ident
        return reply

    def __call__(self, method, **params):
        reply = self.reply_to(method, **params)
        assert "error" not in reply, reply
        return reply["result"]

    def error(self, method, **params):
        return self.reply_to(method, **params)["error"]

    def kind(self, method, **params):
        return self.error(method, **params)["data"]["kind"]

    def new(self, game="cluedo", seed="friday", **params):
        return self("new", game=game, seed=seed, **params)["match"]

    def play(self, match, steps=10_000):
        """Play the first legal action for whoever is awaited, and return the status."""
        for _ in range(steps):
            status = self("status", match=match)
            if status["over"]:
                break
            seat = status["to_act"][0]
            action = first_action(self("legal", match=match, seat=seat)["choices"])
            self("act", match=match, seat=seat, action=action)
        return self("status", match=match)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


class Local(Client):
    def __init__(self):
        super().__init__()
        self._matches = OpenMatches()
        self._server = Server(self._matches)

    def send(self, line):
        reply = answer(self._server, line)
        return json.loads(reply) if reply else None

    def close(self):
        self._matches.close()


class Remote(Client):
    def __init__(self, **keywords):
        super().__init__()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(SERVE, **pipes, **keywords)

    def send(self, line):
        self.process.stdin.write(line)
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def close(self):
        self.process.communicate(timeout=60)
