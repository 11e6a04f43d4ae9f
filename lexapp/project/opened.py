"""A dictionary together with its corpora."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lexapp.corpus.derived import note_derived
from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.creating import new_project
from lexapp.dictionary.editing import new_entry
from lexapp.dictionary.file.guard import FileGuard
from lexapp.dictionary.released_media import claim_left_media
from lexapp.dictionary.side_folders import MEDIA, TAGGERS, SideFolder
from lexapp.errors import LexappError
from lexapp.files import remove_dead_drafts
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent
from lexapp.project.corpora.links import Corpora, CorpusLink
from lexapp.project.document_kinds import project_kinds
from lexapp.project.jobs import Runner, run_here

if TYPE_CHECKING:
    from lexapp.corpus import Corpus

SUFFIX = ".lexproject"


class OpenProject:
    """What every workflow works on. `Project` adds the workflows themselves."""

    def __init__(self, dictionary: Dictionary, run: Runner = run_here, file: FileGuard | None = None) -> None:
        """Without `file` the dictionary is a draft, which no other program touches."""
        self.run = run
        self.dictionary = dictionary
        dictionary.kinds.include(project_kinds)
        self._file = file
        self.tagger_folder = SideFolder(dictionary, TAGGERS)
        # What the user should be told: side files that are missing, and what happened to the project's file.
        self.notices: list[Message] = file.notices if file else []
        self.corpora = Corpora(dictionary, run, self.notices)

    @property
    def path(self) -> Path:
        """It follows the file, should that be renamed while it is open."""
        return self.dictionary.path

    @property
    def file(self) -> FileGuard:
        assert self._file is not None, "a draft has no file of its own"
        return self._file

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        language: str,
        translations: Sequence[str] = (),
        title: str = "",
        schema: Schema | None = None,
        *,
        replace: bool = False,
    ) -> Self:
        """Make a project whose headwords are in `language`, to be translated into any others."""
        path = Path(path).absolute()
        if path.exists() and not replace:
            raise LexappError(tr("{path} already exists. Choose another name.", path=path))
        languages = list(dict.fromkeys(map(language_code, (language, *translations))))
        with new_project(path, languages, title, schema):
            pass
        return cls.open(path)

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str],
        author: str = "",
        *,
        run: Runner = run_here,
        progress: Progress = silent,
    ) -> Self:
        """`run` carries the long parts of workflows. The window has them done in a child process."""
        file = FileGuard(Path(path).absolute(), author)
        try:
            project = cls(file.dictionary, run, file)
            project.dictionary.refresh_index(progress)
            claim_left_media(project.dictionary, progress)
            project._fetch_folders()
        except BaseException:
            with suppress(LexappError):
                file.close()
            raise
        return project

    def _fetch_folders(self) -> None:
        media = SideFolder(self.dictionary, MEDIA)
        if not media.fetch():
            self.notices.append(
                tr(
                    "The project's pictures and sounds are missing. Put their folder, {name}, back beside "
                    "the project, or restore a backup.",
                    name=media.path.name,
                )
            )
        if not self.tagger_folder.fetch():
            self.notices.append(
                tr(
                    "The project's taggers are missing. Put their folder, {name}, back beside the project, "
                    "or restore a backup.",
                    name=self.tagger_folder.path.name,
                )
            )
        remove_dead_drafts(media.path)
        # They may have just been moved or copied, and encrypting their corpus must still reach them.
        for file in self.tagger_folder.path.glob("[!.]*"):
            note_derived(file)

    def take_notices(self) -> list[Message]:
        """Those that have not been told yet."""
        return [self.notices.pop(0) for _ in range(len(self.notices))]

    def save(self) -> None:
        """Every change is saved as it is made. After another program has written over the file, this brings
        the file up to date without the usual wait for a download to end. Closing does so too."""
        self.file.save()

    def close(self) -> None:
        self.corpora.close()
        (self._file or self.dictionary).close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def add_entry(self, headword: str, pos: str = "", language: str | None = None) -> Node:
        with self.dictionary.transaction(tr("New entry")):
            return self.dictionary.put(new_entry(self.dictionary, headword, language, pos))

    def find(self, headword: str, language: str | None = None) -> list[Node]:
        """The entries with this headword, but for case and accents."""
        ids = self.dictionary.index.spelled(language or self.dictionary.languages[0], headword)
        return list(self.dictionary.entries(ids))

    def languages(self) -> list[str]:
        """The dictionary's languages, then any others that have a corpus."""
        return list(dict.fromkeys([*self.dictionary.languages, *(c.language for c in self.corpora.links())]))

    def attach_corpus(self, path: str | os.PathLike[str], password: str | None = None) -> CorpusLink:
        """Make a corpus file the project's corpus for the language that it is in."""
        return self.corpora.attach(Path(path), password=password)

    def corpus(self, language: str | None = None, password: str | None = None) -> "Corpus | None":
        """The current corpus of a language, by default that of the headwords. The project closes it."""
        link = self.corpora.current(language or self.dictionary.languages[0])
        return self.corpora.open(link, password) if link else None


def language_code(typed: str) -> str:
    first, *rest = typed.strip().replace("_", "-").split("-")
    code = "-".join([first.lower(), *rest])
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]+)*", code):
        raise LexappError(
            tr(
                "“{typed}” is not a language code. Use one such as en, nso or fa; und if there is none.",
                typed=typed,
            )
        )
    return code
