"""The store that keeps a folder: its lock, its index at the start, and its slots."""

import json
import secrets
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import FileIO
from pathlib import Path

from deduction_core.data.claims import claim
from deduction_core.data.errors import DeductionError, FileError, StoreError
from deduction_core.data.files import read_data, replace_file
from deduction_core.data.plain import Plain
from deduction_core.hosting.stores.folder.match_files import MatchFiles, logger
from deduction_core.hosting.stores.local import LocalStore
from deduction_core.hosting.stores.protocol import Change

FOLDER_VERSION = 1
OLD_SLOT = "1.0/{}"
"""The slots under which a folder of release 1.0.0 gives its files `host.json` and `ID.json`."""

_MOST_OPEN = 100


class FolderStore(LocalStore):
    """With `read_only` it takes no lock, and lists the folder as it is now."""

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        super().__init__()
        self._folder, self._tables, self._read_only = folder, folder / "tables", read_only
        self._files: dict[str, MatchFiles] = {}
        self._written_last: OrderedDict[str, MatchFiles] = OrderedDict()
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
        self._read_only = True
        with self._creating, self._slots_lock:
            for files in list(self._files.values()):
                files.close()
            if self._owner is not None:
                self._owner.close()

    def _new_id(self) -> str:
        return secrets.token_hex(6)

    def _keep(self, id: str, change: Change) -> None:
        files = self._files.get(id) or MatchFiles(self._tables, id)
        # Only the matches written last keep their log open, since descriptors are limited.
        with self._lock:
            self._written_last[id] = files
            self._written_last.move_to_end(id)
            full = len(self._written_last) > _MOST_OPEN
            oldest = self._written_last.popitem(last=False)[1] if full else None
        if oldest is not None:
            oldest.close()
        with files.lock, self._errors(writing=True):
            if id in self._files:
                files.append(change)
            else:
                files.create(change, self._next_number)
                self._files[id], self._next_number = files, self._next_number + 1

    def _log(self, id: str, length: int) -> list[Plain]:
        with self._errors():
            return self._files[id].records()[length:]

    def _drop(self, id: str) -> None:
        with self._errors(writing=True):
            self._files[id].remove()
        del self._files[id]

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
        ids = []
        for path in self._tables.glob("*.dlog"):
            if path.stat().st_size:
                ids.append(path.stem)
            else:
                logger.warning("%s is empty, so its match is left out", path)
        self._files = files = {id: MatchFiles(self._tables, id) for id in ids}
        entries = {id: files[id].read_entry(repair=not self._read_only) for id in ids}
        for id in sorted(ids, key=lambda id: (files[id].order, id)):
            self._entries[id] = entries[id]
            self._enqueue(id, entries[id])
            is_ours, number = files[id].order
            self._next_number = number + 1 if is_ours else 1
        self._read_slots()

    def _read_slots(self) -> None:
        old: list[tuple[Path, str | None]] = [(self._folder / "host.json", None)]
        old += [(each.old_seating, id) for id, each in self._files.items() if not each.damage]
        for path, id in old:
            if path.exists() and path.stat().st_size:
                with _left_out_if_damaged(path):
                    self._index_slot(OLD_SLOT.format(path.name), json.dumps(read_data(path)), id)
        for path in (self._folder / "slots").glob("*.json"):
            with _left_out_if_damaged(path):
                slot = read_data(path) if path.stat().st_size else None
                if slot and (slot["match"] is None or slot["match"] in self._entries):
                    self._index_slot(slot["key"], slot["value"], slot["match"])


@contextmanager
def _left_out_if_damaged(path: Path) -> Iterator[None]:
    try:
        yield
    except (DeductionError, LookupError, TypeError) as error:
        logger.warning("the damaged slot %s is left out: %s", path, error)
