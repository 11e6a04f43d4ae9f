"""What scripts can do with a project."""

import pytest

from lexapp import Project
from lexapp.dictionary import Node
from lexapp.dictionary.filters import Condition, Filter, save_filter
from lexapp.errors import LexappError
from tests.publishing.entries import banks
from tests.team.copies import all_texts


def names(project, entries):
    schema = project.dictionary.schema
    return [f"{schema.headword(entry)} {schema.text(entry, 'pos')}" for entry in entries]


def test_filters_combine_with_a_saved_one(project):
    banks(project)
    nouns, quoted = Condition("pos", "is", "noun"), Condition("example")
    with project.dictionary.transaction("Save"):
        save_filter(project.dictionary, Filter((Condition("headword", "begins", "b"),), name="B"))
    assert names(project, project.filter(nouns)) == ["bank noun", "shore noun"]
    assert names(project, project.filter(nouns, quoted)) == ["bank noun"]
    assert names(project, project.filter(saved="B")) == ["bank noun", "bank verb"]
    assert len(project.filter(Condition("pos", "is", "verb"), quoted, any_of=True, saved="B")) == 2
    with pytest.raises(LexappError, match="no saved filter"):
        project.filter(saved="C")


def test_an_edit_works_on_the_entry_as_it_is_now_and_is_undone(project):
    stale = project.add_entry("bank")
    for text in ("first", "second"):
        project.edit(stale, lambda entry, text=text: entry.inserted(entry.id, Node.new("note", text)))
    assert {"first", "second"} <= all_texts(project)
    project.delete(stale)
    assert project.entries() == []
    assert project.undo().done
    assert project.undo().done
    assert "second" not in all_texts(project)
    assert project.redo().done
    assert "second" in all_texts(project)


def test_chosen_entries_are_exported_and_nothing_is_replaced_unasked(project, tmp_path):
    *_, shore = banks(project)
    project.export(tmp_path / "out.lift", entries=[shore])
    project.publish(tmp_path / "book.docx")
    for write, name in ((project.export, "out.lift"), (project.publish, "book.docx")):
        with pytest.raises(LexappError, match="already exists"):
            write(tmp_path / name)
    with Project.create(tmp_path / "other.lexproject", "en") as other:
        other.import_file(tmp_path / "out.lift")
        assert [other.dictionary.schema.headword(entry) for entry in other.entries()] == ["shore"]
