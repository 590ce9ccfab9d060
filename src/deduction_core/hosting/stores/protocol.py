"""What a `Host` needs of a store.

A match is stored as numbered changes. Each adds records to the log, a note beside it, or both, and
the number of the last is the match's revision. A store never looks into either.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol, TypeAlias

import attrs

from deduction_core.data.plain import Plain
from deduction_core.engine.match import AnyMatch
from deduction_core.log.storage import all_plain_records, new_records

Listener: TypeAlias = Callable[[str | None], None]


@attrs.define
class Change:
    """One write: from the match `before` it, which is None for the first, to `match`."""

    revision: int
    before: AnyMatch | None
    match: AnyMatch
    note: Plain | None
    due: int | None
    """When a worker next has something to do, in milliseconds on the host's clock."""

    def records(self) -> list[Plain]:
        """The records that it adds, with their links. The first change begins with the header."""
        if self.before is None:
            return all_plain_records(self.match)
        return [] if self.match is self.before else new_records(self.before, self.match)


@attrs.define
class Stored:
    """What has been written to a match since some revision."""

    revision: int
    log: list[Plain] | AnyMatch
    """The new records. A store that keeps objects may give the whole match instead."""
    notes: list[Plain]


class Store(Protocol):
    """Keeps matches. Each method is atomic and safe across threads, and a write is durable when it
    returns. A failure is a `StoreError`, but damage to one match, which no waiting will mend, is
    `BadLog`. `testing.check_store` checks a store."""

    def create(self, change: Change) -> str:
        """Store a new match from its first change. Returns an id that is never given again."""

    def write(self, id: str, change: Change) -> bool:
        """Add a change if the match is there and has the revision before it, or return False."""

    def read(self, id: str, revision: int, length: int) -> Stored | None:
        """All after this revision, at which the log had `length` records. None if it is gone."""

    def delete(self, id: str) -> bool:
        """Remove a match with its slots. False if there was none."""

    def ids(self, over: bool | None, tags: Mapping[str, str]) -> Iterator[str]:
        """The matches in this state that have all these tags, the newest first."""

    def claim(self, now: int, holder: str, until: int) -> str | None:
        """Lease a match that is due by `now` and has no lease that runs beyond it."""

    def lease(self, id: str, holder: str, until: int) -> None:
        """Move the end of a lease, if it is still this holder's. 0 gives it up."""

    def slot(self, key: str) -> str | None:
        """What a front end has kept under this key."""

    def set_slot(self, key: str, value: str | None, id: str | None, *, replace: bool) -> bool:
        """Keep a value, for as long as the match `id` if one is given; None removes it. False if
        that match is gone, or without `replace` if the key is taken."""

    def watch(self, listener: Listener) -> Callable[[], None]:
        """Call the listener soon after a match is created, written or deleted by anyone: with its
        id, or with None if it may be any. Returns the function that stops this."""

    def close(self) -> None:
        """Release the connections and files."""
