import errno
import shutil
from pathlib import Path

import pytest

from lexapp import Project, side_files
from lexapp.dictionary import Dictionary
from lexapp.dictionary.creating import new_project


@pytest.fixture
def path(tmp_path):
    """A closed project with a sound, and a file in its tagger folder."""
    for name in ("a", "far"):
        (tmp_path / name).mkdir()
    with Project.create(tmp_path / "a/p.lexproject", "en") as project:
        project.dictionary.media.add("bank.wav", b"RIFF")
        (project.tagger_folder.make() / "notes").write_bytes(b"model")
    return project.path


def contents(path):
    with Project.open(path) as project:
        folders = project.dictionary.media.folder, project.tagger_folder.path
        assert {folder.parent for folder in folders} == {path.parent}
        assert not project.notices
        return {file.read_bytes() for folder in folders for file in folder.glob("[!.]*")}


@pytest.mark.parametrize("target", ["a/q.lexproject", "far/p.lexproject", "far/v1.2 [x].lexproject"])
@pytest.mark.parametrize("put", [shutil.move, shutil.copy])
def test_they_follow_the_project(path, tmp_path, put, target):
    put(path, tmp_path / target)
    assert contents(tmp_path / target) == {b"RIFF", b"model"}
    assert path.with_suffix(".media").exists() == path.exists()


def test_they_follow_to_another_disk(path, tmp_path, monkeypatch):
    moved = path.rename(tmp_path / "far/p.lexproject")
    rename = Path.rename

    def within_a_disk(source, target):
        if source.parent != target.parent:
            raise OSError(errno.EXDEV, "another disk")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", within_a_disk)
    monkeypatch.setattr("os.link", lambda source, target: within_a_disk(Path(source), Path(target)))
    assert contents(moved) == {b"RIFF", b"model"}
    assert not list(path.parent.iterdir())


def test_a_renamed_project_finds_them_on_another_computer(path, tmp_path, private_home):
    shutil.rmtree(private_home / "data")
    folder = path.parent.rename(tmp_path / "b")
    assert contents((folder / path.name).rename(folder / "q.lexproject")) == {b"RIFF", b"model"}


def test_a_copy_has_its_own(path):
    copy = shutil.copy(path, path.with_stem("copy"))
    with Project.open(copy) as project:
        project.dictionary.media.add("later.wav", b"later")
    assert contents(path) == {b"RIFF", b"model"}


def test_a_new_project_at_the_old_path_takes_over_nothing(path):
    renamed = path.rename(path.with_stem("q"))
    with Project.create(path, "en") as new:
        assert not new.dictionary.media.files()
        new.dictionary.media.add("bank.wav", b"another")
    assert contents(path) == {b"another"}
    assert contents(renamed) == {b"RIFF", b"model"}
    assert contents(path.rename(path.with_stem("r"))) == {b"another"}


def test_two_projects_that_swap_names_keep_their_own(path):
    with Project.create(path.with_stem("q"), "en") as other:
        other.dictionary.media.add("bank.wav", b"another")
    aside = path.rename(path.with_stem("aside"))
    other.path.rename(path)
    aside.rename(other.path)
    assert contents(path) == {b"another"}
    assert contents(other.path) == {b"RIFF", b"model"}


def test_a_folder_that_lost_its_hidden_file_is_still_the_projects(path):
    (path.with_suffix(".media") / side_files.MARKER).unlink()
    assert contents(path) == {b"RIFF", b"model"}


def test_reading_a_colleagues_copy_moves_nothing(path):
    dictionary = Dictionary(path.rename(path.with_stem("theirs")))
    assert dictionary.media.files() == [path.with_suffix(".media") / "bank.wav"]
    dictionary.close()


def test_what_is_really_missing_is_said(path, lexapp):
    for suffix in (".media", ".taggers"):
        shutil.rmtree(path.with_suffix(suffix))
    said = lexapp("info", path)
    assert said.out == "0 entries, 0 senses, 0 examples\n"
    assert "p.media" in said.err
    assert "p.taggers" in said.err


def test_a_project_that_fails_to_be_made_leaves_no_folder(tmp_path):
    with pytest.raises(KeyError), new_project(tmp_path / "p.lexproject", ["en"]) as dictionary:
        raise KeyError(dictionary.media.add("a.wav", b"a"))
    assert not list(tmp_path.iterdir())
