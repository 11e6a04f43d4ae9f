"""Making a project file that appears only once it is whole."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from lexapp.dictionary.database import Database
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.file.copying import clear_journal
from lexapp.dictionary.file.working_copy import discard_copies_at
from lexapp.dictionary.schema import Schema
from lexapp.dictionary.side_folders import MEDIA, TAGGERS, SideFolder
from lexapp.files import replacing


@contextmanager
def new_project(
    path: Path, languages: Sequence[str], title: str = "", schema: Schema | None = None
) -> Iterator[Dictionary]:
    """A project without entries, which takes the place of whatever is at `path` if the block succeeds."""
    with replacing_project(path) as draft:
        Dictionary.create(draft, languages, title or path.stem, schema).close()
        with _filling(path, draft) as dictionary:
            yield dictionary


@contextmanager
def new_copy(path: Path, project_id: str) -> Iterator[Dictionary]:
    """The same for a copy of a project. It has no revisions yet, not even those of the schema."""
    with replacing_project(path) as draft:
        Database.create(draft)
        with closing(Dictionary(path, copy=draft)) as dictionary:
            dictionary.set_local("project", project_id)
        with _filling(path, draft) as dictionary:
            yield dictionary


@contextmanager
def replacing_project(path: Path) -> Iterator[Path]:
    """`replacing`, after which nothing of the earlier file at the path can come back into the new one."""
    with replacing(path) as draft:
        yield draft
        clear_journal(path)
    discard_copies_at(path)


@contextmanager
def _filling(path: Path, draft: Path) -> Iterator[Dictionary]:
    with closing(Dictionary(path, copy=draft)) as dictionary:
        for suffix in (MEDIA, TAGGERS):
            SideFolder(dictionary, suffix).disown()
        media = dictionary.media.folder
        had_media = media.exists()
        try:
            yield dictionary
        except BaseException:
            if not had_media:
                shutil.rmtree(media, ignore_errors=True)
            raise
