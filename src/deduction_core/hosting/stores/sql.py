"""What the SQLite and PostgreSQL stores share: the tables, the rows, and most statements.

Each change is one row, and a write is the insert of the next row of its match. The unique index on
match and revision is what lets only one of two racing writes through. All values are parameters.
Whatever people wrote is stored as JSON in ASCII, since PostgreSQL's text cannot hold a zero.
"""

import json
import secrets
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from deduction_core.data.errors import BadLog, StoreError
from deduction_core.hosting.stores.listeners import Listeners
from deduction_core.hosting.stores.protocol import Change, Listener, Store, Stored

SCHEMA_VERSION = 1
BUSY_SECONDS = 5
_PAGE = 500

_SCHEMA = """
CREATE TABLE deduction_meta (name TEXT PRIMARY KEY, value BIGINT NOT NULL);
CREATE TABLE deduction_matches (
    number {serial},
    id TEXT NOT NULL UNIQUE,
    finished BOOLEAN NOT NULL,
    due BIGINT,
    holder TEXT NOT NULL DEFAULT '',
    leased_until BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX deduction_matches_due ON deduction_matches (due) WHERE due IS NOT NULL;
CREATE INDEX deduction_matches_state ON deduction_matches (finished, number);
CREATE TABLE deduction_changes (
    match_id TEXT NOT NULL REFERENCES deduction_matches (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    writer TEXT NOT NULL,
    content TEXT NOT NULL,
    UNIQUE (match_id, revision)
);
CREATE TABLE deduction_tags (
    number BIGINT NOT NULL REFERENCES deduction_matches (number) ON DELETE CASCADE,
    tag TEXT NOT NULL,
    PRIMARY KEY (tag, number)
);
CREATE INDEX deduction_tags_match ON deduction_tags (number);
CREATE TABLE deduction_slots (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    match_id TEXT REFERENCES deduction_matches (id) ON DELETE CASCADE
);
CREATE INDEX deduction_slots_match ON deduction_slots (match_id);
INSERT INTO deduction_meta VALUES ('schema', {version}), ('deletions', 0)
"""

SCHEMA_QUERY = "SELECT value FROM deduction_meta WHERE name = 'schema'"

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[object]]
"""SQL with a question mark for each parameter, and the parameters."""

_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def schema(serial: str) -> list[str]:
    """The statements that make the tables. `serial` is the type of a key that counts up."""
    return _SCHEMA.format(serial=serial, version=SCHEMA_VERSION).split(";")


def change_row(id: str, change: Change, writer: str = "") -> tuple[str, int, str, str]:
    """By a random `writer`, a write whose reply was lost knows its own row again."""
    content = _dumps({"records": change.records(), "note": change.note})
    return id, change.revision, writer, content


