"""Changes to many entries, in the shape that a child process takes."""

from collections.abc import Sequence

from lexapp.dictionary import replacing, reshaping, reversal
from lexapp.messages import Message
from lexapp.progress import Progress
from lexapp.project.opened import OpenProject


def apply_edit(
    edit: replacing.BulkEdit, ids: Sequence[str], label: Message, project: OpenProject, progress: Progress
) -> int:
    return replacing.apply(project.dictionary, edit, ids, label, progress)


def apply_reshaping(
    change: reshaping.Reshaping, label: Message, project: OpenProject, progress: Progress
) -> int:
    return reshaping.reshape(project.dictionary, change, label, progress)


def reverse_entries(
    ids: Sequence[str], only: frozenset[str], label: Message, project: OpenProject, progress: Progress
) -> list[str]:
    return reversal.reverse(project.dictionary, ids, label, only, progress)


def apply_settings(
    title: str, languages: Sequence[str], label: Message, project: OpenProject, progress: Progress
) -> None:
    with project.dictionary.transaction(label, progress=progress):
        project.dictionary.update_settings(title=title)
        reshaping.set_languages(project.dictionary, languages)
