from contextlib import closing

import pytest

from tests.dictionary.making import Desk


@pytest.fixture
def desk(tmp_path):
    with closing(Desk(tmp_path)) as made:
        yield made


@pytest.fixture
def ann(desk):
    """An empty English–Afrikaans dictionary."""
    return desk.new()
