"""What the stores of a single process share: an index in memory.

The index has one lock, which is never held while a disk is waited for. Each match and the slots
have their own for that, so that one table's write holds up no other. Those are taken first.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from heapq import heapify, heappop, heappush
from threading import Lock

import attrs

from deduction_core.data.plain import Plain
from deduction_core.engine.match import AnyMatch
from deduction_core.hosting.stores.listeners import Listeners
from deduction_core.hosting.stores.protocol import Change, Listener, Store, Stored

_DELETED = -1
"""The revision of a match that is gone, for whoever was waiting for its lock."""


@attrs.define
class Entry:
    tags: Mapping[str, str]
    revision: int = 0
    over: bool = False
    due: int | None = None
    notes: list[tuple[int, Plain]] = attrs.Factory(list)
    """Each with the revision that brought it."""
    holder: str = ""
    leased_until: int = 0
    slots: tuple[str, ...] = ()
    lock: AbstractContextManager[object] = attrs.Factory(Lock)

    @property
    def free_at(self) -> int | None:
        """When a worker may claim the match."""
        return None if self.due is None else max(self.due, self.leased_until)


class LocalStore(Store):
    """A subclass says where the logs are kept. For one match it gets one call at a time."""

    def __init__(self) -> None:
        self._lock, self._creating, self._slots_lock = Lock(), Lock(), Lock()
        self._entries: dict[str, Entry] = {}
        self._slots: dict[str, tuple[str, str | None]] = {}
        # Pairs of `free_at` and id. One that is out of date is dropped when it comes up.
        self._queue: list[tuple[int, str]] = []
        self._listeners = Listeners()

    @abstractmethod
    def _new_id(self) -> str: ...

    @abstractmethod
    def _keep(self, id: str, change: Change) -> None:
        """Store a change, or raise and leave no trace of it."""

    @abstractmethod
    def _log(self, id: str, length: int) -> list[Plain] | AnyMatch: ...

    @abstractmethod
    def _drop(self, id: str) -> None: ...

    def _keep_slot(self, key: str, value: str | None, id: str | None) -> None:
        """Store a slot anywhere else than in memory."""

    def create(self, change: Change) -> str:
        return self._create(change, lambda id: None)

    def write(self, id: str, change: Change) -> bool:
        entry = self._entries.get(id)
        if entry is None:
            return False
        with entry.lock:
            if entry.revision != change.revision - 1:
                return False
            self._keep(id, change)
            self._index(id, entry, change)
        self._listeners.tell(id)
        return True

    def read(self, id: str, revision: int, length: int) -> Stored | None:
        entry = self._entries.get(id)
        if entry is None:
            return None
        if 0 < revision == entry.revision:
            return Stored(revision, [], [])
        with entry.lock:
            if entry.revision == _DELETED:
                return None
            notes = [note for at, note in entry.notes if at > revision]
            return Stored(entry.revision, self._log(id, length), notes)

    def delete(self, id: str) -> bool:
        entry = self._entries.get(id)
        if entry is None:
            return False
        with entry.lock, self._slots_lock:
            if entry.revision == _DELETED:
                return False
            self._drop(id)
            with self._lock:
                entry.revision = _DELETED
                del self._entries[id]
            for key in entry.slots:
                if self._slots.get(key, ("", None))[1] == id:
                    del self._slots[key]
                    self._keep_slot(key, None, None)
        self._listeners.tell(id)
        return True

    def ids(self, over: bool | None, tags: Mapping[str, str]) -> Iterator[str]:
        with self._lock:
            entries = list(self._entries.items())
        for id, entry in reversed(entries):
            if over in (None, entry.over) and tags.items() <= entry.tags.items():
                yield id

    def claim(self, now: int, holder: str, until: int) -> str | None:
        with self._lock:
            while self._queue and self._queue[0][0] <= now:
                free_at, id = heappop(self._queue)
                entry = self._entries.get(id)
                if entry is not None and entry.free_at == free_at:
                    entry.holder, entry.leased_until = holder, until
                    self._enqueue(id, entry)
                    return id
        return None

    def lease(self, id: str, holder: str, until: int) -> None:
        with self._lock:
            entry = self._entries.get(id)
            if entry is not None and entry.holder == holder:
                entry.holder, entry.leased_until = holder if until else "", until
                self._enqueue(id, entry)

    def slot(self, key: str) -> str | None:
        return self._slots.get(key, (None,))[0]

    def set_slot(self, key: str, value: str | None, id: str | None, *, replace: bool) -> bool:
        with self._slots_lock:
            if (id is not None and id not in self._entries) or (key in self._slots and not replace):
                return False
            self._keep_slot(key, value, id)
            self._index_slot(key, value, id)
            return True

    def watch(self, listener: Listener) -> Callable[[], None]:
        return self._listeners.add(listener)

    def _index_slot(self, key: str, value: str | None, id: str | None) -> None:
        if value is None:
            self._slots.pop(key, None)
        else:
            self._slots[key] = value, id
            if id is not None and key not in self._entries[id].slots:
                self._entries[id].slots += (key,)

    def _create(self, change: Change, prepare: Callable[[str], None]) -> str:
        entry = Entry(change.match.tags)
        with self._creating, entry.lock:
            id = self._new_id()
            self._keep(id, change)
            prepare(id)
            with self._lock:
                self._entries[id] = entry
            self._index(id, entry, change)
        self._listeners.tell(id)
        return id

    def _index(self, id: str, entry: Entry, change: Change) -> None:
        if change.note is not None:
            entry.notes.append((change.revision, change.note))
        entry.revision, entry.over = change.revision, change.match.over
        if entry.due != change.due:
            with self._lock:
                entry.due = change.due
                self._enqueue(id, entry)

    def _enqueue(self, id: str, entry: Entry) -> None:
        if len(self._queue) > 2 * len(self._entries) + 100:
            times = ((each.free_at, key) for key, each in self._entries.items())
            self._queue = [(at, key) for at, key in times if at is not None]
            heapify(self._queue)
        if entry.free_at is not None:
            heappush(self._queue, (entry.free_at, id))
