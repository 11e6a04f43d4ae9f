import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from lexapp import Project
from lexapp.dictionary import Node
from lexapp.dictionary.file import changed_rows, copying, session, write_through
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.errors import LexappError
from tests.project.storage.versions import add, by_rename, colleagues, in_file, in_place, words
from tests.team.copies import add_note, all_texts

either_way = pytest.mark.parametrize("put", [in_place, by_rename])
MANY = [f"word{number}" for number in range(400)]


def tables(connection):
    names = connection.execute(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'working_copy'"
    )
    return {
        name: sorted(connection.execute(f"SELECT * FROM {name}"), key=repr) for (name,) in names.fetchall()
    }


@pytest.mark.parametrize("most", [5000, 3])
def test_every_commit_reaches_the_file(project, monkeypatch, most):
    monkeypatch.setattr(changed_rows, "_MOST", most)
    dictionary = project.dictionary

    def delete():
        with dictionary.transaction("Delete"):
            dictionary.delete(project.find("a")[0].id)

    for step in (
        lambda: add(project, "a", "b", "c", "d"),
        delete,
        dictionary.undo,
        dictionary.undo,
        lambda: add(project, "e"),
        lambda: dictionary.set_local("fact", 1),
        lambda: dictionary.forget_local("fact"),
    ):
        step()
        with closing(sqlite3.connect(project.path)) as file:
            assert tables(file) == tables(dictionary.database.connection)


def test_a_change_larger_than_the_cache_is_written_in_place(project):
    before = project.path.stat().st_ino
    project.dictionary.set_local("fact", "x" * 5_000_000)
    assert project.path.stat().st_ino == before
    assert project.path.stat().st_size > 5_000_000


@either_way
def test_one_edit_on_each_side_keeps_both(project, put):
    add(project, *MANY)
    theirs = colleagues(project.path, "theirs")
    add(project, "mine")
    assert theirs[24:28] == project.path.read_bytes()[24:28], "the change counters are equal"
    put(project.path, theirs)
    assert project.find("theirs")
    add(project, "later")
    assert in_file(project.path) == {*MANY, "theirs", "mine", "later"}
    assert ["edits of both" in notice for notice in project.take_notices()] == [True]


