"""Writing a project's entries to a file, with whatever belongs beside it."""

import zipfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from lexapp.dictionary import Dictionary
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.formats import FORMATS
from lexapp.formats.outgoing import Outgoing
from lexapp.messages import tr
from lexapp.progress import Progress, silent


def export(
    project: Path,
    path: Path,
    format_name: str,
    ids: Sequence[str] | None = None,
    names: Mapping[str, str] | None = None,
    replace: bool = True,
    progress: Progress = silent,
) -> list[str]:
    """Returns the lines of a report. Without `replace`, no file beside the output is overwritten either."""
    if path.exists() and path.samefile(project):
        raise LexappError(tr("{path} is the project itself. Choose another name.", path=path))
    with closing(Dictionary(project)) as dictionary, replacing(path) as draft:
        outgoing = Outgoing(
            dictionary,
            format_name,
            dictionary.index.ids() if ids is None else ids,
            path,
            names or {},
            progress,
        )
        FORMATS[format_name].codec.write(outgoing, draft)
        conflicts = len(open_conflicts(dictionary))
        if format_name == "lift" and path.suffix.lower() == ".zip":
            _zip(outgoing, draft)
        else:
            _put_beside(outgoing, replace)
    lines = [f"Entries exported: {len(outgoing.ids):,}"]
    lines += [f"Files written beside it: {len(outgoing.beside):,}"] * bool(
        outgoing.beside and path.suffix.lower() != ".zip"
    )
    if conflicts:
        lines.append(f"Conflicts not settled yet, of which only one side was exported: {conflicts:,}")
    if carried := ", ".join(f"{label} ({count:,})" for label, count in outgoing.carried.most_common()):
        lines.append(
            f"{FORMATS[format_name].label} has no place for these, so they went into notes or extension "
            f"fields: {carried}"
        )
    return lines


def _content(file: bytes | Path) -> bytes:
    return file.read_bytes() if isinstance(file, Path) else file


def _zip(outgoing: Outgoing, draft: Path) -> None:
    stem = outgoing.path.stem
    with replacing(draft) as packed, zipfile.ZipFile(packed, "w") as archive:
        for name, file in {f"{stem}.lift": draft, **outgoing.beside}.items():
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
        with replacing(place) as draft:
            draft.write_bytes(_content(file))
