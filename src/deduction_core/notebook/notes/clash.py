"""Finds a smallest set of entries that cannot all be true.

Take a set of entries that fit together, and add others for as long as they fit. Every clash has
one of the entries that are left over. So the search tries sets in order of size, but only those
that have an entry from each such remainder found so far. The first that does not fit is smallest.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from functools import cache

from deduction_core.data.errors import BadData

_MOST_REMAINDERS = 25
_MOST_CANDIDATES = 20_000

_Entries = frozenset[int]
_Test = Callable[[_Entries], bool]


class Contradiction(BadData):
    """No deal fits the notes. `entries` are the places of a smallest set of entries that clash,
    such as `suggestions[0]` or `line 7`."""

    def __init__(self, message: str, entries: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.entries = entries


def smallest_clash(entries: int, clashes: _Test) -> list[int]:
    """The numbers of the fewest entries that clash, given that all of them together do.

    If the search grows too long, the result is a clash from which no entry can be left out.
    """
    clashes = cache(clashes)
    remainders: list[list[int]] = []
    queue: deque[_Entries] = deque([frozenset()])
    queued: set[_Entries] = set()
    while queue and len(remainders) < _MOST_REMAINDERS and len(queued) < _MOST_CANDIDATES:
        chosen = queue.popleft()
        missed = min(filter(chosen.isdisjoint, remainders), key=len, default=None)
        if missed is None:
            if clashes(chosen):
                return sorted(chosen)
            remainders.append(missed := _remainder(chosen, entries, clashes))
        for larger in (chosen | {entry} for entry in missed):
            if larger not in queued:
                queued.add(larger)
                queue.append(larger)
    return _irreducible(entries, clashes)


def _remainder(fitting: _Entries, entries: int, clashes: _Test) -> list[int]:
    rest, remainder = [entry for entry in range(entries) if entry not in fitting], []
    while clashes(fitting.union(rest)):
        at = _first_clashing(fitting, rest, clashes)
        remainder.append(rest[at])
        fitting, rest = fitting.union(rest[:at]), rest[at + 1 :]
    return remainder


def _irreducible(entries: int, clashes: _Test) -> list[int]:
    needed: _Entries = frozenset()
    rest = list(range(entries))
    while not clashes(needed):
        at = _first_clashing(needed, rest, clashes)
        needed, rest = needed | {rest[at]}, rest[:at]
    return sorted(needed)


def _first_clashing(fitting: _Entries, rest: list[int], clashes: _Test) -> int:
    """The index of the first of the rest that clashes, when they are added one by one."""
    return bisect_left(
        range(len(rest) - 1), True, key=lambda at: clashes(fitting.union(rest[: at + 1]))
    )
