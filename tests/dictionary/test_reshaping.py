import pytest

from lexapp.dictionary import Dictionary
from lexapp.dictionary.filters import Condition, Filter, filter_named, save_filter
from lexapp.dictionary.kinds import TAGS
from lexapp.dictionary.reshaping import (
    Reshaping,
    affected,
    reshape,
    set_languages,
    usage,
    with_language_field,
)
from lexapp.errors import LexappError
from tests.dictionary.making import LABEL, add, contents, do, find, node, saying


def test_a_value_given_anothers_name_is_merged_with_it_everywhere(ann):
    both = add(ann, "a", node("pos", "ideophone"), node("pos", "adverb"))
    add(ann, "b", node("pos", "noun"))
    do(ann, save_filter, Filter((Condition("pos", "is", "ideophone"),), name="F"))
    do(ann, Dictionary.write, TAGS, "en", {"ideophone": ["IDEO"], "adverb": ["ADV"]})
    merging = Reshaping(ann.schema).renaming("pos", "ideophone", "adverb")
    assert affected(ann, merging) == [both.id]
    assert reshape(ann, merging, LABEL) == 1
    assert contents(ann) == [["a", "adverb"], ["b", "noun"]]
    assert usage(ann, "pos") == (2, {"adverb": 1, "noun": 1})
    assert "ideophone" not in ann.schema["pos"].choices
    assert filter_named(ann, "F").conditions[0].value == "adverb"
    assert ann.read(TAGS, "en") == {"adverb": ["IDEO", "ADV"]}
    ann.undo()
    assert ann.entry(both.id) == both and "ideophone" in ann.schema["pos"].choices


def test_a_renamed_type_of_reference_keeps_its_inverse(ann):
    add(ann, "oak", node("reference", "tree", type="kind of"))
    reshape(ann, Reshaping(ann.schema).renaming("reference", "kind of", "hyponym of"), LABEL)
    assert usage(ann, "reference") == (1, {"hyponym of": 1})
    assert ann.schema["reference"].inverses["includes"] == "hyponym of"


def test_text_follows_its_field_to_a_new_parent_and_language(ann):
    add(ann, "bank", node("note", "old"))
    reshape(ann, Reshaping(ann.schema).changing("note", parents=("sense",), language="nso"), LABEL)
    bank = find(ann, "bank")
    assert [n.field for n in bank.path(saying(bank, "old").id)] == ["entry", "sense", "note"]
    assert saying(bank, "old").language == "nso"


def test_a_new_field_stands_beside_another_and_can_be_moved(ann):
    adding, name = Reshaping(ann.schema).adding("Šema ya <tone>", "definition")
    names = list(adding.schema.fields)
    assert name.startswith("sema_ya_tone_") and names.index(name) == names.index("definition") + 1
    reshape(ann, adding.ordering([name]), LABEL)
    assert list(ann.schema.fields)[:2] == ["entry", name]


@pytest.mark.parametrize(
    ("name", "changes", "said"),
    [
        ("note", {"label": " "}, "no name"),
        ("note", {"parents": ()}, "nowhere"),
        ("sense", {"retired": True}, "needs"),
    ],
)
def test_a_schema_that_cannot_work_is_refused(ann, name, changes, said):
    before = ann.schema
    with pytest.raises(LexappError, match=said):
        reshape(ann, Reshaping(before).changing(name, **changes), LABEL)
    assert ann.schema == before


def test_a_language_brings_its_fields_and_retires_them(ann):
    for languages in (["en", "af", "nso"], ["en", "af"], ["en", "af", "nso"]):
        do(ann, set_languages, languages)
        assert ann.schema.fields["translation_nso"].retired == ("nso" not in languages)
    add(ann, "oewer", language="af")
    with pytest.raises(LexappError, match="Afrikaans headwords"):
        do(ann, set_languages, ["en"])
    assert (
        with_language_field(ann.schema, "headword", "fa-Latn", "Latin")["headword_fa_latn"].role == "variant"
    )
