import pytest

from lexapp.dictionary import filters
from lexapp.dictionary.contents import FoldedContents
from lexapp.dictionary.filters import (
    Condition,
    Filter,
    delete_filter,
    filter_named,
    read_filter,
    save_filter,
    select,
)
from lexapp.dictionary.patterns import Pattern
from lexapp.dictionary.search import search
from lexapp.dictionary.workflow import tally
from lexapp.errors import LexappError
from tests.dictionary.making import add, do, node, reword, sense

VERB = Condition("pos", "is", "verb")


@pytest.fixture
def words(ann):
    add(ann, "bank", node("pos", "noun"), sense("money", node("example", "A bank.")), "river")
    add(ann, "run", node("pos", "verb"), node("status", "Checked"), sense("go fast", sense("flee")))
    add(ann, "rush", node("pos", "verb"), node("assignee", "Ann"), node("sense", draft="corpus"))
    add(ann, "wal", "dyk", language="af")
    return ann


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        (Filter(), "wal bank run rush"),
        (Filter(language="af"), "wal"),
        (Filter((VERB,)), "run rush"),
        (Filter((Condition("pos", negated=True),)), "wal"),
        (Filter((Condition(test="draft"),)), "rush"),
        (Filter((Condition("sense", scope="sense"),)), "run"),
        (Filter((VERB, Condition("definition", "begins", "MON")), any_of=True), "bank run rush"),
        (
            Filter(
                (Condition("definition", "is", "river", scope="sense"), Condition("example", scope="sense"))
            ),
            "",
        ),
        (
            Filter(
                (Condition("definition", "is", "money", scope="sense"), Condition("example", scope="sense"))
            ),
            "bank",
        ),
    ],
)
def test_the_index_selects_what_testing_each_entry_would(words, chosen, expected):
    selected = list(words.entries(select(words, chosen)))
    assert " ".join(map(words.schema.headword, selected)) == expected
    assert selected == list(filter(filters.tester(words, chosen), words.entries()))


def test_a_saved_filter_replaces_its_namesake(ann):
    with pytest.raises(LexappError, match="nor any other"):
        filter_named(ann, "Verbs")
    keys = {do(ann, save_filter, Filter(conditions, name="Verbs")) for conditions in ((), (VERB,))}
    assert filter_named(ann, "Verbs").conditions == (VERB,)
    with pytest.raises(LexappError, match="There are: Verbs"):
        filter_named(ann, "Nouns")
    do(ann, delete_filter, *keys)
    assert filters.saved_filters(ann) == {}


@pytest.mark.parametrize(
    ("condition", "said"),
    [("{", "damaged"), ('{"test": "rhymes"}', "does not know"), ('{"field": "tone"}', "needs the field")],
)
def test_a_filter_file_that_cannot_be_used_says_why(ann, tmp_path, condition, said):
    path = tmp_path / "f.json"
    path.write_text(
        f'{{"version": 1, "any_of": false, "language": "", "name": "", "conditions": [{condition}]}}'
    )
    with pytest.raises(LexappError, match=said):
        read_filter(path, ann.schema.fields)


def test_contents_kept_in_memory_follow_edits(words):
    kept = FoldedContents(words, keep=True)
    kept.prepare()
    bank = reword(words, "bank", "river", "shore")
    assert search(words, Pattern("river"), contents=kept) == []
    assert search(words, Pattern("shore"), contents=kept) == [bank.id]


def test_progress_is_counted_by_letter_and_person(words):
    bank, run, rush = words.index.ids("en")
    table = tally(words, "en")
    assert list(table.by_letter.values()) == [{"": [bank]}, {"Checked": [run], "": [rush]}]
    assert table.by_assignee == {"": {"": [bank], "Checked": [run]}, "Ann": {"": [rush]}}
