import pytest

from tests.readers.making import Read, put


@pytest.fixture
def read(tmp_path):
    """read("a.txt", "Some text.").sentences"""
    return lambda name, content, **options: Read(put(tmp_path / name, content), **options)
