import pytest

from lexapp.dictionary import reversal
from tests.dictionary.making import LABEL, add, find, node, texts


def translated(text, *children):
    return node("sense", "", node("translation", text), *children)


@pytest.fixture
def bank(ann):
    example = node("example", "On the ~.", node("example_translation", "Op die oewer."))
    long = translated("a place where one keeps all of one's money")
    return add(ann, "bank", node("pos", "noun"), translated("oewer; wal (van 'n rivier)", example), long)


def test_translations_without_an_entry_are_listed_most_used_first(ann, bank):
    add(ann, "rampart", translated("wal"))
    assert [(each.text, len(each.entry_ids)) for each in reversal.missing(ann, "en")] == [
        ("wal", 2),
        ("oewer", 1),
    ]


def test_the_other_side_is_drafted_once_with_its_examples_turned_round(ann, bank):
    assert len(reversal.reverse(ann, [bank.id], LABEL)) == 2
    assert texts(find(ann, "oewer")) == ["oewer", "noun", "bank", "Op die oewer.", "On the bank."]
    assert texts(find(ann, "wal")) == ["wal", "noun", "bank"]
    assert find(ann, "wal").attributes["draft"]
    assert reversal.reverse(ann, [bank.id], LABEL) == reversal.missing(ann, "en") == []


def test_an_entry_that_is_there_gets_a_sense(ann, bank):
    wal = add(ann, "wal", translated("rampart"), language="af")
    assert reversal.reverse(ann, [bank.id], LABEL, frozenset({"wal"})) == [wal.id]
    assert texts(find(ann, "wal")) == ["wal", "rampart", "bank"]


def test_links_say_which_side_names_the_other(ann, bank):
    add(ann, "wal", translated("rampart"), language="af")
    add(ann, "rand", translated("edge, bank"), language="af")
    linked, lacking = reversal.links(ann, bank)
    assert {texts(each.entry)[0]: (each.named, each.naming) for each in linked} == {
        "wal": (True, False),
        "rand": (False, True),
    }
    assert [term.text for term in lacking] == ["oewer"]
