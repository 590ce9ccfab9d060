"""A chat-style host in asyncio: a game in each room, journalled, and resumed after a restart.

Usage: python examples/chat_host.py FOLDER, then type lines such as

    lobby new cluelo
    lobby 1
    lobby Good evening, everyone.

You have seat 0 in each room, and bots have the rest. A number answers the open question.
"""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from deduction_core import Choice, DeductionError, Journal, Match, Narrator, load, paragraphs
from deduction_core.bots import Bots

YOU = 0


class Room:
    """One match, and the move that its player is putting together, field by field."""

    def __init__(
        self, match: Match[Any, Any, Any], path: Path, post: Callable[[str], None]
    ) -> None:
        self.match, self.post = match, post
        self.journal = Journal(match, path)
        self.bots = Bots(match, dict.fromkeys(range(1, match.setup.seats), "notepad"))
        self.narrator, self.told = Narrator(match.setup, YOU), 0
        self.choice: Choice[Any] | None = None
        self.values: list[Any] = []

    def hear(self, text: str) -> None:
        menu = self.menu()
        if not (text.isdecimal() and 1 <= int(text) <= len(menu)):
            self.match.say(YOU, text)
        elif self.choice is None:
            self.choice = menu[int(text) - 1][0]
        else:
            self.values.append(menu[int(text) - 1][0])
        if self.choice is not None and len(self.values) == len(self.choice.fields):
            action, self.choice, self.values = self.choice.action(*self.values), None, []
            self.match.act(YOU, action)

    def menu(self) -> list[tuple[Any, str]]:
        wording, view, choice = self.narrator.wording, self.match.view(YOU), self.choice
        if choice is None:
            return [(each, wording.choice(each, view)) for each in self.match.legal(YOU).choices]
        name, values = list(choice.fields.items())[len(self.values)]
        return [(value, wording.value(choice, name, value, view)) for value in values]

    async def answer(self) -> None:
        # Bots may think for a while, and the other rooms should not wait for them.
        await asyncio.to_thread(self.bots.play)
        news = self.match.deliveries(YOU, self.told)
        self.told += len(news)
        for paragraph in paragraphs(self.narrator.tell(item.event, item.step) for item in news):
            self.post(paragraph)
        labels = [f"{number}) {label}" for number, (_, label) in enumerate(self.menu(), 1)]
        self.post("  ".join(labels) or "The game is over.")

    def close(self) -> None:
        self.bots.close()
        self.journal.close()


class Host:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rooms: dict[str, Room] = {}
        # A match is for one thread at a time, so each room takes its messages in turn.
        self.turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def receive(self, name: str, text: str) -> None:
        def post(message: str) -> None:
            shown = "".join(letter if letter.isprintable() else " " for letter in message)
            print(f"[{name}] {shown}", flush=True)

        path = self.folder / f"{name}.dlog"
        async with self.turns[name]:
            try:
                if name not in self.rooms and path.exists():
                    self.rooms[name] = Room(load(path), path, post)
                elif name in self.rooms:
                    self.rooms[name].hear(text)
                elif text.startswith("new "):
                    self.rooms[name] = Room(Match.start(text.removeprefix("new ")), path, post)
                else:
                    post("Start a game with: new cluedo")
                    return
                await self.rooms[name].answer()
            except DeductionError as error:
                post(str(error))


async def main(folder: str) -> None:
    host = Host(Path(folder))
    host.folder.mkdir(parents=True, exist_ok=True)
    async with asyncio.TaskGroup() as tasks:
        while line := await asyncio.to_thread(sys.stdin.readline):
            name, _, text = line.strip().partition(" ")
            if name.isalnum():
                tasks.create_task(host.receive(name, text))
    for room in host.rooms.values():
        room.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