class SqlStore(Store):
    name: str
    """How a message calls the database. It never has a password."""
    skip_locked = ""

    def __init__(self) -> None:
        self._listeners = Listeners(self._follow)

    @abstractmethod
    def _query(self, statement: str, parameters: Sequence[object] = ()) -> list[Row]:
        """Run a statement that writes nothing."""

    @abstractmethod
    def _transaction(self, *statements: Statement) -> list[Row]:
        """Run all statements or none, and return the rows of the last. It may be run again after
        a lost connection, so doing it twice must do no harm."""

    @abstractmethod
    def _follow(self) -> None:
        """Tell the listeners of others' changes, until they are stopped."""

    @abstractmethod
    def _announce(self, id: str, *, deleted: bool) -> Statement:
        """What lets other processes know that a match was made or deleted."""

    def create(self, change: Change) -> str:
        id = secrets.token_hex(8)
        match = "INSERT INTO deduction_matches (id, finished, due) VALUES (?, ?, ?)"
        tag = "INSERT INTO deduction_tags SELECT number, ? FROM deduction_matches WHERE id = ?"
        row, once = "INSERT INTO deduction_changes VALUES (?, ?, ?, ?)", " ON CONFLICT DO NOTHING"
        self._transaction(
            (match + once, (id, change.match.over, change.due)),
            (row + once, change_row(id, change)),
            *((tag + once, (_dumps(pair), id)) for pair in change.match.tags.items()),
            self._announce(id, deleted=False),
        )
        self._listeners.tell(id)
        return id

    def read(self, id: str, revision: int, length: int) -> Stored | None:
        # The row that the caller has already shows that the match is still there.
        rows = self._query(
            "SELECT revision, CASE WHEN revision > ? THEN content END FROM deduction_changes "
            "WHERE match_id = ? AND revision >= ? ORDER BY revision",
            (revision, id, revision),
        )
        if not rows:
            return None
        records, notes = [], []
        for number, content in rows:
            if content is not None or number != revision:
                revision += 1
                try:
                    if number != revision:
                        raise ValueError("it is missing")
                    change = json.loads(content)
                    records += change["records"]
                    notes += [] if change["note"] is None else [change["note"]]
                except (ValueError, LookupError, TypeError, RecursionError) as error:
                    where = f"change {revision} of match {id} in {self.name}"
                    raise BadLog(f"{where} is damaged: {error}") from None
        return Stored(revision, records, notes)

    def delete(self, id: str) -> bool:
        deletion = "DELETE FROM deduction_matches WHERE id = ? RETURNING id", (id,)
        found = bool(self._transaction(self._announce(id, deleted=True), deletion))
        self._listeners.tell(id)
        return found

    def ids(self, over: bool | None, tags: Mapping[str, str]) -> Iterator[str]:
        pairs = [_dumps(pair) for pair in tags.items()]
        joins = "".join(
            f" JOIN deduction_tags t{n} ON t{n}.number = m.number AND t{n}.tag = ?"
            for n in range(len(pairs))
        )
        state, wanted = ("", ()) if over is None else (" AND finished = ?", (over,))
        # Going by a tag's own index keeps a rare tag quick among many matches.
        order = "t0.number" if pairs else "m.number"
        sql = (
            f"SELECT m.number, id FROM deduction_matches m{joins} "
            f"WHERE {order} < ?{state} ORDER BY {order} DESC LIMIT {_PAGE}"
        )
        before = 2**63 - 1
        while rows := self._query(sql, (*pairs, before, *wanted)):
            yield from (id for _, id in rows)
            before = rows[-1][0]

    def claim(self, now: int, holder: str, until: int) -> str | None:
        due = (
            "SELECT number FROM deduction_matches WHERE due <= ? AND leased_until <= ? "
            "ORDER BY due LIMIT 1"
        )
        if not self._query(due, (now, now)):  # An idle worker takes no lock.
            return None
        lease = (
            "UPDATE deduction_matches SET holder = ?, leased_until = ? "
            f"WHERE number = ({due}{self.skip_locked}) RETURNING id"
        )
        rows = self._transaction((lease, (holder, until, now, now)))
        return str(rows[0][0]) if rows else None

    def lease(self, id: str, holder: str, until: int) -> None:
        sql = (
            "UPDATE deduction_matches SET holder = ?, leased_until = ? WHERE id = ? AND holder = ?"
        )
        self._transaction((sql, (holder if until else "", until, id, holder)))

    def slot(self, key: str) -> str | None:
        rows = self._query("SELECT value FROM deduction_slots WHERE name = ?", (_dumps(key),))
        return str(rows[0][0]) if rows else None

    def set_slot(self, key: str, value: str | None, id: str | None, *, replace: bool) -> bool:
        if value is None:
            self._transaction(("DELETE FROM deduction_slots WHERE name = ?", (_dumps(key),)))
            return True
        source = "SELECT ?, ?, NULL WHERE TRUE"
        if id is not None:
            source = "SELECT ?, ?, id FROM deduction_matches WHERE id = ?"
        taken = (
            "UPDATE SET value = excluded.value, match_id = excluded.match_id"
            if replace
            else "NOTHING"
        )
        sql = f"INSERT INTO deduction_slots {source} ON CONFLICT (name) DO {taken} RETURNING 1"
        return bool(self._transaction((sql, (_dumps(key), value, *([] if id is None else [id])))))

    def watch(self, listener: Listener) -> Callable[[], None]:
        return self._listeners.add(listener)

    def _check_version(self, rows: list[Row]) -> None:
        """`rows` answer `SCHEMA_QUERY`."""
        version = rows[0][0] if rows else None
        if version != SCHEMA_VERSION:
            raise StoreError(
                f"{self.name} has schema version {version!r}, and this library knows "
                f"{SCHEMA_VERSION}: upgrade deduction-core"
            )
