"""Matches in PostgreSQL, which any number of machines can share."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from deduction_core.data.errors import BadOptions, StoreError
from deduction_core.hosting.stores import sql
from deduction_core.hosting.stores.protocol import Change
from deduction_core.hosting.stores.sql import Row, SqlStore, Statement

_Connection = psycopg.Connection[Row]

_CHANNEL = "deduction_changes"
_SCHEMA_LOCK = 0x64656475
_MOST_CONNECTIONS = 8
_POOL_SECONDS = 1
_LISTEN_SECONDS = 0.25
# Without these, a server that vanishes from the network would be waited for for hours.
_PATIENCE = {
    "connect_timeout": sql.BUSY_SECONDS,
    "tcp_user_timeout": 20_000,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
}

# One statement, so that a move takes one round trip.
_APPEND = f"""
WITH added AS (
    INSERT INTO deduction_changes SELECT match_id, revision + 1, ?, ? FROM deduction_changes
    WHERE match_id = ? AND revision = ? ON CONFLICT DO NOTHING RETURNING match_id
), updated AS (
    UPDATE deduction_matches SET finished = ?, due = ? FROM added
    WHERE id = added.match_id AND (finished, due) IS DISTINCT FROM (?, ?::bigint)
)
SELECT pg_notify('{_CHANNEL}', match_id) FROM added
"""
_WRITTEN_BY = "SELECT 1 FROM deduction_changes WHERE match_id = ? AND revision = ? AND writer = ?"


class PostgresStore(SqlStore):
    skip_locked = " FOR NO KEY UPDATE SKIP LOCKED"

    def __init__(self, url: str, *, read_only: bool = False) -> None:
        super().__init__()
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, ValueError):
            given = None  # The parser's message would quote the password.
        # An unescaped "@" or "/" leaves a part of the password in the host, port or database.
        if (
            given is None
            or "@" in f"{given.get('host')}{given.get('dbname')}"
            or not _is_port(given)
        ):
            raise BadOptions(
                "this is no PostgreSQL URL: write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
                "with any special character in the password percent-encoded"
            )
        self._settings: dict[str, Any] = {
            **_PATIENCE,
            **given,
            "autocommit": True,
        }
        self._read_only = read_only
        where = given.get("host", "localhost")
        self.name = f"the PostgreSQL database {given.get('dbname', '')!r} at {where}"
        try:
            with self._connect() as connection:
                self._prepare(connection)
        except psycopg.Error as error:
            raise self._failure(error) from None
        self._pool: ConnectionPool[_Connection] = ConnectionPool(
            kwargs=self._settings,
            min_size=1,
            max_size=_MOST_CONNECTIONS,
            timeout=_POOL_SECONDS,
            # Left alone, the pool would wait ever longer between tries while the server is down.
            reconnect_timeout=_POOL_SECONDS,
            configure=self._configure,
            open=True,
        )

    def write(self, id: str, change: Change) -> bool:
        _, revision, writer, content = row = sql.change_row(id, change, secrets.token_hex(8))
        state = change.match.over, change.due

        def append(connection: _Connection) -> list[Row]:
            try:
                added = _execute(
                    connection, _APPEND, (writer, content, id, revision - 1, *state, *state)
                )
            except psycopg.errors.ForeignKeyViolation:  # The match has just been deleted.
                return []
            # If a connection was lost, the row that is in the way may be that of the first try.
            return added or _execute(connection, _WRITTEN_BY, row[:3])

        written = bool(self._run(append))
        if written:
            self._listeners.tell(id)
        return written

    def close(self) -> None:
        self._listeners.close()
        self._pool.close()

    def _connect(self) -> _Connection:
        connection = psycopg.connect(**self._settings)
        self._configure(connection)
        return connection

    def _configure(self, connection: _Connection) -> None:
        connection.execute(
            "SELECT set_config('lock_timeout', %s, false), "
            "set_config('default_transaction_isolation', 'read committed', false), "
            "set_config('default_transaction_read_only', %s, false)",
            (f"{int(sql.BUSY_SECONDS * 1000)}ms", str(self._read_only)),
        )

    def _prepare(self, connection: _Connection) -> None:
        made = (
            "SELECT 1 FROM pg_tables WHERE tablename = 'deduction_meta' "
            "AND schemaname = ANY(current_schemas(false))"
        )
        if not _execute(connection, made):
            if self._read_only:
                raise StoreError(f"{self.name} holds no matches")
            with connection.transaction():
                _execute(connection, "SELECT pg_advisory_xact_lock(?)", (_SCHEMA_LOCK,))
                if not _execute(connection, made):
                    for statement in sql.schema(
                        "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"
                    ):
                        _execute(connection, statement)
        self._check_version(_execute(connection, sql.SCHEMA_QUERY))

    def _query(self, statement: str, parameters: Sequence[object] = ()) -> list[Row]:
        return self._run(lambda connection: _execute(connection, statement, parameters))

    def _transaction(self, *statements: Statement) -> list[Row]:
        def run_all(connection: _Connection) -> list[Row]:
            with connection.transaction():
                return [_execute(connection, *statement) for statement in statements][-1]

        return self._run(run_all)

    def _run(self, work: Callable[[_Connection], list[Row]]) -> list[Row]:
        """Use a connection of the pool. If there is none or it is lost, try once more with a new
        one, which also tells the reason if the server cannot be reached."""
        try:
            with suppress(PoolTimeout):
                connection = self._pool.getconn()
                try:
                    return work(connection)
                except psycopg.Error:
                    if not connection.broken:
                        raise
                finally:
                    self._pool.putconn(connection)
            with self._connect() as connection:
                return work(connection)
        except psycopg.Error as error:
            raise self._failure(error) from None

    def _announce(self, id: str, *, deleted: bool) -> Statement:
        return "SELECT pg_notify(?, ?)", (_CHANNEL, id)

    def _follow(self) -> None:
        stopped = self._listeners.stopped
        while not stopped.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                _execute(connection, f"LISTEN {_CHANNEL}")
                self._listeners.tell(None)  # Nobody was listening until now.
                while not stopped.is_set():
                    for notice in connection.notifies(timeout=_LISTEN_SECONDS):
                        self._listeners.tell(notice.payload)
            stopped.wait(_LISTEN_SECONDS)

    def _failure(self, error: psycopg.Error) -> StoreError:
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        if password := self._settings.get("password"):
            cause = cause.replace(password, "***")
        return StoreError(f"cannot use {self.name}: {cause}")


def _execute(
    connection: _Connection, statement: str, parameters: Sequence[object] = ()
) -> list[Row]:
    cursor = connection.execute(statement.replace("?", "%s"), parameters)
    return cursor.fetchall() if cursor.rownumber is not None else []


def _is_port(settings: dict[str, Any]) -> bool:
    return not str(settings.get("port", "")).strip("0123456789,")
