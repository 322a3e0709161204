import pytest

from bench.served import Served


@pytest.fixture
def served(data):
    with Served(data) as device:
        yield device
