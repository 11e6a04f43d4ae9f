import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexapp.errors import LexappError
from lexapp.revisions.choices import Chooser, arranged
from lexapp.revisions.ids import new_id, split_id
from lexapp.revisions.json_merging import merge_documents, with_choice
from lexapp.revisions.lineage import Lineage, Stored


def merged(base, first, second, **options):
    chooser = Chooser()
    return merge_documents(base, first, second, chooser, **options), chooser.clashes


def test_changes_to_different_keys_combine_at_any_depth():
    base = {"a": {"x": 1, "y": 1}, "gone": 0}
    first, second = {"a": {"x": 2, "y": 1}}, {"a": {"x": 1, "y": None}, "gone": 0, "new": []}
    assert merged(base, first, second) == ({"a": {"x": 2, "y": None}, "new": []}, [])


def test_a_changed_value_outlasts_its_deletion_until_someone_chooses():
    document, (clash,) = merged({"a": {"x": 1}}, {"a": {}}, {"a": {"x": 2}})
    assert document == {"a": {"x": 2}}
    assert [with_choice(document, clash, side) for side in (0, 1)] == [{"a": {}}, {"a": {"x": 2}}]
    assert with_choice({"b": 1}, clash, 1) == {"b": 1}


def test_a_list_is_one_value_unless_it_is_of_names():
    sides = ({"l": list(letters)} for letters in ("abc", "abxc", "bcy"))
    base, first, second = sides
    assert len(merged(base, first, second)[1]) == 1
    assert merged(base, first, second, name_lists=True) == ({"l": list("bxcy")}, [])


@pytest.mark.parametrize(("first", "second", "both"), [("bacd", "abdc", "badc"), ("abcd", "dcba", "dcba")])
def test_reorderings_that_fit_together_combine(first, second, both):
    document, clashes = merged(*map(dict.fromkeys, ("abcd", first, second)), ordered_keys=True)
    assert ("".join(document), clashes) == (both, [])


def test_reorderings_that_do_not_are_a_clash():
    document, (clash,) = merged(*map(dict.fromkeys, ("abc", "bac", "acb")), ordered_keys=True)
    assert ["".join(with_choice(document, clash, side)) for side in (0, 1)] == ["bac", "acb"]


def test_arranging_leaves_unnamed_items_in_their_places():
    assert arranged("axbyc", "cqa") == list("cxbya")


values = st.recursive(
    st.integers(0, 2), lambda inner: st.dictionaries(st.sampled_from("abc"), inner), max_leaves=6
)
documents = st.dictionaries(st.sampled_from("abc"), values)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(documents, documents, documents)
def test_merging_is_the_same_from_either_side(base, first, second):
    assert merged(base, first, second)[0] == merged(base, second, first)[0]
    assert merged(base, first, base) == merged(base, first, first) == (first, [])


def lineage(**revisions):
    """Each revision is (its parents, its document). A name's "_" stands for the dot of a run of typing."""
    bodies = [json.dumps(document).encode() for _, document in revisions.values()]
    stored = {
        name.replace("_", "."): Stored(seq, tuple(parents), f"by {name}", None)
        for seq, (name, (parents, _)) in enumerate(revisions.items())
    }

    def combine(*sides):
        document, clashes = merged(*(json.loads(side or "{}") for side in sides))
        return json.dumps(document).encode(), clashes

    return Lineage("record", stored, bodies.__getitem__, combine)


def test_crossing_merges_start_from_the_combination_of_their_bases():
    crossed = lineage(
        a=("", {"x": 0, "y": 0}),
        b=("a", {"x": 1, "y": 0}),
        c=("a", {"x": 0, "y": 1}),
        d=("bc", {"x": 2, "y": 1}),
        e=("bc", {"x": 1, "y": 2}),
    )
    tips = crossed.tips(crossed.counted())
    assert tips == ("d", "e")
    assert json.loads(crossed.body(tips)) == {"x": 2, "y": 2}
    assert crossed.meet(tips) == []


def test_a_clash_names_who_wrote_each_side():
    (clash,) = lineage(a=("", {"x": 0}), b=("a", {"x": 1}), c=("a", {"x": 2})).meet(("b", "c"))
    assert clash["authors"] == [["by b"], ["by c"]]


def test_a_later_state_of_a_run_of_typing_follows_the_earlier():
    typed = lineage(a=("", {}), b=("a", {"x": "ba"}), b_2=("a", {"x": "bank"}))
    assert typed.tips(typed.counted()) == ("b.2",)
    name = new_id()
    assert (split_id(name), split_id(f"{name}.2")) == ((name, 0), (name, 2))


def test_a_circular_history_is_called_damaged():
    with pytest.raises(LexappError, match="damaged"):
        lineage(a=("b", {}), b=("a", {}))
