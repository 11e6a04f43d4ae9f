"""Opening a project for a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from lexapp.project import Project


@contextmanager
def opened_project(path: Path) -> Iterator["Project"]:
    """What the project has to tell, such as that its pictures are missing, goes to standard error."""
    from lexapp.project import Project

    project = Project.open(path)
    try:
        with project:
            yield project
    finally:
        for notice in project.take_notices():
            typer.echo(notice, err=True)
