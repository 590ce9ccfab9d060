"""Matches as journals in a folder, which one process owns at a time.

    tables/ID.dlog     the log; the match exists as long as this file does
    tables/ID.notes    the notes beside it, one JSON object a line
    slots/HASH.json    what front ends keep
    lock               held by the process that owns the folder

A note is written before its records, and says how long the log is with them. One whose records
never arrived is dropped, so a change is whole or not at all. The state folders of release 1.0.0
have `tables/ID.json` and `host.json` as well. These are read, and never changed.
"""

import json
import logging
import os
import secrets
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from io import FileIO
from pathlib import Path

from deduction_core.data.claims import claim, write_all
from deduction_core.data.errors import MISFITS, DeductionError, FileError, StoreError
from deduction_core.data.files import read_bytes, read_data, replace_file
from deduction_core.data.plain import Plain
from deduction_core.engine.match import position_of
from deduction_core.hosting.stores.local import Entry, LocalStore
from deduction_core.hosting.stores.protocol import Change
from deduction_core.log.entries import MAX_LOG_BYTES
from deduction_core.log.log_file import LogFile
from deduction_core.log.reading import plain_records
from deduction_core.log.storage import entries_of, loads

FOLDER_VERSION = 1
OLD_SLOT = "1.0/{}"
"""The slots under which a folder of release 1.0.0 gives its files `host.json` and `ID.json`."""

_MOST_OPEN = 100
_logger = logging.getLogger("deduction_core.hosting")


