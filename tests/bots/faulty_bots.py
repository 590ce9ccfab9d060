"""Bots that misbehave. They live in a module of their own, so that workers can import them."""

import os
import shlex
import sys
import time
from pathlib import Path

from deduction_core.bots import RandomBot

QUITTING_PROGRAM = "exec:" + shlex.join([sys.executable, "-Sc", "pass"])


class Unlucky(RandomBot):
    """Misbehaves in some games, as the seed decides."""

    def choose(self, view, legal, chance):
        if chance.below(30) == 0:
            self.misbehave()
        return super().choose(view, legal, chance)


class Raises(Unlucky):
    def misbehave(self):
        raise ValueError("lost the plot")


class Exits(Unlucky):
    def misbehave(self):
        sys.exit(3)


class Dies(Unlucky):
    def misbehave(self):
        os._exit(3)


class DiesOnce(Unlucky):
    def __init__(self, marker, setup, seat):
        super().__init__(setup, seat)
        self.marker = marker

    def misbehave(self):
        if not self.marker.exists():
            self.marker.touch()
            os._exit(3)


class Survives(Unlucky):
    def misbehave(self):
        pass


class Hangs(RandomBot):
    """Thinks for ever in seat 2, and leaves its process id in a folder."""

    def choose(self, view, legal, chance):
        if self.seat == 2:
            Path(os.environ["MARKER"], str(os.getpid())).touch()
            time.sleep(600)
        return super().choose(view, legal, chance)


class Cheats(RandomBot):
    def choose(self, view, legal, chance):
        return {"type": "win"}


class Chatters(RandomBot):
    def choose(self, view, legal, chance):
        print("thinking")
        return super().choose(view, legal, chance)


class Unmakeable(RandomBot):
    def __init__(self, setup, seat):
        raise OSError("no model file")
