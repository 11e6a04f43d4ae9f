"""A long change, made by a child process on a copy of the project, which then takes the copy over."""

import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from lexapp.dictionary import Dictionary
from lexapp.errors import LexappError
from lexapp.folders import user_folder
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.jobs import run_here, run_in_child
from lexapp.project.opened import OpenProject

T = TypeVar("T")

_NEWEST = "SELECT id FROM revisions ORDER BY seq DESC LIMIT 1"


def change(project: OpenProject, work: Callable[[OpenProject, Progress], T], progress: Progress) -> T:
    """Do `work` in a child process under the window, and in place for a script."""
    if project.run is run_here:
        return work(project, progress)
    return change_in_child(project, work, progress)


def change_in_child(
    project: OpenProject, work: Callable[[OpenProject, Progress], T], progress: Progress
) -> T:
    """Wait for `work`, which opens its own transaction. If it fails or is cancelled, nothing has changed."""
    dictionary, database = project.dictionary, project.dictionary.database
    with tempfile.TemporaryDirectory(dir=user_folder("cache")) as folder:
        copy = Path(folder, "staged.lexproject")
        with database.lock:
            newest, local = database.value(_NEWEST), set(database.execute("SELECT * FROM local"))
            database.copy_to(copy)
        result = run_in_child(partial(_work_on, project.path, copy, dictionary.store.author, work), progress)
        progress(tr("Saving"), None)
        with database.explained(), closing(sqlite3.connect(copy)) as staged:
            # No other process may write between the check and the copy.
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            try:
                if database.value(_NEWEST) != newest or database.replaced():
                    raise LexappError(
                        tr("{path} was changed by another program meanwhile. Try again.", path=project.path)
                    )
                with staged:
                    meanwhile = set(database.execute("SELECT * FROM local")) - local
                    staged.executemany("REPLACE INTO local VALUES (?, ?)", meanwhile)
                staged.backup(database.connection)
            finally:
                database.execute("PRAGMA locking_mode=NORMAL")
                database.value(_NEWEST)  # The lock is let go at the next read.
            dictionary.reload()
    return result


def _work_on(
    path: Path, copy: Path, author: str, work: Callable[[OpenProject, Progress], T], progress: Progress
) -> T:
    with OpenProject(Dictionary(path, author, copy)) as project:
        project.dictionary.database.execute("PRAGMA synchronous=OFF")
        project.dictionary.database.execute("PRAGMA cache_size=-400000")
        return work(project, progress)
