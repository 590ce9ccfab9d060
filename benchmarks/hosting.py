"""A durable move through a `Host`, beside `eventsourcing` and a bare insert."""

import itertools
import json
import sqlite3
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from urllib.parse import urlsplit

import psycopg
from eventsourcing.application import Application

from benchmarks.games import PLAYERS, random_match
from benchmarks.harness import Turn, compare, timed
from benchmarks.logs import Game
from benchmarks.report import Figure, Target, microseconds, per_second, size
from deduction_core.hosting import Host
from tests.postgres import Postgres, find_programs

MOVES_A_TURN, ROUNDS = 100, 25
FEW, MANY = 100, 100_000
HOUR = 3600


def measure() -> list[Figure]:
    with ExitStack() as stack:
        folder, numbers = stack.enter_context(tempfile.TemporaryDirectory()), itertools.count()
        figures = _measure("SQLite", lambda: f"sqlite:///{folder}/{next(numbers)}.db")
        if programs := find_programs():
            server = stack.enter_context(closing(Postgres(programs)))
            figures += _measure("PostgreSQL", server.new_database)
    return figures


def _measure(name: str, new_database: Callable[[], str]) -> list[Figure]:
    probes = [partial(probe, new_database()) for probe in (_moves, _peer_moves, _bare_inserts)]
    ours, peer, bare = compare(alone=probes, rounds=ROUNDS)
    others = f"`eventsourcing` {per_second(peer.median)}; a bare insert {per_second(bare.median)}"
    work = f"A durable move with the mover's screen, {name}"
    figures = [Figure(work, ours, per_second, others, Target(peer.times(ours), at_least=1.3))]
    stores = [_filled(new_database(), count) for count in (FEW, MANY)]
    for work, probe, show, rounds, most in [
        ("A move", partial(_moves, move_seconds=HOUR), microseconds, ROUNDS, 1.5),
        ("An idle `tick`", _idle_ticks, microseconds, ROUNDS, 1.5),
        ("Memory of a host that lists all and looks at 100", _memory, size, 1, 1.1),
    ]:
        few, many = compare(alone=[partial(probe, url) for url in stores], rounds=rounds)
        target, beside = Target(many.times(few), at_most=most), f"{FEW}: {show(few.median)}"
        figures.append(Figure(f"{work}, {MANY:,} matches in {name}", many, show, beside, target))
    return figures


@cache
def _script(seed: int) -> list[dict]:
    """The records of a random game's moves."""
    return random_match("cluedo", seed).records(2)


def _all_moves() -> Iterator[tuple[int, dict]]:
    """Twenty games over and over, each from its first move."""
    for seed in range(20):
        _script(seed)
    return ((seed, record) for seed in itertools.cycle(range(20)) for record in _script(seed))


def _each_move(play: Callable[[int, dict], object]) -> Turn:
    moves = _all_moves()

    def work() -> int:
        for seed, record in itertools.islice(moves, MOVES_A_TURN):
            play(seed, record)
        return MOVES_A_TURN

    return timed(work, time.perf_counter)


@contextmanager
def _moves(url: str, move_seconds: float | None = None) -> Iterator[Turn]:
    id, since = "", {}

    def play(seed: int, record: dict) -> None:
        nonlocal id, since
        if record["step"] == 1:
            id, since = host.create("cluedo", PLAYERS, seed, move_seconds=move_seconds), {}
        seat = record["seat"]
        host.act(id, seat, record["action"], step=record["step"] - 1)
        since[seat] = host.screen(id, seat, since.get(seat, 0)).next

    with Host(url) as host:
        yield _each_move(play)


@contextmanager
def _peer_moves(url: str) -> Iterator[Turn]:
    """It keeps each game in its cache, and stores a move's record as one event."""
    id, parts = None, urlsplit(url)
    if parts.scheme == "sqlite":
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": parts.path[1:]}
    else:
        given = parts.hostname, parts.port, parts.username, parts.password, parts.path[1:]
        names = "HOST", "PORT", "USER", "PASSWORD", "DBNAME"
        settings = {f"POSTGRES_{name}": str(each) for name, each in zip(names, given, strict=True)}
        settings["PERSISTENCE_MODULE"] = "eventsourcing.postgres"

    def play(seed: int, record: dict) -> None:
        nonlocal id
        if record["step"] == 1:
            peer.save(game := Game())
            id = game.id
        game = peer.repository.get(id)
        game.note(record)
        peer.save(game)

    with closing(Application(env=settings | {"AGGREGATE_CACHE_MAXSIZE": "1000"})) as peer:
        yield _each_move(play)


@contextmanager
def _bare_inserts(url: str) -> Iterator[Turn]:
    numbers, mark = itertools.count(), "?" if url.startswith("sqlite") else "%s"
    insert = f"INSERT INTO records VALUES ({mark}, {mark})"
    with _connection(url) as database:
        database.execute("CREATE TABLE records (number BIGINT PRIMARY KEY, record TEXT)")
        yield _each_move(
            lambda _, record: database.execute(insert, (next(numbers), json.dumps(record)))
        )


@contextmanager
def _idle_ticks(url: str) -> Iterator[Turn]:
    with Host(url) as host:
        yield timed(lambda: len([host.tick() for _ in range(200)]), time.perf_counter)


@contextmanager
def _memory(url: str) -> Iterator[Turn]:
    def turn() -> int:
        tracemalloc.start()
        try:
            with Host(url) as host:
                for number, id in enumerate(host.matches(tags={"copy": "yes"})):
                    if number < FEW:
                        host.screen(id, 0)
                return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    yield turn


def _filled(url: str, count: int) -> str:
    """Copy one dealt match, whose clock is running, with SQL. Dealing them all would take long."""
    with Host(url) as host:
        host.create("cluedo", PLAYERS, move_seconds=HOUR, tags={"copy": "yes"})
    with _connection(url) as database:
        database.execute(
            "INSERT INTO deduction_matches (id, finished, due) "
            "WITH RECURSIVE copies(n) AS "
            f"(SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < {count}) "
            "SELECT 'copy' || n, finished, due FROM copies, deduction_matches"
        )
        for table, columns in [
            ("changes", "id, revision, writer, content"),
            ("tags", "m.number, tag"),
        ]:
            database.execute(
                f"INSERT INTO deduction_{table} SELECT {columns} "
                f"FROM deduction_matches m, deduction_{table} WHERE substr(id, 1, 4) = 'copy'"
            )
        database.execute(
            "PRAGMA wal_checkpoint(TRUNCATE)" if url.startswith("sqlite") else "CHECKPOINT"
        )
    return url


@contextmanager
def _connection(url: str) -> Iterator:
    """Each statement is durable by itself, as a host's moves are."""
    if url.startswith("sqlite"):
        database = sqlite3.connect(url.removeprefix("sqlite:///"), isolation_level=None)
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    else:
        database = psycopg.connect(url, autocommit=True)
    with closing(database):
        yield database
