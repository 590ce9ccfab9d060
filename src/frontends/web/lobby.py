"""All tables, and the folder that keeps them:

    host.json        the host's key
    tables/ID.json   who sits where, with their keys
    tables/ID.dlog   the journal of the match

Each of these holds secrets, so only their owner may read them.
"""

import json
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import attrs

from deduction_core import (
    AnyMatch,
    BadData,
    BadOptions,
    DeductionError,
    FileError,
    LimitExceeded,
    from_plain,
    load,
    read_data,
    replace_file,
    to_plain,
)
from deduction_core.bots import bot_names
from frontends.console import complain
from frontends.web.live_table import LiveTable, Occupant, Seating
from frontends.web.workers import Workers

T = TypeVar("T")

MOST_TABLES = 100
_KEY_BYTES = 16


class TooManyTables(LimitExceeded):
    """The host has to delete a table before opening another."""


@attrs.frozen
class _HostFile:
    key: str = attrs.field(validator=attrs.validators.min_len(_KEY_BYTES))


class Lobby:
    """Opens, finds and deletes tables. All but the constructor belongs on the event loop."""

    def __init__(self, folder: Path, pace: float) -> None:
        self.tables: dict[str, LiveTable] = {}
        self.workers = Workers()
        self._folder, self._pace = folder / "tables", pace
        self._seats: dict[bytes, tuple[LiveTable, int | None]] = {}
        host_file = folder / "host.json"
        with _writing(folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            self._folder.mkdir(0o700, exist_ok=True)
            if not host_file.exists() or not host_file.stat().st_size:
                _write_secret(host_file, _HostFile(_new_key()))
        self.host_key = _read(host_file, _HostFile).key

    def is_host(self, key: str) -> bool:
        """Whether this is the key of the host's link."""
        return _fingerprint(key) == _fingerprint(self.host_key)

    def find(self, key: str) -> tuple[LiveTable, int | None] | None:
        """The table and the seat that a key is for. The seat of a spectator is None."""
        return self._seats.get(_fingerprint(key))

    def resume(self) -> None:
        """Take up the tables in the folder. One that cannot be read is reported and left alone."""
        for path in sorted(self._folder.glob("*.json")):
            log = path.with_suffix(".dlog")
            try:
                match, seating = load(log), _read(path, Seating)
                if len(seating.places) != match.setup.seats:
                    raise BadData(f"{path}: the log has {match.setup.seats} seats")
                self._add(LiveTable(match, seating, log, self.workers, self._pace))
            except DeductionError as error:
                complain(f"warning: a table is left out: {error}")

    def open(self, match: AnyMatch, bots: Sequence[str | None]) -> LiveTable:
        """Seat a match: for each seat the name of an installed bot, or None for a person."""
        if len(self.tables) >= MOST_TABLES:
            raise TooManyTables(f"there can be {MOST_TABLES} tables; delete one first")
        _check_bots(match, bots)
        places = tuple(
            Occupant(key=_new_key()) if bot is None else Occupant(bot=bot) for bot in bots
        )
        seating = Seating(time.time_ns() // 1_000_000, places, _new_key())
        log = self._folder / f"{secrets.token_hex(6)}.dlog"
        with _writing(log):
            log.touch(0o600, exist_ok=False)
        table = self._add(LiveTable(match, seating, log, self.workers, self._pace))
        try:
            # Last, since this file is what makes a table exist after a restart.
            _write_secret(log.with_suffix(".json"), seating)
        except FileError:
            self.delete(table)
            raise
        return table

    def delete(self, table: LiveTable) -> None:
        """End a table for good: its links stop working, and its files go."""
        with _writing(self._folder):
            (self._folder / f"{table.id}.json").unlink(missing_ok=True)
            table.close()
            del self.tables[table.id]
            for key in table.seating.keys.values():
                del self._seats[_fingerprint(key)]
            (self._folder / f"{table.id}.dlog").unlink(missing_ok=True)

    def close(self) -> None:
        """Stop all tables. They go on at the next start."""
        for table in self.tables.values():
            table.close()
        self.workers.stop()

    def _add(self, table: LiveTable) -> LiveTable:
        self.tables[table.id] = table
        for seat, key in table.seating.keys.items():
            self._seats[_fingerprint(key)] = table, seat
        return table


def _check_bots(match: AnyMatch, bots: Sequence[str | None]) -> None:
    if len(bots) != match.setup.seats:
        raise BadOptions(f"this table has {match.setup.seats} seats, not {len(bots)}")
    # Only installed names: the library would also take a command to run.
    installed = bot_names(match.setup.rules.id)
    if any(bot is not None and bot not in installed for bot in bots):
        raise BadOptions(f"a seat takes a person or one of these bots: {', '.join(installed)}")


def _new_key() -> str:
    # Letters and digits only, since messengers cut a link at a trailing "-" or "_".
    return secrets.token_hex(_KEY_BYTES)


def _fingerprint(key: str) -> bytes:
    """Keys are compared by their hashes, so that the time taken tells nothing about them."""
    return sha256(key.encode()).digest()


def _read(path: Path, cls: type[T]) -> T:
    data = read_data(path)
    try:
        return from_plain(data, cls)
    except BadData as error:
        raise BadData(f"{path}: {error}") from None


def _write_secret(path: Path, content: object) -> None:
    with _writing(path):
        path.touch(0o600)
    replace_file(path, json.dumps(to_plain(content), indent=2).encode())


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error
