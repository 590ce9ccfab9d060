"""Who has their page open."""

import time

from deduction_core.hosting import Host
from frontends.web.links import Viewer

# An open page asks again after 25 seconds at the latest.
_PRESENT_SECONDS = 40
_SHARE_SECONDS = 10


class Presence:
    """If the store is `shared` it is kept there, since a page may be at another server."""

    def __init__(self, host: Host, *, shared: bool) -> None:
        self._host, self._shared = host, shared
        self._seen: dict[str, dict[int | None, float]] = {}

    def note(self, viewer: Viewer) -> None:
        now, seen = time.time(), self._seen.setdefault(viewer.match, {})
        if now - seen.get(viewer.seat, 0) > _SHARE_SECONDS:
            seen[viewer.seat] = now
            if self._shared:
                self._host.set_slot(_slot(viewer), now, id=viewer.match)

    def is_present(self, viewer: Viewer) -> bool:
        seen = self._seen.get(viewer.match, {}).get(viewer.seat)
        if self._shared:
            seen = self._host.slot(_slot(viewer))
        return seen is not None and time.time() - seen < _PRESENT_SECONDS

    def forget(self, viewer: Viewer) -> None:
        self._seen.get(viewer.match, {}).pop(viewer.seat, None)
        self._host.set_slot(_slot(viewer), None)

    def forget_table(self, id: str) -> None:
        self._seen.pop(id, None)


def _slot(viewer: Viewer) -> str:
    return f"web/seen/{viewer.match}/{viewer.seat}"
