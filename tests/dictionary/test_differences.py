from lexapp.dictionary.differences import compare, differences
from lexapp.dictionary.editing import moved
from lexapp.dictionary.spans import marked
from lexapp.dictionary.standard import standard_schema
from lexapp.dictionary.summary import gloss, short_pos
from tests.dictionary.making import entry, node, saying, sense, sense_of

SCHEMA = standard_schema()


def test_each_kind_of_difference_is_found_with_its_place():
    before = entry("bank", node("note", "old"), "one", "two", "three")
    after = before.without(saying(before, "old").id).replaced(saying(before, "one").with_text("first"))
    after = after.replaced(marked(saying(before, "bank"), 0, 4, "bold")).inserted(before.id, sense("four"))
    after = moved(after, sense_of(after, "three").id, -1)
    assert [(each.kind, each.place) for each in differences(SCHEMA, before, after)] == [
        ("restyled", ""), ("changed", "Sense 1"), ("moved", "Sense 2"), ("added", "Sense 4"), ("removed", ""),
    ]  # fmt: skip


def test_texts_are_compared_word_by_word():
    assert compare("a river bank", "a rival bank") == [
        ("a ", ""),
        ("river", "old"),
        ("rival", "new"),
        (" bank", ""),
    ]


def test_an_entry_in_a_few_words():
    bank = entry("bank", node("pos", "noun"), sense("money", node("translation", "geld")), "river " * 30)
    assert short_pos(SCHEMA, bank) == "n."
    assert gloss(SCHEMA, bank).startswith("geld; river") and gloss(SCHEMA, bank).endswith("…")
