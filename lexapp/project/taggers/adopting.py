"""Taking charge of tagger files that no corpus knows of: those of version 1, and those that came bare."""

from contextlib import suppress
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.corpora.links import CorpusLink
from lexapp.project.opened import OpenProject
from lexapp.project.taggers.models import BUNDLED_NAME, choices, list_taggers, released_files, take_in_file

if TYPE_CHECKING:
    from lexapp.corpus import Corpus


def adopt_taggers(project: OpenProject) -> None:
    """When a project opens. From then on, each corpus that it opens takes in the taggers of its language."""
    _gather(project)
    project.corpora.on_open.append(lambda link, corpus: _put_in_envelopes(project, link, corpus))
    for language, name in choices(project).items():
        taggers = list_taggers(project, language)
        if name != BUNDLED_NAME and name not in (kept.name for kept in taggers):
            project.notices.append(
                tr(
                    "The tagger “{name}” is missing from {folder}. Restore a backup, or choose another.",
                    name=name,
                    folder=project.tagger_folder.path,
                )
            )


def _gather(project: OpenProject) -> None:
    for path, language in released_files(project).items():
        try:
            take_in_file(project, language, tr("This project's own tagger"), path)
        except OSError:
            project.notices.append(
                tr("The tagger {path} cannot be used until its folder can be written to.", path=path)
            )


def _put_in_envelopes(project: OpenProject, link: CorpusLink, corpus: "Corpus") -> None:
    from lexapp.corpus.derived import adopt, derived_from
    from lexapp.corpus.keys import is_sealed

    current = project.corpora.current(link.language)
    is_current = current is not None and current.id == link.id
    for path in (kept.path for kept in list_taggers(project, link.language) if kept.path):
        # What is sealed for another corpus waits for that one, and what is damaged is reported when used.
        with suppress(LexappError, OSError):
            if not derived_from(path) and (is_current or is_sealed(path.read_bytes())):
                adopt(path, corpus.secrets)
    # The folder may have been moved, copied or unpacked since its files' places were recorded.
    for path in project.tagger_folder.path.glob("[!.]*"):
        with suppress(LexappError, OSError):
            if (origin := derived_from(path)) and origin.corpus == corpus.id:
                adopt(path, corpus.secrets)
