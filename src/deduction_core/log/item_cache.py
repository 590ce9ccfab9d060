"""Remembers actions and events that have been read and checked, since most of them recur."""

from collections.abc import Callable
from typing import Any, TypeAlias

import msgpack

KnownItems: TypeAlias = dict[tuple[str, bytes], Any]
"""By "action" or "event" and its packed data, the typed item. Logs of one `Setup` share it."""

MOST_ITEMS = 4096
_MOST_BY_ID = 2048
_LARGEST_ITEM_BYTES = 128


class ItemCache:
    """Serves one reading of one log."""

    def __init__(self, known: KnownItems) -> None:
        self._known = known
        # Unlike equality, the packed form tells 1 from True and a list from a tuple.
        self._pack = msgpack.Packer(strict_types=True).pack

    def once_each(self, read: Callable[[Any], Any], what: str) -> Callable[[Any], Any]:
        """`read`, but without the work for data that it has had before."""
        # A `.dlog` repeats the very same dict. It is kept, or its id could be given to another.
        by_id: dict[int, tuple[object, Any]] = {}

        def read_once(data: object) -> Any:
            if found := by_id.get(id(data)):
                return found[1]
            item = self._by_value(read, what, data)
            if len(by_id) < _MOST_BY_ID:
                by_id[id(data)] = data, item
            return item

        return read_once

    def _by_value(self, read: Callable[[Any], Any], what: str, data: object) -> Any:
        try:
            packed = self._pack(data)
        except (TypeError, ValueError, OverflowError):
            return read(data)
        if (item := self._known.get((what, packed))) is None:
            item = read(data)
            if len(self._known) >= MOST_ITEMS:
                self._known.clear()
            if len(packed) <= _LARGEST_ITEM_BYTES:
                self._known[what, packed] = item
        return item