def test_a_version_with_the_same_size_and_time_is_noticed(project):
    theirs = colleagues(project.path, "theirs")
    add(project, "mine")
    before = project.path.stat()
    in_place(project.path, theirs)
    os.utime(project.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.path.stat().st_size == before.st_size
    add(project, "later")
    assert in_file(project.path) == {"theirs", "mine", "later"}


@either_way
def test_work_from_earlier_sessions_is_kept_without_limit(project, put):
    theirs = colleagues(project.path, "theirs")
    add(project, *map(str, range(5100)))
    project.close()
    with Project.open(project.path):
        put(project.path, theirs)
    assert len(in_file(project.path)) == 5101


@either_way
def test_a_version_that_comes_in_the_middle_of_a_change(project, put):
    theirs = colleagues(project.path, "theirs")
    with project.dictionary.transaction("Import"):
        add(project, *MANY)
        put(project.path, theirs)
        add(project, "last")
    assert in_file(project.path) == {*MANY, "last", "theirs"}


@either_way
@pytest.mark.parametrize("look", [1, 2, 3])
def test_a_version_that_comes_while_a_commit_looks_at_the_file(project, monkeypatch, put, look):
    theirs = colleagues(project.path, "theirs")
    looks = count(1)

    def stamp_of(path):
        stamp = copying.stamp_of(path)
        if next(looks) == look:
            put(path, b"" if look == 1 else theirs)
        return stamp

    monkeypatch.setattr(write_through, "stamp_of", stamp_of)
    add(project, "mine")
    monkeypatch.setattr(write_through, "stamp_of", copying.stamp_of)
    if look < 3:
        put(project.path, theirs)
    project.close()
    assert in_file(project.path) == {"mine", "theirs"}


@pytest.mark.parametrize("emptied", [True, False])
def test_a_slow_download_is_never_written_to(project, emptied):
    add(project, *MANY)
    theirs = colleagues(project.path, "theirs")
    add(project, "mine")
    typed = set()
    with project.path.open("wb" if emptied else "r+b", buffering=0) as download:
        for start in range(0, len(theirs) - 30_000, 30_000):
            download.write(theirs[start : start + 30_000])
            arrived = project.path.read_bytes()
            typed.add(f"typed{start}")
            add(project, f"typed{start}")
            assert project.find("mine")
            assert project.path.read_bytes() == arrived or "theirs" in in_file(project.path)
        download.write(theirs[download.tell() :])
        download.truncate()
    project.close()
    assert in_file(project.path) == {*MANY, *typed, "theirs", "mine"}


def test_a_download_that_ends_after_closing_is_merged_on_opening(project):
    theirs = colleagues(project.path, "theirs")
    add(project, "mine")
    in_place(project.path, theirs[:9000])
    project.close()
    assert "still being downloaded" in project.notices[0]
    with Project.open(project.path) as meanwhile:
        assert meanwhile.find("mine")
    assert project.path.read_bytes() == theirs[:9000]
    in_place(project.path, theirs)
    Project.open(project.path).close()
    assert in_file(project.path) == {"theirs", "mine"}


def test_a_file_left_damaged_is_made_anew(project, later):
    add(project, "mine")
    in_place(project.path, b"half a file")
    add(project, "later")
    later(project)
    assert in_file(project.path) == {"mine", "later"}
    assert [file.read_bytes() for file in project.path.parent.glob("*.damaged-*")] == [b"half a file"]
    assert "made anew" in project.notices[0]


def test_damage_that_left_the_files_time_alone_is_found_on_closing(project, later):
    add(project, "mine")
    before = project.path.stat()
    in_place(project.path, project.path.read_bytes()[:-4096] + bytes(4096))
    os.utime(project.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    project.close()
    with Project.open(project.path) as reopened:
        later(reopened)
    assert in_file(project.path) == {"mine"}


def test_a_file_that_was_only_touched_gets_the_edits(project):
    os.utime(project.path, (1, 1))
    add(project, "mine")
    project.save()
    assert in_file(project.path) == {"mine"}
    assert not project.notices


@either_way
def test_a_version_that_lacks_nothing_is_left_as_it_is(project, put):
    add(project, "mine")
    theirs = colleagues(project.path, "theirs")
    put(project.path, theirs)
    assert words(project.dictionary) == {"mine", "theirs"}
    project.close()
    assert project.path.read_bytes() == theirs
    assert not project.notices


@either_way
@pytest.mark.parametrize("lacks", [True, False])
def test_undo_steps_and_local_facts_stay_this_copys(project, put, lacks):
    early = colleagues(project.path, "theirs")
    add(project, "mine")
    late = colleagues(project.path, "theirs")
    project.dictionary.set_local("sent", 3)
    put(project.path, early if lacks else late)
    project.dictionary.undo()
    assert in_file(project.path) == {"theirs"}
    with closing(sqlite3.connect(project.path)) as file:
        assert ("sent", "3") in tables(file)["local"]


def test_a_version_copied_in_the_middle_of_a_run_of_typing_merges_cleanly(project, tmp_path):
    note = Node.new("note")
    entry = project.add_entry("bank")

    def type_note(text):
        with project.dictionary.transaction("Typing", run="note"):
            project.dictionary.put(entry.inserted(entry.id, note.with_text(text)))

    type_note("ri")
    with Project.open(shutil.copy(project.path, tmp_path / "theirs.lexproject"), "colleague") as other:
        add_note(other, entry.id, "theirs")
    type_note("river")
    by_rename(project.path, other.path.read_bytes())
    assert all_texts(project) - {""} == {"bank", "river", "theirs"}
    assert not open_conflicts(project.dictionary)


def test_an_earlier_version_does_not_redo_an_undone_merge(project, tmp_path):
    (tmp_path / "copy.lexproject").write_bytes(colleagues(project.path, "theirs"))
    merge_copy(project.dictionary, tmp_path / "copy.lexproject")
    merged = project.path.read_bytes()
    project.dictionary.undo()
    add(project, "mine")
    by_rename(project.path, merged)
    project.close()
    assert in_file(project.path) == {"mine"}


def test_a_kill_before_the_version_is_noticed_loses_nothing(project):
    theirs = colleagues(project.path, "theirs")
    project.close()
    code = "import os, sys, lexapp; p = lexapp.Project.open(sys.argv[1]); p.add_entry('mine'); os._exit(0)"
    subprocess.run([sys.executable, "-c", code, project.path], check=True)
    in_place(project.path, theirs)
    Project.open(project.path).close()
    assert in_file(project.path) == {"theirs", "mine"}


def test_a_file_exchanged_while_closed_is_taken_as_it_is(project):
    earlier = project.path.read_bytes()
    add(project, "mistake")
    project.close()
    by_rename(project.path, earlier)
    with Project.open(project.path) as reopened:
        assert not words(reopened.dictionary)


def test_two_programs_share_the_file_without_a_notice(project):
    with Project.open(project.path) as second:
        add(project, "one")
        add(second, "two")
        add(project, "three")
        second.dictionary.undo()
        assert not second.notices
    assert words(project.dictionary) == in_file(project.path) == {"one", "two"}
    assert not project.notices


def test_another_project_in_its_place_is_left_alone(project, tmp_path):
    add(project, "mine")
    path = project.path
    with Project.create(path, "zu", replace=True) as other:
        add(other, "other")
    add(project, "later")
    assert project.path.name == "test (this computer).lexproject"
    assert in_file(project.path) == {"mine", "later"}
    assert in_file(path) == {"other"}


@pytest.mark.skipif(sys.platform == "win32", reason="an open folder cannot be renamed")
@pytest.mark.parametrize(
    "moved", ["a/b/new.lexproject", "a/p.lexproject", "a/b/c/p.lexproject", "x/b/p.lexproject"]
)
def test_a_renamed_file_is_followed(tmp_path, moved):
    (tmp_path / "a/b/c").mkdir(parents=True)
    path = tmp_path / "a/b/p.lexproject"
    with Project.create(path, "en") as project:
        add(project, "before")
        if moved.startswith("x"):
            (tmp_path / "a").rename(tmp_path / "x")
        else:
            path.rename(tmp_path / moved)
        add(project, "after")
        assert project.path == tmp_path / moved
    assert in_file(tmp_path / moved) == {"before", "after"}
    assert not path.exists()


@pytest.mark.parametrize("closes", [True, False])
def test_a_deleted_file_is_saved_again(project, later, closes):
    add(project, "before")
    project.path.unlink()
    add(project, "after")
    assert not project.path.exists(), "a cloud folder may be about to put another there"
    project.close() if closes else later(project)
    assert in_file(project.path) == {"before", "after"}
    assert "saved there again" in project.notices[0]


def test_a_locked_file_refuses_the_change_whole(project):
    project.file.expect_watcher()
    with closing(sqlite3.connect(project.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LexappError, match="another program"):
            add(project, "refused")
    add(project, "stored")
    assert words(project.dictionary) == in_file(project.path) == {"stored"}


def test_work_that_cannot_reach_the_file_is_kept_and_said(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    project = Project.create(folder / "p.lexproject", "en")
    shutil.rmtree(folder)
    folder.write_text("no folder can be made here")
    add(project, "mine")
    with pytest.raises(LexappError, match="kept on this computer"):
        project.close()
    folder.unlink()
    Project.open(project.path).close()
    assert in_file(project.path) == {"mine"}


def test_a_failure_to_write_is_told_once_and_tried_again(tmp_path, later):
    folder = tmp_path / "disk"
    folder.mkdir()
    with Project.create(folder / "p.lexproject", "en") as project:
        shutil.rmtree(folder)
        folder.write_text("no folder can be made here")
        add(project, "mine")
        later(project)
        assert ["kept on this computer" in notice for notice in project.take_notices()] == [True]
        folder.unlink()
        later(project)
        assert in_file(project.path) == {"mine"}


def test_a_damaged_working_copy_gives_way_to_the_file(project, private_home):
    add(project, *MANY)
    project.close()
    (copy,) = private_home.rglob("*.sqlite")
    with closing(sqlite3.connect(copy)) as file:
        (page,) = file.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'spellings'").fetchone()
    with copy.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(LexappError, match="damaged"), Project.open(project.path) as opened:
        opened.find("word1")
    with Project.open(project.path) as opened:
        assert opened.find("word1")


class TestALargeFile:
    @pytest.fixture
    def large(self, project, tmp_path, monkeypatch):
        add(project, *MANY)
        monkeypatch.setattr(session, "SMALL", 0)
        with Project.open(shutil.copy(project.path, tmp_path / "large.lexproject")) as opened:
            yield opened

    def test_is_copied_only_once_it_is_changed(self, large, private_home):
        assert large.find("word1")
        assert len(list(private_home.rglob("*.sqlite"))) == 1
        theirs = colleagues(large.path, "theirs")
        add(large, "mine")
        in_place(large.path, theirs)
        assert {"mine", "theirs"} < words(large.dictionary)

    @either_way
    def test_is_read_afresh_when_it_is_written_over(self, large, put):
        assert large.find("word1")
        put(large.path, colleagues(large.path, "theirs"))
        assert large.find("theirs")

    @pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
    def test_outlives_being_deleted(self, large):
        large.path.unlink()
        add(large, "mine")
        large.close()
        assert in_file(large.path) == {*MANY, "mine"}


def test_a_project_opened_in_the_middle_of_a_download_ends_whole(project):
    add(project, *MANY)
    project.close()
    whole = colleagues(project.path, "theirs")
    with closing(sqlite3.connect(project.path)) as file:
        (page,) = file.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'holders'").fetchone()
    in_place(project.path, whole[: (page - 1) * 4096] + bytes(4096) + whole[page * 4096 :])
    with Project.open(project.path) as early:
        by_rename(early.path, whole)
        add(early, "mine")
    assert in_file(project.path) == {*MANY, "theirs", "mine"}


def test_working_copies_do_not_pile_up(tmp_path, private_home):
    for number in range(12):
        Project.create(tmp_path / f"{number}.lexproject", "en").close()
    assert len(list(private_home.rglob("*.sqlite"))) == 9
    for file in tmp_path.iterdir():
        file.unlink()
    Project.create(tmp_path / "last.lexproject", "en").close()
    assert len(list(private_home.rglob("*.sqlite"))) == 1
