"""Writing a project's entries to a file, with whatever belongs beside it."""

import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lexapp.dictionary.filters import filter_named, select
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.registry import FORMATS, format_for
from lexapp.messages import Message, plural, tr
from lexapp.progress import Progress, silent
from lexapp.project.exchange.outputs import check_output_file
from lexapp.project.opened import OpenProject


@dataclass(frozen=True)
class ExportResult:
    format: str
    entries: int
    files_beside: int
    conflicts: int
    # The label of each field that the format has no place for, and how often it went into a note.
    carried: Mapping[str, int]

    def lines(self) -> list[Message]:
        lines = [plural("Exported {count:,} entry.", "Exported {count:,} entries.", self.entries)]
        if self.files_beside:
            lines.append(tr("Files written beside it: {count:,}", count=self.files_beside))
        if self.conflicts:
            lines.append(
                tr(
                    "Conflicts not settled yet, of which only one side was exported: {count:,}",
                    count=self.conflicts,
                )
            )
        if self.carried:
            lines.append(
                tr(
                    "{format} has no place for these, so they went into notes or extension fields: {fields}",
                    format=FORMATS[self.format].label,
                    fields=", ".join(f"{label} ({count:,})" for label, count in self.carried.items()),
                )
            )
        return lines


def export(
    project: OpenProject,
    path: Path,
    format_name: str = "",
    *,
    ids: Sequence[str] | None = None,
    saved_filter: str = "",
    names: Mapping[str, str] | None = None,
    replace: bool = False,
    progress: Progress = silent,
) -> ExportResult:
    """Write all entries, or those among `ids` and in a saved filter. The format is by default the ending's.

    `names` renames elements. Without `replace`, no file is overwritten, beside the output either.
    """
    check_output_file(project, path, replace)
    chosen = format_for(path, format_name)
    if names and not chosen.renamable:
        raise LexappError(tr("{format} has fixed names, which cannot be changed.", format=chosen.label))
    if saved_filter:
        passing = select(project.dictionary, filter_named(project.dictionary, saved_filter), progress)
        ids = passing if ids is None else project.dictionary.index.in_order(set(passing) & set(ids))
    return project.run(partial(_write, project.path, path, chosen.name, ids, names or {}, replace), progress)


def element_names(project: OpenProject, format_name: str, ids: Sequence[str]) -> list[str]:
    """Those that exporting these entries would use and that the user may change."""
    chosen = FORMATS[format_name]
    outgoing = Outgoing(project.dictionary, chosen.family, ids, project.path)
    return chosen.renamable(outgoing) if chosen.renamable else []


def _write(
    project: Path,
    path: Path,
    format_name: str,
    ids: Sequence[str] | None,
    names: Mapping[str, str],
    replace: bool,
    progress: Progress,
) -> ExportResult:
    chosen = FORMATS[format_name]
    zipped = chosen.can_be_zipped and path.suffix.lower() == ".zip"
    with OpenProject.open(project) as opened, replacing(path) as draft:
        dictionary = opened.dictionary
        ids = dictionary.index.ids() if ids is None else ids
        outgoing = Outgoing(dictionary, chosen.family, ids, path, names, progress)
        chosen.write(outgoing, draft)
        conflicts = len(open_conflicts(dictionary))
        if zipped:
            _zip(outgoing, draft, chosen.suffixes[0])
        else:
            _put_beside(outgoing, replace)
    beside = 0 if zipped else len(outgoing.beside)
    return ExportResult(format_name, len(ids), beside, conflicts, dict(outgoing.carried.most_common()))


def _content(file: bytes | Path) -> bytes:
    return file.read_bytes() if isinstance(file, Path) else file


def _zip(outgoing: Outgoing, draft: Path, suffix: str) -> None:
    stem = outgoing.path.stem
    with replacing(draft) as packed, zipfile.ZipFile(packed, "w") as archive:
        for name, file in {stem + suffix: draft, **outgoing.beside}.items():
            # Without a date, the same dictionary gives the same bytes.
            archive.writestr(zipfile.ZipInfo(f"{stem}/{name}"), _content(file), zipfile.ZIP_DEFLATED)


def _put_beside(outgoing: Outgoing, replace: bool) -> None:
    places = {outgoing.path.parent / name: file for name, file in outgoing.beside.items()}
    new = {
        place: file
        for place, file in places.items()
        if not place.exists() or place.read_bytes() != _content(file)
    }
    if not replace and (taken := [place for place in new if place.exists()]):
        raise LexappError(
            tr(
                "{taken} already exists and differs. Export to another folder, or add --force to replace it.",
                taken=taken[0],
            )
        )
    for place, file in new.items():
        place.parent.mkdir(exist_ok=True)
        with replacing(place, sweep=False) as draft:
            draft.write_bytes(_content(file))
