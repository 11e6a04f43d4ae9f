import subprocess
import sys

import pytest

from lexapp.files import draft_folder, free_path, remove_dead_drafts, replacing, scratch_folder

KILLED = """
import os, sys
from pathlib import Path
from lexapp.files import draft_folder, replacing, scratch_folder
target = Path(sys.argv[1])
with replacing(target) as draft, draft_folder(target) as folder, scratch_folder() as scratch:
    for file in (draft, Path(f"{draft}.edits"), folder / "page", scratch / "page"):
        file.write_text("secret")
    os._exit(0)
"""


def test_a_killed_writers_drafts_go_at_the_next_write(tmp_path, private_home):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path / "old name.txt"], check=True)
    assert len(list(tmp_path.iterdir())) >= 3
    (tmp_path / ".mine.part").write_text("not a draft")
    with replacing(tmp_path / "new name.txt") as draft, scratch_folder():
        draft.write_text("whole")
    assert sorted(file.name for file in tmp_path.iterdir()) == [".mine.part", "new name.txt"]
    assert not list((private_home / "cache").iterdir())


def test_a_living_writers_drafts_stay(tmp_path):
    with replacing(tmp_path / "a.txt") as draft, draft_folder(tmp_path / "site") as folder:
        draft.write_text("whole")
        remove_dead_drafts(tmp_path)
        sweep = "import sys, pathlib, lexapp.files as f; f.remove_dead_drafts(pathlib.Path(sys.argv[1]))"
        subprocess.run([sys.executable, "-c", sweep, tmp_path], check=True)
        assert folder.is_dir()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["whole"]


def test_a_failure_leaves_the_old_file(tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(path) as draft:
        draft.write_text(str(1 / 0))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_error_names_the_target_and_makes_no_folder(tmp_path):
    with pytest.raises(FileNotFoundError) as raised, replacing(tmp_path / "absent" / "a.txt"):
        pass
    assert raised.value.filename == str(tmp_path / "absent" / "a.txt")
    assert not list(tmp_path.iterdir())


def test_free_names_are_numbered(tmp_path):
    for name in ("a.b", "a 2.b"):
        (tmp_path / name).touch()
    assert free_path(tmp_path / "a.b").name == "a 3.b"
    assert free_path(tmp_path / "a.b", suffix="").name == "a.b 2"
