"""Which lines an entry finds."""

import pytest

from lexapp.messages import tr
from lexapp.project.evidence.auto_search import entry_query, remember_query, subject_at
from tests.corpus.making import corpus_of
from tests.project.evidence.making import nodes
from tests.publishing.entries import entry, node, sense, store

NOUN, VERB = node("pos", "noun"), node("pos", "verb")
BANKS = ["bank", "banks", "Banks", "bank", "bank"]


@pytest.fixture
def found(project):
    def found(corpus, written, at="", tags=None):
        made = entry_query(corpus, subject_at(project.dictionary.schema, written, at), tags or {})
        return nodes(corpus.search(made.query, made.mode))

    return found


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (entry("bank", NOUN), BANKS),
        (entry("bank²", node("pos", "v. tr.")), ["bank", "banked"]),
        (entry("to bank", VERB), ["bank", "banked"]),
        (entry("bank"), ["bank", "banks", "bank", "banked", "Banks", "bank", "bank"]),
        (entry("saw"), ["saw"]),
        (entry("gave", VERB), ["gave"]),
        (entry("geve", VERB, node("variant", "gif, give")), ["gave", "gives"]),
        (entry("-ness"), ["Kindness"]),
        (entry("b?g"), []),
        (entry("zebra", NOUN), []),
        (entry("give up", VERB), ["gave the plan up", "gives up"]),
        (entry("river bank", NOUN), ["river bank"]),
    ],
)
def test_the_lines_of_a_headword(corpus, found, written, expected):
    assert found(corpus, written) == expected


def test_the_cursor_chooses_the_sense_or_phrase(corpus, found):
    verb = sense(VERB)
    phrase = node("phrase", "", node("headword", "river ~"), sense("oewer"))
    written = entry("bank", NOUN, sense("bank"), verb, phrase)
    assert found(corpus, written, verb.id) == ["bank", "banked"]
    assert found(corpus, written, phrase.children[1].id) == ["river bank", "river from the bank"]


def test_without_lemmas_the_entrys_forms_are_found(tmp_path, found):
    corpus = corpus_of(tmp_path, "Pula, pulas, dipula le dipulana. Pulas fell hard.", "xx")
    forms = node("form", "-s; di-")
    assert found(corpus, entry("pula", NOUN, forms)) == ["Pula", "pulas", "dipula", "Pulas"]
    assert found(corpus, entry("-pula")) == ["Pula", "dipula"]
    phrase = node("phrase", "", node("headword", "~ fell"))
    assert found(corpus, entry("pula", forms, phrase), phrase.id) == ["Pulas fell"]


def test_a_part_of_speech_without_tags_is_asked_about_until_it_is_mapped(project, corpus, found):
    written = entry("bank", node("pos", "doing word"))
    subject = subject_at(project.dictionary.schema, written)
    assert entry_query(corpus, subject, {}).unmapped == "doing word"
    assert len(found(corpus, written)) == 7
    assert found(corpus, written, tags={"doing word": ["VERB"]}) == ["bank", "banked"]
    mapped = entry_query(corpus, subject, {"doing word": ["VERB"]})
    assert not mapped.unmapped and len(corpus.search(*mapped.any_tag)) == 7


def test_only_what_decides_the_query_changes_the_subject(project):
    schema, written = project.dictionary.schema, entry("bank", NOUN)
    assert subject_at(schema, written.inserted(written.id, sense("oewer"), 2)) == subject_at(schema, written)
    assert subject_at(schema, entry("")) is None


def test_a_remembered_query_takes_the_place_of_the_made_one(project, corpus, found):
    (bank,) = store(project, entry("bank", NOUN))
    for query, mode, expected in (
        ("tre+", "regex", ["tree"] * 2),
        ("plan", "simple", ["plan"]),
        ("", "", BANKS),
    ):
        with project.dictionary.transaction(tr("Remember query")):
            remember_query(project.dictionary, bank.id, "", query, mode)
        assert found(corpus, project.dictionary.entry(bank.id)) == expected
