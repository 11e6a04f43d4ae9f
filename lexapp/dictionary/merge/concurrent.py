"""Storing an edit that began from a version which another writer may have changed since."""

from lexapp.dictionary import heads
from lexapp.dictionary.bodies import decode_entry, encode
from lexapp.dictionary.combining import combine
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.kinds import DECISION
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.restructuring import put_with_inverses
from lexapp.revisions.choices import Clash
from lexapp.revisions.ids import COMBINED
from lexapp.revisions.lineage import Body


def edit_from(dictionary: Dictionary, base: Node, edited: Node) -> Node:
    """Make the change from `base` to `edited`, in a transaction, and return the entry as stored.

    Where it contradicts another writer's, this one is shown and a conflict holds both.
    """
    current = dictionary.get(base.id)
    if current == base:
        put_with_inverses(dictionary, current, edited)
    elif edited != base:
        body, clashes = _applied(dictionary, base, edited, dictionary.store.read(base.id))
        assert body
        before = dictionary.store.locate("entry", base.id)[1]
        # An entry that came with a merge, which has been undone, has no version to contradict.
        if clashes and dictionary.store.revisions.of(base.id):
            _branch(dictionary, base, edited, body)
        put_with_inverses(dictionary, current, decode_entry(body))
        if clashes:
            _reopen(dictionary, base.id, before)
    return dictionary.get(base.id) or edited


def _reopen(dictionary: Dictionary, entry_id: str, before: int | None) -> None:
    """The same edit, made again after it was undone, has the same conflict, which is open again."""
    after = dictionary.store.locate("entry", entry_id)[1]
    for conflict in heads.conflicts_between(dictionary.store, "entry", entry_id, before, after):
        dictionary.write(DECISION, conflict, None)


def _applied(dictionary: Dictionary, base: Node, edited: Node, version: Body) -> tuple[Body, list[Clash]]:
    return combine(dictionary.kinds, "entry", base.id, encode(base), encode(edited), version, True)


def _branch(dictionary: Dictionary, base: Node, edited: Node, shown: bytes) -> None:
    """Record the edit as if it had been made in another copy, before the change that it contradicts."""
    store = dictionary.store
    # A run of typing may have replaced every such revision. The branch then starts from nothing.
    parent = ""
    body = shown
    for revision in store.revisions.of(base.id):
        if not revision.deleted and not revision.id.startswith(COMBINED):
            version = store.revisions.body(revision.seq)
            applied, clashes = _applied(dictionary, base, edited, version)
            # One that already has the edit, which was then undone, would contradict nothing.
            if applied and applied != version and not clashes:
                parent = revision.id
                body = applied
                break
    row = store.write_branch("entry", base.id, parent, body, shown)
    store.changed(row, "entry", base.id)
    heads.reconcile(store, "entry", base.id)
