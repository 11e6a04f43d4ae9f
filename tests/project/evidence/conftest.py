import pytest

from tests.project.evidence.making import tagged_corpus


@pytest.fixture
def corpus(tmp_path):
    with tagged_corpus(tmp_path) as made:
        yield made
