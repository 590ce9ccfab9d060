import pytest

from tests.frontends.stdio.clients import Local


@pytest.fixture
def call():
    with Local() as client:
        yield client
