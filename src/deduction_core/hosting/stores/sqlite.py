"""Matches in one SQLite file, which the processes of one machine can share."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from deduction_core.data.errors import StoreError
from deduction_core.hosting.stores import sql
from deduction_core.hosting.stores.protocol import Change
from deduction_core.hosting.stores.sql import Row, SqlStore, Statement

_OLDEST = (3, 35)
"""The first version with RETURNING."""
_POLL_SECONDS = 0.02

_APPEND = """
INSERT INTO deduction_changes SELECT ?1, ?2, ?3, ?4 FROM deduction_changes
WHERE match_id = ?1 AND revision = ?2 - 1 ON CONFLICT DO NOTHING
"""
# Most moves change neither, and then no page of this table is written.
_UPDATE = """
UPDATE deduction_matches SET finished = ?1, due = ?2
WHERE id = ?3 AND (finished != ?1 OR due IS NOT ?2)
"""
_DELETIONS = "SELECT value FROM deduction_meta WHERE name = 'deletions'"
_NEWEST = "SELECT max(rowid) FROM deduction_changes"


class SqliteStore(SqlStore):
    """Reading has a connection of its own, so that it never waits for a write."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        super().__init__()
        self.name = f"the SQLite database {path}"
        if sqlite3.sqlite_version_info < _OLDEST:
            raise StoreError(
                f"SQLite 3.35 or later is needed, and this is {sqlite3.sqlite_version}"
            )
        self._writing, self._reading = Lock(), Lock()
        self._connections: list[sqlite3.Connection] = []
        try:
            if not read_only and not path.exists():
                path.touch(0o600)  # It will hold every secret.
            path.stat()
            self._writer, self._reader = (self._connect(path, read_only) for _ in range(2))
            self._prepare(read_only)
        except (OSError, ValueError, sqlite3.Error, StoreError) as error:
            self.close()
            raise error if isinstance(error, StoreError) else self._failure(error) from None

    def write(self, id: str, change: Change) -> bool:
        row = sql.change_row(id, change)
        with self._writing_alone() as writer:
            if written := writer.execute(_APPEND, row).rowcount == 1:
                writer.execute(_UPDATE, (change.match.over, change.due, id))
        if written:
            self._listeners.tell(id)
        return written

    def close(self) -> None:
        self._listeners.close()
        with self._writing, self._reading:
            for connection in self._connections:
                connection.close()

    def _connect(self, path: Path, read_only: bool) -> sqlite3.Connection:
        connection = sqlite3.connect(
            path.absolute(), timeout=sql.BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._connections.append(connection)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS does not really sync without it.
        connection.execute(f"PRAGMA query_only = {read_only}")
        return connection

    def _prepare(self, read_only: bool) -> None:
        made = "SELECT 1 FROM sqlite_master WHERE name = 'deduction_meta'"
        if not self._query(made):
            if read_only:
                raise StoreError(f"{self.name} holds no matches")
            with self._writing_alone() as writer:
                if not writer.execute(made).fetchall():
                    for statement in sql.schema("INTEGER PRIMARY KEY"):
                        writer.execute(statement)
        self._check_version(self._query(sql.SCHEMA_QUERY))
        # This does not wait for a busy database by itself, and processes often start together.
        give_up = time.monotonic() + sql.BUSY_SECONDS
        while not read_only:
            try:
                self._writer.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError:
                if time.monotonic() > give_up:
                    raise
                time.sleep(_POLL_SECONDS)

    def _query(self, statement: str, parameters: Sequence[object] = ()) -> list[Row]:
        try:
            with self._reading:
                return self._reader.execute(statement, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def _transaction(self, *statements: Statement) -> list[Row]:
        with self._writing_alone() as writer:
            for statement in statements:
                rows = writer.execute(*statement).fetchall()
        return rows

    @contextmanager
    def _writing_alone(self) -> Iterator[sqlite3.Connection]:
        """A transaction. While the file is locked, threads must not each wait out their turn."""
        if not self._writing.acquire(timeout=sql.BUSY_SECONDS):
            raise StoreError(f"cannot use {self.name}: database is locked")
        try:
            with self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
        except sqlite3.Error as error:
            raise self._failure(error) from None
        finally:
            self._writing.release()

    def _announce(self, id: str, *, deleted: bool) -> Statement:
        return "UPDATE deduction_meta SET value = value + 1 WHERE name = 'deletions' AND ?", (
            deleted,
        )

    def _follow(self) -> None:
        """SQLite has no notifications, so this looks for new rows. Only a deletion lets a row's
        number be used again, and after one all matches count as changed."""
        deletions: int | None = None
        last = 0
        while not self._listeners.stopped.wait(_POLL_SECONDS):
            with suppress(StoreError):
                news = (
                    "SELECT rowid, match_id FROM deduction_changes WHERE rowid > ? ORDER BY rowid"
                )
                rows = [] if deletions is None else self._query(news, (last,))
                [(count, newest)] = self._query(f"SELECT ({_DELETIONS}), ({_NEWEST})")
                if count != deletions:
                    deletions, last = count, newest or 0
                    self._listeners.tell(None)
                elif rows:
                    last = rows[-1][0]
                    for id in {id for _, id in rows}:
                        self._listeners.tell(id)

    def _failure(self, error: Exception) -> StoreError:
        return StoreError(f"cannot use {self.name}: {getattr(error, 'strerror', None) or error}")
