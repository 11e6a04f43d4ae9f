"""One file that carries a project to another computer."""

import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from lexapp.dictionary import Dictionary
from lexapp.errors import LexappError
from lexapp.files import replacing, scratch_folder
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.opened import OpenProject
from lexapp.project.taggers.models import tagger_path
from lexapp.project.team.merging import sidecars_of

SUFFIX, VERSION = ".lexpack", 1
MAX_FILES = 1_000_000
_LISTING = "lexapp.json"


def companions(project: OpenProject) -> list[Path]:
    """The user's work outside the project file: media, taggers and the sidecars of corpora."""
    taggers = (tagger_path(project, language) for language in project.languages())
    sidecars = (file for link in project.corpora.links() for file in sidecars_of(link.path))
    return list(dict.fromkeys([*project.dictionary.media.files(), *filter(Path.exists, taggers), *sidecars]))


def pack(project: OpenProject, path: Path, with_corpora: bool, progress: Progress = silent) -> None:
    media, links = project.dictionary.media.folder, project.corpora.links()
    names = {
        file: f"{media.name}/{file.name}" if file.parent == media else file.name
        for file in companions(project)
    }
    corpora: dict[str, str] = {}
    for link in links:
        taken = link.path.name in corpora.values()
        corpora[link.id] = name = f"{link.id}/{link.path.name}" if taken else link.path.name
        files = [*sidecars_of(link.path), *[link.path] * (with_corpora and link.path.exists())]
        names |= {file: name + file.name.removeprefix(link.path.name) for file in files}
    with (
        replacing(path) as draft,
        zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.writestr(
            _LISTING, json.dumps({"version": VERSION, "project": project.path.name, "corpora": corpora})
        )
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            project.file.copy_to(copy := Path(folder, "copy"), progress)
            archive.write(copy, project.path.name)
        for done, (file, name) in enumerate(names.items()):
            progress(tr("Packing"), done / len(names))
            archive.write(file, name)


def unpack(path: Path, parent: Path, progress: Progress = silent) -> Path:
    """Into a new folder within `parent`. Returns the project file."""
    folder = next(new for n in count(1) if not (new := parent / f"{path.stem}{f' {n}' * (n > 1)}").exists())
    try:
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory(dir=parent) as draft:
            members = archive.infolist()
            if (
                len(members) > MAX_FILES
                or sum(member.file_size for member in members) > shutil.disk_usage(parent).free
            ):
                raise LexappError(
                    tr("There is no room in {parent} for what {name} holds.", parent=parent, name=path.name)
                )
            with archive.open(_LISTING) as listed:
                listing = json.loads(listed.read(1 << 20))
            if listing["version"] > VERSION:
                raise LexappError(
                    tr("{path} was packed by a newer version of lexapp. Update lexapp to open it.", path=path)
                )
            name, corpora = Path(listing["project"]).name, dict(listing["corpora"])
            for done, member in enumerate(members):
                progress(tr("Unpacking"), done / len(members))
                if member.filename != _LISTING:
                    archive.extract(member, Path(draft, "whole"))
            Path(draft, "whole").rename(folder)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, EOFError) as error:
        raise LexappError(
            tr("{path} is not a packed lexapp project, or is damaged. Ask for a new copy.", path=path)
        ) from error
    with OpenProject.open(folder / name) as project:
        for link in project.corpora.links():
            project.corpora.relocate(link, folder / corpora.get(link.id, link.path.name))
    return folder / name


@contextmanager
def opened_pack(path: Path, progress: Progress = silent) -> Iterator[Path]:
    """A pack's project file, with its other files beside it, until the block ends."""
    with scratch_folder() as folder:
        yield unpack(path, folder, progress)


def project_id_in(path: Path) -> str:
    with opened_pack(path) as project, closing(Dictionary(project)) as dictionary:
        return dictionary.project_id
