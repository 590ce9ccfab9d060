from contextlib import ExitStack, closing

import pytest

from deduction_core.hosting import Host, open_store
from tests.hosting.tables import Clock


def location(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return {"memory": None, "folder": tmp_path / "state", "sqlite": f"sqlite:///{tmp_path}/g.db"}[
        request.param
    ]


@pytest.fixture(params=["memory", "folder", "sqlite", "postgres"])
def where(request, tmp_path):
    return location(request, tmp_path)


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    return location(request, tmp_path)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def hosts(where, clock):
    """Two hosts on one store. On a database, each has its own connections."""
    with ExitStack() as stack:
        store = where if isinstance(where, str) else stack.enter_context(closing(open_store(where)))
        yield [stack.enter_context(Host(store, clock=clock)) for _ in range(2)]


@pytest.fixture
def host(clock):
    with Host(clock=clock) as host:
        yield host