class FolderStore(LocalStore):
    """With `read_only` it takes no lock, and lists the folder as it is now."""

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        super().__init__()
        self._folder, self._tables, self._read_only = folder, folder / "tables", read_only
        self._open: OrderedDict[str, LogFile] = OrderedDict()
        self._notes_size: dict[str, int] = {}
        self._damage: dict[str, str] = {}
        self._order: dict[str, tuple[int, int]] = {}
        """Matches of release 1.0.0 come first, by their time, and then ours, by their number."""
        self._next_number = 1
        self._owner: FileIO | None = None
        try:
            with self._errors():
                self._take_over()
                self._scan()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._read_only = True
            while self._open:
                self._open.popitem()[1].close()
            if self._owner is not None:
                self._owner.close()

    def _new_id(self) -> str:
        self._next_number += 1
        return secrets.token_hex(6)

    def _keep(self, id: str, change: Change) -> None:
        match, size = change.match, self._notes_size.get(id, 0)
        with self._errors(writing=True):
            line: Plain = {"length": position_of(match)[1].length, "note": change.note}
            try:
                if change.before is None:
                    self._add_line(id, line | {"tags": match.tags, "number": self._next_number})
                    (self._tables / f"{id}.dlog").touch(0o600, exist_ok=False)
                    self._journal(id, change)
                else:
                    if change.note is not None:
                        self._add_line(id, line)
                    if match is not change.before:
                        self._journal(id, change).append(change.before, match)
            except BaseException:
                self._notes_size[id] = size
                with suppress(OSError):
                    if change.before is None:
                        self._remove_files(id)
                    else:
                        os.truncate(self._tables / f"{id}.notes", size)
                raise
        if match.over and not (id in self._entries and self._entries[id].over):
            self._close_journal(id)
            with suppress(OSError):  # It only spares the next start from reading the log.
                self._add_line(id, line | {"note": None, "over": True})

    def _log(self, id: str, length: int) -> list[Plain]:
        if id in self._damage:
            raise StoreError(self._damage[id])
        return self._records(id)[length:]

    def _drop(self, id: str) -> None:
        with self._errors(writing=True):
            self._remove_files(id)

    def _keep_slot(self, key: str, value: str | None, id: str | None) -> None:
        path = self._folder / "slots" / f"{sha256(key.encode()).hexdigest()}.json"
        with self._errors(writing=True):
            if value is None:
                path.unlink(missing_ok=True)
            else:
                path.parent.mkdir(0o700, exist_ok=True)
                path.touch(0o600)
                replace_file(path, json.dumps({"key": key, "value": value, "match": id}).encode())

    @contextmanager
    def _errors(self, *, writing: bool = False) -> Iterator[None]:
        if writing and self._read_only:
            raise StoreError(f"the folder {self._folder} is closed, or open only for reading")
        try:
            yield
        except FileError as error:
            raise StoreError(str(error)) from error
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StoreError(f"cannot use the folder {self._folder}: {cause}") from error

    def _take_over(self) -> None:
        lock = self._folder / "lock"
        if not self._read_only:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            lock.touch(0o600)
            try:
                self._owner = claim(lock)
            except FileError:
                raise StoreError(
                    f"another host is using the folder {self._folder}, and a folder serves only "
                    "one; stop that one, or let both share a database"
                ) from None
        elif not self._tables.is_dir():
            raise StoreError(f"{self._folder} is no folder of matches: it has no folder 'tables'")
        marker = self._folder / "version"
        version = marker.read_text("ascii").strip() if marker.exists() else None
        if version not in (None, str(FOLDER_VERSION)):
            raise StoreError(
                f"the folder {self._folder} has schema version {version[:20]!r}, and this library "
                f"knows {FOLDER_VERSION}: upgrade deduction-core"
            )
        if version is None and not self._read_only:
            self._tables.mkdir(0o700, exist_ok=True)
            replace_file(marker, f"{FOLDER_VERSION}\n".encode())
            marker.chmod(0o600)

    def _scan(self) -> None:
        found = []
        for path in self._tables.glob("*.dlog"):
            if path.stat().st_size:
                entry, id = Entry({}, revision=1), path.stem
                try:
                    self._read_entry(id, entry)
                except (DeductionError, OSError, *MISFITS) as error:
                    self._damage[id] = (
                        f"the files of match {id} in {self._tables} are damaged: {error}"
                    )
                found.append((self._order.get(id, (0, 0)), id, entry))
        for (kind, number), id, entry in sorted(found, key=lambda item: item[:2]):
            self._next_number = number + 1 if kind else 1
            self._entries[id] = entry
            self._enqueue(id, entry)
        self._read_slots()

    def _read_entry(self, id: str, entry: Entry) -> None:
        old, path = self._tables / f"{id}.json", self._tables / f"{id}.notes"
        if old.exists():
            seating = read_data(old)
            settings = {
                "bots": [place.get("bot") for place in seating["places"]],
                "whispers": False,
            }
            self._order[id] = 0, int(seating["opened"])
            entry.notes.append((1, {"created": seating["opened"], "settings": settings}))
        # What follows the last line end was cut short, and so never acknowledged.
        texts = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
        lines = [json.loads(text) for text in texts]
        entry.over = any(line.get("over") for line in lines)
        if not entry.over:
            records = self._records(id)
            lines = [line for line in lines if line["length"] <= len(records)]
            entry.tags = records[0].get("tags", {})
            with suppress(DeductionError):  # Only a host may have the game's rules.
                entry.over = loads(records).over
            # A worker finds out what is really due.
            entry.due = None if entry.over else 0
        self._notes_size[id] = sum(len(text) + 1 for text in texts[: len(lines)])
        if lines and "tags" in lines[0]:
            entry.tags, self._order[id] = dict(lines[0]["tags"]), (1, int(lines[0]["number"]))
        entry.notes += [(1, line["note"]) for line in lines if line["note"] is not None]
        if path.exists() and not self._read_only:
            os.truncate(path, self._notes_size[id])

    def _read_slots(self) -> None:
        old: list[tuple[Path, str | None]] = [(self._folder / "host.json", None)]
        old += [(self._tables / f"{id}.json", id) for id in self._entries if id not in self._damage]
        for path, id in old:
            if path.exists() and path.stat().st_size:
                self._index_slot(OLD_SLOT.format(path.name), json.dumps(read_data(path)), id)
        for path in (self._folder / "slots").glob("*.json"):
            try:
                slot = read_data(path) if path.stat().st_size else None
                if slot and (slot["match"] is None or slot["match"] in self._entries):
                    self._index_slot(slot["key"], slot["value"], slot["match"])
            except (DeductionError, LookupError, TypeError) as error:
                _logger.warning("the damaged slot %s is left out: %s", path, error)

    def _records(self, id: str) -> list[Plain]:
        return plain_records(entries_of(read_bytes(self._tables / f"{id}.dlog", MAX_LOG_BYTES)))

    def _journal(self, id: str, change: Change) -> LogFile:
        if id not in self._open:
            if len(self._open) >= _MOST_OPEN:
                self._close_journal(next(iter(self._open)))
            so_far = change.match if change.before is None else change.before
            self._open[id] = LogFile(so_far, self._tables / f"{id}.dlog", fsync=True)
        self._open.move_to_end(id)
        return self._open[id]

    def _close_journal(self, id: str) -> None:
        if id in self._open:
            self._open.pop(id).close()

    def _add_line(self, id: str, line: Plain) -> None:
        path, data = self._tables / f"{id}.notes", json.dumps(line).encode() + b"\n"
        size = self._notes_size.get(id, 0)
        path.touch(0o600)
        with FileIO(path, "a") as file:
            file.truncate(size)  # A write that failed may have left a part of its line.
            write_all(file, data)
            os.fsync(file.fileno())
        self._notes_size[id] = size + len(data)

    def _remove_files(self, id: str) -> None:
        self._close_journal(id)
        for ending in ("dlog", "notes", "json"):
            (self._tables / f"{id}.{ending}").unlink(missing_ok=True)
        self._notes_size.pop(id, None)
