import pytest

from tests.corpus.making import corpus_of, planted


@pytest.fixture
def link(project, tmp_path):
    """To a plain corpus beside the project, whose source is gone."""
    corpus_of(tmp_path, planted()).close()
    (tmp_path / "text.txt").unlink()
    return project.attach_corpus(tmp_path / "made.lexcorpus")


@pytest.fixture
def more(tmp_path_factory):
    (file := tmp_path_factory.mktemp("texts") / "more.txt").write_text(planted(5, first=100))
    return file
