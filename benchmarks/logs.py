"""Loading speed and size beside `eventsourcing` on SQLite, and how loading scales."""

import sqlite3
import tempfile
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks import games
from benchmarks.harness import Figure, rates
from deduction_core import Match, dumps, load, save
from deduction_core.bots import play_out

GAMES = 20


class Game(Aggregate):
    """The least that the peer can do with our events: keep the last one."""

    def __init__(self) -> None:
        self.last = None

    @event("Happened")
    def note(self, data: dict) -> None:
        self.last = data


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return [*_beside_peer(Path(folder)), *_scaling(Path(folder))]


def _events(match: Match) -> list[dict]:
    return [data for record in match.records(1) for data in record["events"]]


def _beside_peer(folder: Path) -> list[Figure]:
    database = folder / "peer.sqlite"
    peer = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(database)}
    )
    paths, ids, count = [], [], 0
    for seed in range(GAMES):
        match, game = games.random_match("cluedo", seed), Game()
        paths.append(folder / f"{seed}.dlog")
        save(match, paths[-1])
        for data in _events(match):
            game.note(data)
            count += 1
        peer.save(game)
        ids.append(game.id)

    def each(read: Callable, keys: list) -> Callable[[], int]:
        def work() -> int:
            for key in keys:
                read(key)
            return count

        return work

    loaded, replayed = rates(each(load, paths), each(peer.repository.get, ids))
    peer.close()
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
    theirs = database.stat().st_size / count
    short = [Match.start("cluedo", games.PLAYERS, seed) for seed in range(GAMES)]
    for match in short:
        play_out(match)
    sizes = {
        "random games": sum(path.stat().st_size for path in paths) / count,
        "the shorter `notepad` games": sum(len(dumps(match)) for match in short)
        / sum(len(_events(match)) for match in short),
    }
    name = "`eventsourcing` on SQLite"
    work = "Events/s loaded from a `.dlog`, checked and folded"
    return [
        Figure(work, f"{loaded:,.0f}", f"{name}, {replayed:,.0f}", loaded / replayed, at_least=3),
        *(
            Figure(
                f"Bytes an event in `.dlog`, {kind}",
                f"{size:.1f}",
                f"{name}, {theirs:.0f}",
                size / theirs,
                at_most=0.25,
            )
            for kind, size in sizes.items()
        ),
    ]


def _scaling(folder: Path) -> list[Figure]:
    match = Match.start("cluedo", games.PLAYERS, 0, {"reshuffles": 100})
    play_out(match, ["random"])
    figures = []
    for suffix in ("dlog", "jsonl"):
        short, long = folder / f"short.{suffix}", folder / f"long.{suffix}"
        save(match.at(800), short)
        save(match.at(8000), long)
        quick, slow = rates(
            *(lambda path=path: bool(load(path)) for path in (short, long)), rounds=7
        )
        small, large = _peak(short), _peak(long)
        work = f"Loading a `.{suffix}` ten times as long"
        figures += [
            Figure(
                f"{work}: time",
                f"{1e3 / slow:.0f} ms",
                f"{1e3 / quick:.1f} ms",
                quick / slow,
                at_most=12,
            ),
            Figure(
                f"{work}: memory",
                f"{large / 1e6:.1f} MB",
                f"{small / 1e6:.2f} MB",
                large / small,
                at_most=12,
            ),
        ]
    return figures


def _peak(path: Path) -> int:
    tracemalloc.start()
    load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
