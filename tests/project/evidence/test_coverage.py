"""The dictionary against its corpus, and drafts for what it lacks."""

import hashlib

import pytest

from lexapp.corpus import Corpus, Keys, OwnerOnlyError
from lexapp.messages import tr
from lexapp.project.corpora.changing import decrypt, encrypt
from lexapp.project.document_kinds import IGNORED
from lexapp.project.evidence.auto_search import entry_query, subject_at
from lexapp.project.evidence.coverage import Gap, compare, fill_bands, ignore
from lexapp.project.evidence.drafting import draft_entries
from lexapp.project.evidence.examples import check_amount
from tests.corpus.making import corpus_of
from tests.project.evidence.making import tagged_corpus
from tests.publishing.entries import entry, node, store

MONEY, TREE = Gap("money", "NOUN", 3), Gap("tree", "NOUN", 2)


def noun(headword, *parts):
    return entry(headword, node("pos", "noun"), *parts)


def missing(project, corpus):
    return {gap.lemma for gap in compare(project.dictionary, corpus, "en").missing}


def ignoring(project, corpus, *gaps):
    with project.dictionary.transaction(tr("Ignore lemmas")):
        ignore(project.dictionary, corpus, "en", gaps)


def test_what_each_side_lacks(project, corpus):
    _, _, zebra = store(project, noun("bank"), entry("the"), noun("zebra"))
    found = compare(project.dictionary, corpus, "en")
    assert {(gap.lemma, gap.frequency) for gap in found.missing[:2]} == {("big", 3), ("money", 3)}
    assert {gap.lemma for gap in found.missing[2:]} == {"lend", "give", "in", "up", "river", "tree"}
    assert found.other_classes == [Gap("bank", "VERB", 2)]
    assert found.unattested == [zebra.id]
    assert found.share == pytest.approx((7 + 9) / 50)
    letters = {letter: shares for letter, *shares in found.letters}
    assert letters["b"] == pytest.approx([100 / 3, 20]) and letters["z"] == pytest.approx([100 / 3, 0])


def test_an_entrys_frequency_is_the_number_of_its_lines(project, corpus):
    entries = store(
        project,
        *(noun("bank"), entry("bank"), entry("saw"), entry("gave"), entry("give up"), entry("-ness")),
        noun("geld", node("variant", "money")),
        noun("bank", node("query", "river bank")),
    )
    made = [entry_query(corpus, subject_at(project.dictionary.schema, each), {}) for each in entries]
    frequencies = compare(project.dictionary, corpus, "en").frequencies
    assert [frequencies[each.id] for each in entries] == [5, 7, 1, 1, 2, 1, 3, 1]
    assert [len(corpus.search(each.query, each.mode)) for each in made] == [5, 7, 1, 1, 2, 1, 3, 1]


def test_one_entrys_wrong_query_does_not_stop_the_comparison(project, corpus):
    (tree,) = store(project, noun("tree", node("query", '[word="tree')))
    assert compare(project.dictionary, corpus, "en").frequencies == {tree.id: 2}


def test_without_tags_a_word_with_a_capital_is_taken_for_a_name(project, tmp_path):
    corpus = corpus_of(tmp_path, "Thabo saw rain in h2o, so Thabo likes rain and h2o.", tagger=None)
    assert missing(project, corpus) == {"rain"}


def test_bands_go_by_rank_and_leave_unattested_entries(project, corpus):
    entries = store(project, noun("tree"), noun("bank"), noun("plan"), noun("zebra", node("frequency", "★")))
    fill_bands(compare(project.dictionary, corpus, "en"), [1, 2, 10], project)
    stars = [
        project.dictionary.schema.text(project.dictionary.entry(each.id), "frequency") for each in entries
    ]
    assert stars == ["★★", "★★★", "★", ""]


def test_an_ignored_lemma_stays_ignored_through_encrypting_and_decrypting(project, corpus):
    ignoring(project, corpus, MONEY)
    corpus.close()
    link = project.attach_corpus(corpus.path)
    encrypt(project.corpora, link, "a password")
    ignoring(project, project.corpus(), TREE)
    assert missing(project, project.corpus()) & {"money", "tree", "river"} == {"river"}
    assert hashlib.sha256(b"tree\tNOUN").hexdigest()[:32] not in project.dictionary.read(IGNORED, "en")
    decrypt(project.corpora, link)
    assert missing(project, project.corpus()) & {"money", "tree", "river"} == {"river"}


def test_a_draft_has_its_class_forms_and_examples_and_is_one_step(project, corpus):
    schema = project.dictionary.schema
    ids = draft_entries(corpus.path, None, "en", [Gap("bank", "VERB", 2), MONEY], 2, project)
    bank, money = map(project.dictionary.entry, ids)
    assert (schema.headword(bank), schema.text(bank, "pos"), bank.attributes["draft"]) == (
        "bank",
        "verb",
        "corpus",
    )
    assert [each.text for each in schema.having(bank, "form")] == ["banked"]
    assert {each.text for each in schema.below(bank, "example")} == {
        "They bank the money.",
        "We banked it in Paris.",
    }
    assert len(list(schema.below(money, "example"))) == 2
    assert "money" not in missing(project, corpus)
    project.dictionary.undo()
    assert not project.dictionary.index.ids("en")


def test_a_reader_takes_a_little_at_a_time(project, tmp_path):
    owner = Keys.create("the owner's", "the reader's")
    tagged_corpus(tmp_path, owner).close()
    with Corpus.open(tmp_path / "made.lexcorpus", "the reader's") as corpus:
        check_amount(corpus, 20)
        with pytest.raises(OwnerOnlyError):
            check_amount(corpus, 21)
        with pytest.raises(OwnerOnlyError):
            draft_entries(corpus.path, corpus.keys, "en", [MONEY, TREE], 1, project)
        assert len(draft_entries(corpus.path, corpus.keys, "en", [MONEY], 1, project)) == 1
