import pytest

from lexapp import Project
from tests.project.taggers.projects import add_corpus


@pytest.fixture
def project(tmp_path):
    """In the made-up language, with an untagged corpus of its dialect and no tagger."""
    with Project.create(tmp_path / "words.lexproject", "xx") as made:
        add_corpus(made)
        yield made
