"""The user's work outside the project file, as backups and packs take it: media, taggers and corrections."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lexapp.corpus.derived import derived_from
from lexapp.corpus.edits_file import edits_files
from lexapp.corpus.header import header_at
from lexapp.corpus.keys import is_sealed
from lexapp.errors import LexappError
from lexapp.project.corpora.places import CorpusLink
from lexapp.project.opened import OpenProject
from lexapp.project.taggers.models import tagger_files
from lexapp.text.languages import base_language

# A "released tagger" lies beside the project, as version 1 kept it.
Role = Literal["media", "tagger", "released tagger", "edits"]
TAGGER_SUFFIX = ".lextagger"


@dataclass(frozen=True)
class Belonging:
    role: Role
    # Its own name, and where it is: in its place, or in a backup under another name.
    name: str
    file: Path
    # For edits: the id of their corpus's link, if that is known.
    link: str = ""

    def is_from(self, link: CorpusLink) -> bool:
        """Whether it may hold words of that corpus."""
        if self.role == "media":
            return False
        if origin := derived_from(self.file):
            return origin.corpus == link.corpus_id
        if self.role == "edits":
            return self.link == link.id or self.name.startswith(f"{link.path.name}.")
        return self.name.endswith(TAGGER_SUFFIX) and self.language == base_language(link.language)

    @property
    def language(self) -> str:
        """A tagger's."""
        parts = self.name.removesuffix(TAGGER_SUFFIX).split(" - ")
        return base_language(parts[-1] if self.role == "released tagger" else parts[0])


def belongings(project: OpenProject) -> list[Belonging]:
    found = [Belonging("media", file.name, file) for file in project.dictionary.media.files()]
    # This comes before the taggers, since opening a corpus may move and rewrite them.
    edits = [each for link in project.corpora.links() for each in _edits(project, link)]
    for file in tagger_files(project):
        if _is_plain_file(file) and file.suffix in (TAGGER_SUFFIX, ".key", ".json"):
            in_folder = file.parent == project.tagger_folder.path
            found.append(Belonging("tagger" if in_folder else "released tagger", file.name, file))
    return found + edits


def is_exposed(belonging: Belonging, links: list[CorpusLink]) -> bool:
    """Whether it has in clear the words of a corpus that is encrypted. The next unlocking seals it."""
    if belonging.role == "media":
        return False
    origin = derived_from(belonging.file)
    with belonging.file.open("rb") as file:
        if (origin and origin.key) or is_sealed(file.read(64)):
            return False
    headers = (header_at(link.path) for link in links if link.found and belonging.is_from(link))
    return any(header and header.lock for header in headers)


def _edits(project: OpenProject, link: CorpusLink) -> Iterator[Belonging]:
    if link.found and not edits_files(link.path):
        # Opening fetches the edits of a corpus that was moved without them.
        with suppress(LexappError, OSError):
            project.corpora.open(link)
    for file in filter(_is_plain_file, edits_files(link.path)):
        origin = derived_from(file)
        if link.found or (origin and origin.corpus == link.corpus_id):
            yield Belonging("edits", file.name, file, link.id)


def _is_plain_file(file: Path) -> bool:
    return file.is_file() and not file.is_symlink()
