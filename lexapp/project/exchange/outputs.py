"""Where an export or a publication may be written."""

from pathlib import Path

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.opened import SUFFIX, OpenProject


def check_output_file(project: OpenProject, path: Path, replace: bool) -> None:
    if path.is_dir():
        raise LexappError(tr("{path} is a folder. Choose the name of a file.", path=path))
    if path.suffix.lower() == SUFFIX or (path.exists() and path.samefile(project.path)):
        raise LexappError(tr("{path} is the name of a project. Choose another name.", path=path))
    if path.exists() and not replace:
        raise already_exists(path)


def already_exists(path: Path) -> LexappError:
    return LexappError(
        tr("{path} already exists. Choose another name, or add --force to replace it.", path=path)
    )
