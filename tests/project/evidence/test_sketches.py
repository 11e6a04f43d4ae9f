"""Two words' sketches side by side, and the settings for sketches and examples."""

import pytest

from lexapp import Corpus
from lexapp.errors import LexappError
from lexapp.project.evidence.sketches import changed_settings, contrast, sketch_hits


def test_a_contrast_runs_from_one_words_collocates_through_the_shared_to_the_others(corpus):
    relations = contrast(corpus.lemma_hits("bank", ["NOUN"]), "tree").values()
    (rows,) = [rows for rows in relations if any(each.either.collocate == "green" for each in rows)]
    sides = [(each.either.collocate, bool(each.own), bool(each.theirs)) for each in rows]
    assert sides == [("river", True, False), ("big", True, True), ("green", False, True)]


def test_only_a_word_that_the_corpus_lacks_is_said_to_be_missing(corpus):
    banks = corpus.lemma_hits("bank", ["NOUN"])
    assert any(each.theirs for rows in contrast(banks, "lend").values() for each in rows)
    with pytest.raises(LexappError, match="does not have “zebra”"):
        contrast(banks, "zebra")


def test_a_changed_grammar_is_the_one_that_sketches_follow(project, corpus):
    changes = {"grammar": "= next\n1:[] 2:[]", "weights": {"names": 9}}
    profile = changed_settings(project.dictionary, "en", corpus, changes)
    assert profile.section("evidence")["weights"] == corpus.profile.section("evidence")["weights"] | {
        "names": 9
    }
    with Corpus.open(corpus.path, profile=profile) as changed:
        ((relation, rows),) = sketch_hits(changed.search("river")).items()
        assert (relation, {row.phrase for row in rows}) == ("next", {"river bank", "river from"})


@pytest.mark.parametrize("grammar", ["", "= next", '= next\n1:[] 2:[colour="red"]'])
def test_an_unusable_grammar_is_refused(project, corpus, grammar):
    with pytest.raises(LexappError, match="grammar"):
        changed_settings(project.dictionary, "en", corpus, {"grammar": grammar})
