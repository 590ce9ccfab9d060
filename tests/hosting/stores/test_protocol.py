import pytest

from deduction_core.hosting import open_store
from deduction_core.hosting.stores.memory import MemoryStore
from deduction_core.testing import StoreFault, check_store, stores


def test_each_store_keeps_the_protocol(where):
    check_store(open_store() if where is None else where)


def overwrites(self, id, change):
    if id in self._entries:
        self._entries[id].revision = change.revision - 1
    return MemoryStore.write(self, id, change)


@pytest.mark.parametrize(
    ("methods", "fault"),
    [
        ({"write": overwrites}, "a revision that exists"),
        ({"read": lambda self, id, *_: MemoryStore.read(self, id, 0, 0)}, "other notes"),
        ({"ids": lambda self, over, tags: MemoryStore.ids(self, over, {})}, "ids"),
        (
            {"claim": lambda self, now, holder, _: MemoryStore.claim(self, now, holder, 0)},
            "in spite of its lease",
        ),
        ({"lease": lambda *_: None}, "not renewed"),
        ({"slot": lambda *_: 1 / 0}, "slots raised ZeroDivisionError"),
        ({"watch": lambda *_: list}, "not told of a write"),
        ({}, "cannot be read"),
    ],
)
def test_a_broken_store_is_caught(methods, fault, monkeypatch):
    monkeypatch.setattr(stores, "_PATIENCE_SECONDS", 0)
    with pytest.raises(StoreFault, match=fault):
        check_store(type("Broken", (MemoryStore,), methods))
