"""Merging a colleague's copy of the project, which is only read."""

import filecmp
from collections.abc import Container
from contextlib import closing
from pathlib import Path

from lexapp.dictionary.bodies import decode_entry
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.merge.intake import Arrivals, Intake, lacking, outgoing_ids, outgoing_run, parcels
from lexapp.dictionary.nodes import Node
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent

_PAGE = 2000


def merge_copy(
    dictionary: Dictionary, path: Path, progress: Progress = silent, *, known_as: Path | None = None
) -> Arrivals:
    """Take in everything that the other copy has and this one lacks, as one undo step.

    `known_as` is the file that the user chose, if the copy was unpacked from it.
    """
    named = known_as or path
    if dictionary.path.exists() and path.samefile(dictionary.path):
        raise LexappError(tr("{path} is this project itself. Choose a colleague's copy of it.", path=named))
    report = Arrivals()
    with closing(Dictionary(path)) as other:
        other.database.execute("PRAGMA query_only=ON")
        # One view of the file, should its owner be typing in it.
        other.database.execute("BEGIN")
        if other.project_id != dictionary.project_id:
            raise LexappError(
                tr(
                    "{path} is another project (“{title}”), not a copy of this one, so the two have no "
                    "history to merge. To add its entries, export it and import that file.",
                    path=named,
                    title=other.title,
                )
            )
        with dictionary.transaction(tr("Merge {name}", name=named.name), progress=progress):
            intake = Intake(dictionary, report)
            last = other.store.revisions.newest()
            after = _shared_start(dictionary, other)
            while page := outgoing_ids(other, after, _PAGE):
                progress(tr("Comparing the copies"), after / last)
                for parcel in parcels(other, [page[name] for name in lacking(dictionary, page)]):
                    intake.add(parcel)
                after = max(page.values())
            if report.unreadable:
                raise LexappError(
                    tr("{path} is damaged, so nothing was merged. Ask for a new copy.", path=named)
                )
            intake.finish(progress)
            _take_media(dictionary, other, report, progress)
    return report


def _shared_start(dictionary: Dictionary, other: Dictionary) -> int:
    """A place up to which both hold the same revisions, as files copied from one another do."""
    after = 0
    while (run := outgoing_run(other, after, _PAGE))[1] and run == outgoing_run(dictionary, after, _PAGE):
        after = run[1]
    return after


def _take_media(dictionary: Dictionary, other: Dictionary, report: Arrivals, progress: Progress) -> None:
    theirs = {file.name: file for file in other.media.files()}
    ours = {file.name: file for file in dictionary.media.files()}
    for name in theirs.keys() - ours.keys():
        progress(tr("Copying pictures and sounds"), None)
        dictionary.media.add(name, theirs[name].read_bytes())
        report.media += 1
    if not (both := ours.keys() & theirs.keys()):
        return
    # Two people may each have added a photo.jpg. What comes in then gets a name of its own.
    for entry in dictionary.entries([key for key, came in report.arrivals.items() if came.kind == "entry"]):
        before = dictionary.store.revisions.body(report.arrivals[entry.id].before)
        known = {(node.id, node.text) for node in decode_entry(before).walk()} if before else set()
        for node in media_nodes(dictionary, entry, both):
            mine = ours[node.text]
            yours = theirs[node.text]
            if (node.id, node.text) not in known and not filecmp.cmp(mine, yours, shallow=False):
                name = dictionary.media.add(node.text, yours.read_bytes())
                rename_media(dictionary, entry.id, node, name)
                report.media += 1


def media_nodes(dictionary: Dictionary, entry: Node, names: Container[str]) -> list[Node]:
    return [n for n in entry.walk() if dictionary.schema[n.field].kind == "media" and n.text in names]


def rename_media(dictionary: Dictionary, entry_id: str, node: Node, name: str) -> None:
    dictionary.edit(entry_id, lambda entry: entry.replaced(node.with_text(name)))
