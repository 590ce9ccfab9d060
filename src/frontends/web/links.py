"""The secret keys of the links. They are in the store's slots, so every server knows them.

    web/host        the host's key
    web/keys/ID     the keys of a match's seats and of its spectators
    web/link/HASH   the match in which to look for a key
    web/deleted     the hashes of the keys of the tables that were deleted last

A match's keys are the truth, and `web/link` is only their index. A key that the index has and its
match lacks has been replaced.
"""

import secrets
from hashlib import sha256
from typing import Self

import attrs

from deduction_core import BadData, UnknownMatch, from_plain, to_plain
from deduction_core.hosting import Host, Summary
from frontends.web.refusals import ReplacedLink, WrongLink

_KEY_BYTES = 16
_REMEMBERED_DELETIONS = 1500


@attrs.frozen
class Viewer:
    """Where a link leads. The seat of a spectator is None."""

    match: str
    seat: int | None


@attrs.frozen
class Keys:
    """A seat that only a bot has played has no key."""

    seats: tuple[str | None, ...]
    spectator: str

    @property
    def by_seat(self) -> dict[int | None, str]:
        people = [(seat, key) for seat, key in enumerate(self.seats) if key]
        return dict([*people, (None, self.spectator)])

    @property
    def edition(self) -> str:
        """It changes whenever a key does, and gives none away."""
        return _hash(repr(self))[:8]

    def moved_on(self, players: int) -> Self:
        """As `Host.rematch` seats them: each player one seat further, and a Judge as before."""
        *others, last = self.seats[:players]
        return attrs.evolve(self, seats=(last, *others, *self.seats[players:]))


class Links:
    """Gives out keys, and finds where they lead. Every call may wait for the store."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def host_key(self) -> str:
        """The key of the host's link, which is made if there is none."""
        kept = self._host.slot("web/host") or self._host.slot("1.0/host.json")
        if kept is None:
            self._host.set_slot("web/host", {"key": _new_key()}, replace=False)
            kept = self._host.slot("web/host")
        key = kept.get("key") if isinstance(kept, dict) else None
        if not isinstance(key, str) or len(key) < _KEY_BYTES:
            raise BadData("the host's key is damaged; get another with --new-link")
        return key

    def replace_host_key(self) -> None:
        self._host.set_slot("web/host", {"key": _new_key()})

    def is_host(self, key: str) -> bool:
        return _hash(key) == _hash(self.host_key())

    def keys(self, id: str) -> Keys | None:
        """None if the match is not one of the web's tables."""
        kept = self._host.slot(f"web/keys/{id}")
        return None if kept is None else from_plain(kept, Keys)

    def give_out(self, table: Summary) -> None:
        """Make the keys of a new table."""
        seats = (None if seat in table.bots else _new_key() for seat in range(table.setup.seats))
        self._keep(table.id, Keys(tuple(seats), _new_key()))

    def take_over(self, id: str) -> None:
        """Keep the links working that release 1.0.0 gave out for a match."""
        if self.keys(id) is None and (old := self._host.slot(f"1.0/{id}.json")):
            seats = [place.get("key") for place in old["places"]]
            keys = {"seats": seats, "spectator": old.get("spectator_key")}
            self._keep(id, from_plain(keys, Keys))

    def replace(self, id: str, keys: Keys, seat: int | None) -> None:
        """Give a seat a new key, and end its old one."""
        if seat is None:
            self._keep(id, attrs.evolve(keys, spectator=_new_key()))
        else:
            seats = (*keys.seats[:seat], _new_key(), *keys.seats[seat + 1 :])
            self._keep(id, attrs.evolve(keys, seats=seats))

    def move_on(self, table: Summary) -> bool:
        """Lead a table's links to its rematch. False if there is none, or it has been deleted.

        Doing it twice is harmless, so whoever finds it undone does it.
        """
        keys = self.keys(table.id)
        if table.rematch is None or keys is None:
            return False
        id, moved = table.rematch, to_plain(keys.moved_on(table.setup.players))
        try:
            self._host.set_slot(f"web/keys/{id}", moved, id=id, replace=False)
            self._index(id, keys)
        except UnknownMatch:
            return False
        return True

    def find(self, key: str) -> Viewer:
        """The latest match of a key's table, and its seat there."""
        id = self._host.slot(f"web/link/{_hash(key)}")
        if id is None:
            if _hash(key) in (self._host.slot("web/deleted") or ()):
                raise UnknownMatch("the host has deleted this table")
            raise WrongLink("this link leads to no table")
        table = self._host.summary(id)
        while table.rematch is not None and self.move_on(table):
            table = self._host.summary(table.rematch)
        viewer = self.find_in(table.id, key)
        if viewer is None:
            self._host.summary(table.id)  # It raises if the table was deleted just now.
            raise ReplacedLink("the host has replaced this link")
        return viewer

    def find_in(self, id: str, key: str) -> Viewer | None:
        """A key's seat in this very match."""
        keys = self.keys(id)
        for seat, known in keys.by_seat.items() if keys else ():
            if secrets.compare_digest(known.encode(), key.encode()):
                return Viewer(id, seat)
        return None

    def note_deletion(self, id: str, keys: Keys) -> None:
        """Remember the keys that end with this match, so that their holders can be told."""
        hashes = map(_hash, keys.by_seat.values())
        ending = [each for each in hashes if self._host.slot(f"web/link/{each}") == id]
        before = self._host.slot("web/deleted") or []
        self._host.set_slot("web/deleted", [*before, *ending][-_REMEMBERED_DELETIONS:])

    def _keep(self, id: str, keys: Keys) -> None:
        # The index comes first, so that a crash leaves no table whose links lead nowhere.
        self._index(id, keys)
        self._host.set_slot(f"web/keys/{id}", to_plain(keys), id=id)

    def _index(self, id: str, keys: Keys) -> None:
        for each in map(_hash, keys.by_seat.values()):
            if self._host.slot(f"web/link/{each}") != id:
                self._host.set_slot(f"web/link/{each}", id, id=id)


def _new_key() -> str:
    # Letters and digits only, since messengers cut a link at a trailing "-" or "_".
    return secrets.token_hex(_KEY_BYTES)


def _hash(key: str) -> str:
    """Keys are looked up by their hashes, so that the time taken tells nothing about them."""
    return sha256(key.encode()).hexdigest()[:32]
