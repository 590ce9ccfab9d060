"""Matches in memory, as objects. A journal can keep the log of any of them in a file as well."""

from itertools import count

from deduction_core.data.claims import PathLike
from deduction_core.engine.match import AnyMatch
from deduction_core.hosting.stores.local import LocalStore
from deduction_core.hosting.stores.protocol import Change
from deduction_core.log.log_file import LogFile


class MemoryStore(LocalStore):
    def __init__(self) -> None:
        super().__init__()
        self._numbers = count(1)
        self._matches: dict[str, AnyMatch] = {}
        self._journals: dict[str, LogFile] = {}

    def create_with_journal(self, change: Change, path: PathLike, *, fsync: bool) -> str:
        """Like `create`. From now on a change is in the file before it counts."""
        journal = LogFile(change.match, path, fsync=fsync)
        return self._create(change, lambda id: self._journals.update({id: journal}))

    def close(self) -> None:
        for id, journal in list(self._journals.items()):
            if entry := self._entries.get(id):
                with entry.lock:
                    journal.close()

    def _new_id(self) -> str:
        return f"m{next(self._numbers)}"

    def _keep(self, id: str, change: Change) -> None:
        if id in self._journals and change.before not in (None, change.match):
            self._journals[id].append(self._matches[id], change.match)
        self._matches[id] = change.match

    def _log(self, id: str, length: int) -> AnyMatch:
        return self._matches[id].fork()

    def _drop(self, id: str) -> None:
        del self._matches[id]
        if id in self._journals:
            self._journals.pop(id).close()
