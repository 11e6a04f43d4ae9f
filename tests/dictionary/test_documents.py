from dataclasses import replace

import pytest

from lexapp.dictionary import Dictionary, Field
from lexapp.dictionary.bodies import encode
from lexapp.dictionary.documents import DocumentKind, plain_kind
from lexapp.dictionary.filters import FILTER, Condition, Filter, saved_filters
from lexapp.dictionary.kinds import Kinds
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.dictionary.merge.intake import Parcel
from lexapp.errors import LexappError
from lexapp.project.document_kinds import project_kinds
from lexapp.revisions.ids import new_id
from tests.dictionary.making import add, do, exchange, take_in


def as_newer(dictionary, kind, key, data):
    """Write a document as a version that knows more of its kind would."""
    do(dictionary, Dictionary.write, plain_kind(kind), key, data)


def stored(dictionary, kind, key=""):
    return dictionary.stored_documents()[kind, key]


def arriving(kind, key, data):
    return Parcel(new_id(), f"{kind}/{key}", kind, "", "bob", 0, "Edit", data and encode(data), False)


def test_a_newer_colleagues_keys_survive_our_edits(desk, ann):
    bob = desk.copy(ann.path, "bob")
    schema = stored(bob, "schema") | {"$version": 2, "layouts": ["wide"]}
    schema["fields"]["note"]["colour"] = "red"
    as_newer(bob, "schema", "", schema)
    as_newer(bob, "settings", "", stored(bob, "settings") | {"licence": "CC"})
    profile = bob.profile("en").to_data()
    profile["text"]["hyphens"] = "-"
    as_newer(bob, "profile", "en", profile | {"version": 2})
    exchange(ann, bob)
    with ann.transaction("Edit"):
        ann.put_schema(ann.schema.changing("note", label="Remark").with_field(Field("own", "Own")))
        ann.update_settings(title="Words")
        ann.put_profile("en", ann.profile("en").with_rules(alphabet=["b", "a"]))
    exchange(ann, bob)
    schema = stored(bob, "schema")
    assert (schema["$version"], schema["layouts"]) == (2, ["wide"])
    assert {"colour": "red", "label": "Remark"}.items() <= schema["fields"]["note"].items()
    assert (bob.title, bob.settings["licence"]) == ("Words", "CC")
    assert stored(bob, "profile", "en")["text"]["hyphens"] == "-"
    assert bob.has_own_profile("en") and not bob.has_own_profile("af")


def test_unknown_keys_follow_the_items_of_a_list(ann):
    data = Filter((Condition("pos"), Condition("note"), Condition("label")), name="F").to_data()
    for condition in data["conditions"]:
        condition["of"] = condition["field"]
    as_newer(ann, "filter", "f", data | {"version": 2})
    read = ann.read(FILTER, "f")
    _, note, label = read.conditions
    do(ann, Dictionary.write, FILTER, "f", replace(read, conditions=(label, replace(note, negated=True))))
    data = stored(ann, "filter", "f")
    assert [condition["of"] for condition in data["conditions"]] == ["label", "note"]
    assert data["version"] == 2


def test_a_newer_document_that_cannot_be_read_is_kept_and_never_written_over(ann):
    ann.kinds.include(project_kinds)
    data = {"$version": 2, "tree": ["or", "a", "b"]}
    assert not take_in(ann, [arriving("filter", "f", data)]).unreadable
    assert saved_filters(ann) == {}
    with pytest.raises(LexappError, match="newer version"):
        do(ann, Dictionary.write, FILTER, "f", Filter())
    assert stored(ann, "filter", "f") == data


def test_a_newer_profile_that_cannot_be_read_leaves_the_bundled_one_in_use(ann):
    take_in(ann, [arriving("profile", "en", {"$version": 2, "rules": []})])
    add(ann, "bank")
    assert ann.profile("en").name == "English"


@pytest.mark.parametrize(
    ("kind", "data"),
    [("schema", {"fields": 1}), ("schema", None), ("settings", {"title": "T"}), ("filter", {"name": "F"}),
     ("settings", {"title": "T", "languages": "en"}), ("profile", {"code": 1}), ("later", [1])],
)  # fmt: skip
def test_a_malformed_document_is_left_out_and_stops_nothing(ann, kind, data):
    ann.kinds.include(project_kinds)
    report = take_in(ann, [arriving(kind, "", data), arriving("checks", "", {"media": "off"})])
    assert (report.unreadable, list(report.arrivals)) == (1, ["checks/"])
    assert ann.is_complete


def test_a_damaged_document_says_so_and_can_be_written_anew(ann):
    as_newer(ann, "filter", "f", {"name": 1})
    with pytest.raises(LexappError, match="damaged"):
        ann.read(FILTER, "f")
    do(ann, Dictionary.write, FILTER, "f", Filter(name="F"))
    assert ann.read_all(FILTER) == {"f": Filter(name="F")}


def test_a_kind_that_nobody_knows_merges_key_by_key(desk, ann):
    as_newer(ann, "later", "k", {"a": 0, "b": 0, "c": 0})
    bob = desk.copy(ann.path, "bob")
    as_newer(ann, "later", "k", {"a": 1, "b": 0, "c": 1})
    as_newer(bob, "later", "k", {"a": 0, "b": 2, "c": 2})
    exchange(ann, bob)
    (conflict,) = open_conflicts(ann)
    settle(ann, conflict, conflict.clash.values.index([1]))
    assert stored(ann, "later", "k") == {"a": 1, "b": 2, "c": 1}


def test_merging_follows_the_declaration(desk, ann):
    kind = DocumentKind("letters", dict, dict, version=3, name_lists=True, unedited=lambda _: {"l": ["m"]})
    bob = desk.copy(ann.path, "bob")
    for copy, letters in ((ann, ["a", "m"]), (bob, ["m", "z"])):
        copy.kinds.include(lambda: [kind])
        do(copy, Dictionary.write, kind, "", {"l": letters})
    exchange(ann, bob)
    assert ann.read(kind) == {"l": ["a", "m", "z"]}
    assert stored(ann, "letters")["$version"] == 3


def test_two_first_edits_of_a_bundled_profile_combine(desk, ann):
    bob = desk.copy(ann.path, "bob")
    do(ann, Dictionary.put_profile, "en", ann.profile("en").with_rules(name="Ours"))
    do(bob, Dictionary.put_profile, "en", bob.profile("en").with_rules(alphabet=["b", "a"]))
    exchange(ann, bob)
    assert (ann.profile("en").name, ann.profile("en").alphabet) == ("Ours", ("b", "a"))
    assert not open_conflicts(ann)


def test_kinds_from_above_are_asked_for_only_when_one_is_missed():
    kinds, asked = Kinds(), []
    kinds.include(lambda: asked.append("once") or [FILTER])
    assert kinds["schema"].essential and not asked
    assert (kinds["filter"], kinds["later"].name, asked) == (FILTER, "later", ["once"])


def test_an_imported_document_never_replaces_the_projects_own(ann):
    with ann.transaction("Import"):
        assert ann.add_stored_document("later", "k", {"a": 1})
        assert not ann.add_stored_document("later", "k", {"a": 2})
        assert not ann.add_stored_document("profile", "en", {"code": 1})
        assert not ann.add_stored_document("entry", "k", {})
    assert stored(ann, "later", "k") == {"a": 1}
