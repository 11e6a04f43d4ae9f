"""A long change, made by a child process on a copy of the project, which then takes the copy over."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from lexapp.dictionary import Dictionary
from lexapp.dictionary.file.staging import staged
from lexapp.progress import Progress
from lexapp.project.jobs import run_here, run_in_child
from lexapp.project.opened import OpenProject

T = TypeVar("T")


def change(project: OpenProject, work: Callable[[OpenProject, Progress], T], progress: Progress) -> T:
    """Do `work` in a child process under the window, and in place for a script."""
    if project.run is run_here:
        return work(project, progress)
    return change_in_child(project, work, progress)


def change_in_child(
    project: OpenProject, work: Callable[[OpenProject, Progress], T], progress: Progress
) -> T:
    """Wait for `work`, which opens its own transaction. If it fails or is cancelled, nothing has changed."""
    with staged(project.file, progress) as copy:
        return run_in_child(partial(_work_on, project.path, copy, project.dictionary.author, work), progress)


def _work_on(
    path: Path, copy: Path, author: str, work: Callable[[OpenProject, Progress], T], progress: Progress
) -> T:
    """Corpora, media and taggers are found from the project's own place."""
    with OpenProject(Dictionary(path, author, copy)) as project:
        return work(project, progress)
