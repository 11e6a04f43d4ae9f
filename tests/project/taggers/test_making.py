import pytest

from lexapp.errors import LexappError
from lexapp.project.document_kinds import PAIR
from lexapp.project.taggers import making
from lexapp.project.taggers.models import load_tagger
from lexapp.project.taggers.sentences import checked
from lexapp.tagging import METHODS, TrainingSettings
from lexapp.tagging.projection import Pair
from tests.project.taggers.projects import annotate, names
from tests.tagging.language import gold


def test_each_training_adds_a_tagger_and_none_sees_held_sentences(project, tmp_path):
    annotate(project, 5)
    texts = [gold(tmp_path / "news.vrt", 1, 20)]
    _, score = making.train(project, making.Recipe("xx", texts))
    done = checked(project.corpus())
    studied = load_tagger(project, "xx").may_have_studied([each.example() for each in done])
    assert score.overall.percent > 90 and studied == [not each.held for each in done] != [True] * 5
    for _ in range(2):
        making.train(project, making.Recipe("xx", texts, TrainingSettings("mle")))
    assert names(project) == ["Trained on news (mle) 2", "Trained on news (mle)", "Trained on news (crf)"]


def test_measuring_keeps_no_tagger(project, tmp_path):
    recipe = making.Recipe("xx", [gold(tmp_path / "a.vrt", 1, 20)], TrainingSettings("tnt"))
    assert set(making.compare(project, recipe, "quick")) == set(METHODS)
    assert len(making.curve(project, recipe)) == 8 and names(project) == []


def test_tagged_texts_are_asked_for(project):
    with pytest.raises(LexappError, match="Choose the tagged texts"):
        making.train(project, making.Recipe("xx", []))
    with pytest.raises(LexappError, match="related language's tagged texts"):
        making.transfer(project, "xx", [], Pair())


def test_a_pair_is_kept_with_a_newer_versions_keys(project, tmp_path):
    with project.dictionary.transaction("A colleague's"):
        project.dictionary.write(PAIR, "xx", {"source": "fa", "later": 1})
    assert making.stored_pair(project, "xx") == Pair("fa")
    making.store_pair(project, "xx", pair := Pair("fa", translations={"le": "la"}))
    assert making.stored_pair(project, "xx") == pair and project.dictionary.read(PAIR, "xx")["later"] == 1
    assert ("le", "DET", "la") in making.common_words(project, "xx", [gold(tmp_path / "a.vrt", 1, 20)], pair)
