"""Versions of a project file, as a cloud folder brings them."""

import shutil
import sqlite3
from contextlib import closing

from lexapp import Project
from lexapp.dictionary import Dictionary


def add(project, *words):
    with project.dictionary.transaction("Add"):
        for word in words:
            project.add_entry(word)


def words(dictionary):
    return {dictionary.schema.headword(entry) for entry in dictionary.entries()}


def in_file(path):
    """What another computer would find in the file, which must be sound."""
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("PRAGMA journal_mode").fetchall() == [("delete",)]
    with closing(Dictionary(path)) as dictionary:
        return words(dictionary)


def colleagues(path, *added):
    """The bytes of the file after a colleague has added words to it."""
    copy = path.parent / "elsewhere" / path.name
    copy.parent.mkdir(exist_ok=True)
    shutil.copyfile(path, copy)
    with Project.open(copy, "colleague") as other:
        add(other, *added)
    content = copy.read_bytes()
    shutil.rmtree(copy.parent)
    return content


def in_place(path, content):
    with path.open("r+b") as file:
        file.write(content)
        file.truncate()


def by_rename(path, content):
    download = path.with_name("download")
    download.write_bytes(content)
    download.replace(path)
