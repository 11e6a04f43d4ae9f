"""Every way in which lexapp puts a new project file in place of one whose writer was killed."""

import subprocess
import sys

import pytest

from lexapp import Project
from lexapp.dictionary.creating import new_copy
from lexapp.project.storage.backups import back_up
from lexapp.project.storage.restoring import restore
from tests.project.storage.versions import add, in_file

KILLED = """
import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1])
file.execute("PRAGMA cache_size=2")
for table in ("revisions", "entries", "contents"):
    file.execute(f"DELETE FROM {table}")
os._exit(0)
"""


@pytest.fixture(params=["with its file", "alone"])
def backup(project, request):
    """Of an empty project, at whose path there is now a journal waiting to be played back."""
    made = back_up(project)
    add(project, *map(str, range(300)))
    project.close()
    subprocess.run([sys.executable, "-c", KILLED, project.path], check=True)
    assert project.path.with_name("test.lexproject-journal").read_bytes()[:1] != b"\0"
    if request.param == "alone":
        project.path.unlink()
    return made


def test_new(project, backup, lexapp):
    assert not lexapp("new", project.path, "--language", "zu", "--force").failed
    assert in_file(project.path) == set()


def test_restore(project, backup):
    restore(project.path, backup)
    assert in_file(project.path) == set()


def test_join(project, backup):
    with new_copy(project.path, backup.project_id):
        pass
    assert in_file(project.path) == set()


def test_import(project, backup, tmp_path, lexapp):
    (tmp_path / "words.csv").write_text("headword,definition\nbank,a side\n")
    project.path.unlink(missing_ok=True)
    assert not lexapp("import", tmp_path / "words.csv", project.path, "--language", "en").failed
    with Project.open(project.path):
        assert in_file(project.path) == {"bank"}
