"""A project in which version 1 left node ids doubled. The text is model-written.

Ann merged "banc" into "bank" twice, and a merge then lost her new wording. She and Bob moved one sense to two
entries and marked one line differently. She edited an alphabet, which sorted nothing. Her last step is a
merge that has been synced. Version 1 fails with KeyError on meeting Dee's copy.
"""

import gzip
from pathlib import Path

import pytest

from lexapp import Project
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.merge.copies import merge_copy
from tests.dictionary.making import exchange, find, has_unique_ids, state, texts


def unpacked(name, folder):
    path = folder / f"{name}.lexproject"
    path.write_bytes(gzip.decompress((Path(__file__).with_name("1") / f"{path.name}.gz").read_bytes()))
    return path


@pytest.fixture
def ann(tmp_path):
    with Project.open(unpacked("doubled", tmp_path)) as project:
        yield project.dictionary


def test_opening_repairs_it_and_brings_back_the_lost_wording(ann):
    assert has_unique_ids(ann)
    assert {"a new wording", "Bob's example", "Cy's example"} <= set(texts(find(ann, "bank")))
    assert "wanders" in texts(find(ann, "b")) and "wanders" in texts(find(ann, "c"))
    assert {"moved", "mark"} <= {conflict.what for conflict in open_conflicts(ann)}
    assert [texts(each) for each in ann.entries(ann.index.ids("nso"))] == [["ba"], ["ab"]]


def test_it_is_repaired_once(tmp_path):
    path = unpacked("doubled", tmp_path)
    Project.open(path).close()
    repaired = path.read_bytes()
    Project.open(path).close()
    assert path.read_bytes() == repaired


def test_where_it_cannot_be_written_it_is_read_and_repaired_before_its_first_change(tmp_path, monkeypatch):
    path = unpacked("doubled", tmp_path)
    as_it_was = path.read_bytes()
    writable = False
    monkeypatch.setattr("os.access", lambda *_: writable)
    with Project.open(path) as project:
        assert project.find("bank") and path.read_bytes() == as_it_was
        writable = True
        project.add_entry("reef")
        assert has_unique_ids(project.dictionary)


def test_its_synced_merge_is_not_reversed(ann):
    before = state(ann)
    assert "can no longer be undone" in ann.undo().notice
    assert state(ann) == before


def test_it_merges_with_a_colleagues_copy_which_is_only_read(ann, tmp_path):
    path = unpacked("doubled-colleague", tmp_path)
    as_sent = path.read_bytes()
    merge_copy(ann, path)
    assert path.read_bytes() == as_sent
    assert {"a new wording", "Cy's example", "Dee's example"} <= set(texts(find(ann, "bank")))
    with Project.open(path) as dee:
        exchange(ann, dee.dictionary)
