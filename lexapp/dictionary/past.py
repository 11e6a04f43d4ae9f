"""The versions of an entry that a file may have been exported from."""

from collections.abc import Iterator

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.history import revisions_of, version
from lexapp.dictionary.nodes import Node
from lexapp.messages import Message, tr


def import_label(name: str) -> Message:
    return tr("Import {name}", name=name)


def past_versions(dictionary: Dictionary, entry_id: str) -> Iterator[Node]:
    """The latest first, even of a deleted entry. The history is read only if more than that is asked for."""
    if "/" in entry_id:
        return
    if last := dictionary.get(entry_id):
        yield last
    for _, entry in _history(dictionary, entry_id):
        if entry != last:
            yield (last := entry)


def last_imported(dictionary: Dictionary, entry_id: str, name: str) -> Node | None:
    """The version that a file of this name last made."""
    return next(
        (entry for label, entry in _history(dictionary, entry_id) if label == import_label(name)), None
    )


def _history(dictionary: Dictionary, entry_id: str) -> Iterator[tuple[str, Node]]:
    """An import that was undone never happened, so that the same file can be imported again."""
    undone = ""
    reached = False
    undoing_import = tr("Undo: {label}", label=import_label(""))
    for revision in revisions_of(dictionary, entry_id):
        if undone:
            if tr("Undo: {label}", label=revision.label) == undone:
                reached = True
                continue
            if not reached:
                continue
        undone = revision.label if revision.label.startswith(undoing_import) else ""
        reached = False
        if not revision.deleted and (found := version(dictionary, revision.seq)) and found.after:
            yield revision.label, found.after
