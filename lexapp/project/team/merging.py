"""Merging a colleague's copy of a project: its dictionary, and the corrections of its corpora."""

from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path

from lexapp.dictionary import Dictionary
from lexapp.dictionary.file.copying import identify
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.merge.intake import Arrivals
from lexapp.errors import LexappError
from lexapp.progress import Progress, silent
from lexapp.project.corpora.places import read_links
from lexapp.project.opened import OpenProject
from lexapp.project.storage import packing, staging
from lexapp.project.team.conflicts import disputes
from lexapp.project.team.corpora import not_exchanged, open_corpora, take_corrections
from lexapp.project.team.outcome import Outcome


def merge(project: OpenProject, path: Path, progress: Progress = silent) -> Outcome:
    """Take in a project file or a pack, which is only read. The dictionary's part is one undo step."""
    with packing.opened_pack(path, progress) if _is_pack(path) else nullcontext(path) as copy:
        outcome = Outcome(staging.change(project, partial(_merge_dictionary, copy, path), progress))
        _merge_corrections(project, copy, path.name, outcome)
    outcome.conflicts = len(disputes(project))
    return outcome


def is_copy(project: OpenProject, path: Path) -> bool:
    """Whether a project file or pack holds another copy of this project."""
    try:
        if _is_pack(path):
            return packing.project_id_in(path) == project.dictionary.project_id
        return not path.samefile(project.path) and identify(path)[0] == project.dictionary.project_id
    except (LexappError, OSError):
        return False


def _is_pack(path: Path) -> bool:
    return path.suffix.lower() == packing.SUFFIX


def _merge_dictionary(copy: Path, chosen: Path, project: OpenProject, progress: Progress) -> Arrivals:
    return merge_copy(project.dictionary, copy, progress, known_as=chosen)


def _merge_corrections(project: OpenProject, copy: Path, source: str, outcome: Outcome) -> None:
    with closing(Dictionary(copy)) as other:
        places = {link.id: link.path for link in read_links(other)}
    for link, corpus in open_corpora(project, outcome.warnings):
        from lexapp.corpus.edits_file import edits_files

        try:
            for file in edits_files(places[link.id]) if link.id in places else ():
                take_corrections(link, corpus, file.read_bytes(), source, outcome)
        except LexappError as error:
            outcome.warnings.append(not_exchanged(link, error))
