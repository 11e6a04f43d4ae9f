"""Keeping every node id unique in the whole dictionary. It is seen to as each transaction ends.

A node that the user puts into a second entry is a copy, and is stored under a new id. A node may also stand
twice though nobody copied it: two people moved it to different entries, or a revision comes from a version
of lexapp that let ids repeat. Such revisions are left as they are, and the entry's head becomes a repair of
them. Like a combination, a repair follows from the revisions alone and is never exchanged. So copies agree
on it, and it goes away with its cause.
"""

from collections import defaultdict
from collections.abc import Container, Iterable

from lexapp.dictionary import heads
from lexapp.dictionary.bodies import decode_entry, encode
from lexapp.dictionary.index import NODES, SHARED, EntryIndex, Suspects
from lexapp.dictionary.node_ids import (
    derived_ids,
    family,
    is_derived,
    new_node_id,
    overlapping,
)
from lexapp.dictionary.nodes import Node, retargeted
from lexapp.dictionary.store import Store
from lexapp.dictionary.twins import distinct, ids_in, renamed
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.revisions.ids import COMBINED

# The local fact that tells whether the file has been written by a version that does not index node ids.
_CHECKED = "ids checked"


class Uniqueness:
    def __init__(self, store: Store, index: EntryIndex) -> None:
        self._store = store
        self._index = index
        self._database = store.database

    def enforce(self) -> None:
        suspects = self._index.suspects
        while suspects:
            trees = self._related(self._suspected(suspects))
            copied = self._rename_copies(trees, suspects.typed)
            suspects.clear()
            if copied:
                suspects.rows.update(trees)
            else:
                self._repair(trees)
                # The repairs' own heads need no second look.
                suspects.clear()
        suspects.clear()

    def _suspected(self, suspects: Suspects) -> set[int]:
        rows = set(suspects.rows)
        for bucket in suspects.buckets:
            held = self._database.execute(
                "SELECT row, key FROM keys WHERE kind = ? AND key > ? AND key < ?",
                (NODES, bucket, f"{bucket}~"),
            )
            if len(held) > 1:
                rows |= overlapping(held)
        return rows | self._sharing(suspects.families)

    def _sharing(self, families: Iterable[str]) -> set[int]:
        query = "SELECT row FROM keys WHERE kind = ? AND key = ?"
        return {row for name in families for row in self._database.column(query, (SHARED, name))}

    def _related(self, rows: set[int]) -> dict[int, Node]:
        """The entries as written, by row, with all others that are known to share a family with one."""
        trees = {}
        seen = set(rows)
        asked: set[str] = set()
        waiting = list(rows)
        while waiting:
            row = waiting.pop()
            if body := self._store.revisions.body(heads.written_head(self._store, row)):
                trees[row] = decode_entry(body)
            query = "SELECT key FROM keys WHERE row = ? AND kind = ?"
            families = set(self._database.column(query, (row, SHARED))) - asked
            asked |= families
            more = self._sharing(families) - seen
            seen |= more
            waiting += more
        return dict(sorted(trees.items(), key=lambda item: item[1].id))

    def _rename_copies(self, written: dict[int, Node], typed: set[int]) -> bool:
        """Give new ids to the nodes that were put where they had not been, while another entry has them."""
        earlier = {row: self._earlier_ids(row) for row in typed.intersection(written)}
        if not earlier:
            return False
        trees = {row: decode_entry(self._store.read(tree.id) or b"") for row, tree in written.items()}
        new: dict[int, dict[str, str]] = defaultdict(dict)
        for node_id, rows in _doubled(trees).items():
            newcomers = [
                row
                for row in rows
                if row in earlier and node_id not in earlier[row] and trees[row].id != node_id
            ]
            for row in newcomers[1:] if newcomers == rows else newcomers:
                new[row][node_id] = new_node_id()
        for row, ids in new.items():
            entry = retargeted(renamed(trees[row], ids), ids)
            self._store.write("entry", entry.id, encode(entry))
            self._store.changed(row, "entry", entry.id)
        return bool(new)

    def _earlier_ids(self, row: int) -> set[str]:
        revisions = self._store.revisions
        (written,) = revisions.select("v.seq = ?", heads.written_head(self._store, row))
        bodies = (revisions.body(revisions.place_of(parent)) for parent in written.parents)
        return {node_id for body in bodies if body for node_id in ids_in(decode_entry(body))}

    def _repair(self, written: dict[int, Node]) -> None:
        trees = {row: distinct(tree) for row, tree in written.items()}
        taken = {node_id for tree in trees.values() for node_id in ids_in(tree)}
        new: dict[int, dict[str, str]] = defaultdict(dict)
        for node_id, rows in sorted(_doubled(trees).items()):
            for row in rows[1:]:
                free = next(other for other in derived_ids(node_id, trees[row].id) if other not in taken)
                new[row][node_id] = free
                taken.add(free)
        holders: dict[str, set[int]] = defaultdict(set)
        for row, tree in trees.items():
            repaired = renamed(tree, new[row])
            heads.show(self._store, row, tree.id, None if repaired == written[row] else encode(repaired))
            self._database.execute("DELETE FROM keys WHERE row = ? AND kind = ?", (row, SHARED))
            for node in tree.walk():
                holders[family(node.id)].add(row)
        self._database.connection.executemany(
            "INSERT INTO keys VALUES (?, ?, ?)",
            [(row, SHARED, name) for name, rows in holders.items() if len(rows) > 1 for row in rows],
        )

    # Files that an earlier version has written

    def _state(self) -> str:
        aside = self._database.value("SELECT count(*) FROM aside")
        return f"[{self._store.revisions.newest()}, {aside}]"

    def is_behind(self) -> bool:
        checked = self._database.value("SELECT value FROM local WHERE name = ?", (_CHECKED,))
        return bool(checked != self._state())

    def note_checked(self) -> None:
        if self.is_behind():
            self._database.execute("REPLACE INTO local VALUES (?, ?)", (_CHECKED, self._state()))

    def catch_up(self, own_profiles: Container[str], progress: Progress) -> None:
        """Index and repair the entries that such a version wrote. In a transaction that is no step."""
        database = self._database
        suspects = self._index.suspects
        rows = database.execute(
            "SELECT e.row, e.id, e.language, v.seq, v.id FROM entries e CROSS JOIN records r USING (row) "
            "CROSS JOIN revisions v ON v.seq = r.head "
            "WHERE NOT EXISTS (SELECT 1 FROM keys WHERE row = e.row AND kind = ?)",
            (NODES,),
        )
        for done, (row, entry_id, language, head, head_id) in enumerate(rows):
            if done % 500 == 0:
                progress(tr("Checking entries"), done / len(rows))
            ids = [node.id for node in decode_entry(self._store.revisions.body(head) or b"").walk()]
            if language in own_profiles:
                # That version did not always sort again when an alphabet was edited.
                self._store.changed(row, "entry", entry_id)
            else:
                self._index.put_fingerprints(row, ids)
            if len(set(ids)) < len(ids) or head_id.startswith(COMBINED):
                suspects.rows.add(row)
        suspects.families.update(database.column("SELECT DISTINCT key FROM keys WHERE kind = ?", (SHARED,)))
        written = {row for row, *_ in rows}
        for row, entry_id in heads.with_combinations(self._store):
            if row in written and self._has_had_twins(entry_id):
                heads.combine_afresh(self._store, entry_id)
        self.enforce()

    def _has_had_twins(self, entry_id: str) -> bool:
        """If so, the earlier version may have lost text in combining its revisions."""
        revisions = self._store.revisions
        for revision in revisions.of(entry_id):
            if body := revisions.body(revision.seq):
                ids = [node.id for node in decode_entry(body).walk()]
                if len(set(ids)) < len(ids) or any(map(is_derived, ids)):
                    return True
        return False


def _doubled(trees: dict[int, Node]) -> dict[str, list[int]]:
    """The ids that several entries hold, with their rows. An entry whose own id it is comes first."""
    holders: dict[str, list[int]] = defaultdict(list)
    for row, tree in trees.items():
        holders[tree.id].append(row)
    for row, tree in trees.items():
        for node_id in ids_in(tree) - {tree.id}:
            holders[node_id].append(row)
    return {node_id: rows for node_id, rows in holders.items() if len(rows) > 1}
