"""Who changed what and when, and bringing back any version of an entry."""

from collections.abc import Iterator
from dataclasses import dataclass

from lexapp.dictionary.bodies import decode_entry
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.kinds import RENAMED
from lexapp.dictionary.node_ids import new_node_id
from lexapp.dictionary.nodes import Node, retargeted
from lexapp.dictionary.references import holder, referrers, targets
from lexapp.dictionary.replacing import mapped
from lexapp.dictionary.reshaping import with_values_renamed
from lexapp.dictionary.restructuring import put_with_inverses
from lexapp.dictionary.revisions import Revision
from lexapp.dictionary.schema import HEADED
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.revisions.ids import COMBINED

_SCAN = 20_000
_PAGE = 400


@dataclass(frozen=True)
class Version:
    revision: Revision
    # None where the entry did not exist yet, or was deleted.
    before: Node | None
    after: Node | None

    @property
    def entry(self) -> Node | None:
        """What restoring it brings back: of a deletion, the entry as it last was."""
        return self.after or self.before


def version(dictionary: Dictionary, seq: int) -> Version | None:
    """None if a run of typing has since taken this revision's place."""
    revisions = dictionary.store.revisions
    with dictionary.database.lock:
        if not (found := revisions.select("v.seq = ?", seq)):
            return None
        parents = [p.seq for parent in found[0].parents[:1] for p in revisions.select("v.id = ?", parent)]
        bodies = revisions.body(parents[0] if parents else None), revisions.body(seq)
    before, after = (None if body is None else decode_entry(body) for body in bodies)
    return Version(found[0], before, after)


def revisions_of(dictionary: Dictionary, entry_id: str) -> list[Revision]:
    """Newest first."""
    return dictionary.store.revisions.of(entry_id)


def latest(dictionary: Dictionary) -> Revision:
    """The last revision that reached this copy and counts."""
    return dictionary.store.revisions.select("1 ORDER BY v.seq DESC LIMIT 1")[0]


def edit_times(dictionary: Dictionary) -> dict[str, int]:
    """Entry id -> when it was last changed, for those changed since the step that made them."""
    query = (
        "SELECT r.id, max(v.time) FROM revisions v JOIN records r ON r.row = v.record "
        "WHERE v.parents != '' AND v.id NOT LIKE ? AND v.label != "
        "(SELECT label FROM revisions WHERE record = v.record ORDER BY seq LIMIT 1) GROUP BY v.record"
    )
    return dict(dictionary.database.execute(query, (f"{COMBINED}%",)))


def superseded(dictionary: Dictionary) -> Iterator[Node]:
    """Every version of any entry that is not its current one, read a page at a time."""
    revisions = dictionary.store.revisions
    for after in range(0, revisions.newest(), _PAGE):
        rows = dictionary.database.execute(
            "SELECT v.body, b.body FROM revisions v CROSS JOIN records r ON r.row = v.record "
            "LEFT JOIN revisions b ON b.seq = v.base WHERE v.seq > ? AND v.seq <= ? AND r.kind = 'entry' "
            "AND v.seq IS NOT r.head AND v.body IS NOT NULL AND v.seq NOT IN (SELECT seq FROM aside)",
            (after, after + _PAGE),
        )
        for row in rows:
            yield decode_entry(revisions.unpack(*row))


def recent(
    dictionary: Dictionary, author: str = "", deleted: bool = False, progress: Progress = silent
) -> list[int]:
    """The `seq` of every revision of an entry, newest first; with `deleted`, those of entries now deleted."""
    database = dictionary.database
    found = list[int]()
    gone = "AND v.body IS NULL AND v.seq = (SELECT head FROM records WHERE row = v.record)" if deleted else ""
    last = dictionary.store.revisions.newest()
    for end in range(last, 0, -_SCAN):
        progress(tr("Reading the history"), 1 - end / last)
        found += database.column(
            f"SELECT seq FROM revisions v WHERE seq > ? AND seq <= ? AND ? IN ('', author) {gone} "
            "AND record NOT IN (SELECT row FROM records WHERE kind != 'entry') "
            "AND seq NOT IN (SELECT seq FROM aside) ORDER BY seq DESC",
            (end - _SCAN, end, author),
        )
    return found


def authors(dictionary: Dictionary, progress: Progress = silent) -> list[str]:
    database = dictionary.database
    found = set[str]()
    for start in range(0, dictionary.store.revisions.newest() + 1, _SCAN):
        progress(tr("Reading the history"), None)
        between = "SELECT DISTINCT author FROM revisions WHERE seq >= ? AND seq < ?"
        found.update(database.column(between, (start, start + _SCAN)))
    return sorted(found, key=str.casefold)


def restore(dictionary: Dictionary, seq: int) -> Node:
    """Make an old version the current one, in a transaction, and keep references to and from it right."""
    found = version(dictionary, seq)
    if found is None or found.entry is None:
        raise LexappError(tr("That version holds nothing to restore. Choose another."))
    current = dictionary.get(found.entry.id)
    entry = _with_current_values(dictionary, found.entry)
    entry = _with_own_ids(dictionary, entry)
    entry = _with_current_targets(dictionary, entry, current)
    if current:
        _redirect_lost_parts(dictionary, current, entry)
    put_with_inverses(dictionary, current, entry)
    return dictionary.entry(entry.id)


def _with_current_values(dictionary: Dictionary, entry: Node) -> Node:
    schema = dictionary.schema
    renamed = {
        name: {old: new for old, new in values.items() if old not in schema[name].choices}
        for name, values in dictionary.read_all(RENAMED).items()
    }
    return with_values_renamed(schema, entry, renamed)


def _with_own_ids(dictionary: Dictionary, entry: Node) -> Node:
    """A part that has since moved to another entry stays there, with what refers to it. This gets a copy."""
    for part in dictionary.schema.below(entry, "sense", *HEADED)[1:]:
        home = holder(dictionary, part.id)
        if home and home.id != entry.id and entry.find(part.id):
            entry = entry.spliced(part.id, mapped(part, lambda node: node._replace(id=new_node_id())))
    return entry


def _with_current_targets(dictionary: Dictionary, entry: Node, current: Node | None) -> Node:
    """A reference whose target has been merged away since then points where it points now."""
    later = {node.id: targets(node) for node in current.walk()} if current else {}
    own = {node.id for node in entry.walk()}

    def follow(node: Node) -> Node:
        then = targets(node)
        now = later.get(node.id, [])
        pairs = zip(then, now, strict=True) if len(then) == len(now) else ()
        new = {a: b for a, b in pairs if a not in own and not holder(dictionary, a)}
        return retargeted(node, new) if new else node

    return mapped(entry, follow)


def _redirect_lost_parts(dictionary: Dictionary, current: Node, restored: Node) -> None:
    """What refers to a sense that the old version lacks is pointed at the entry."""
    kept = {node.id for node in restored.walk()}
    lost = {node.id: restored.id for node in current.walk() if node.id not in kept}
    pointing = {entry.id: entry for entry, _ in referrers(dictionary, current)}
    for entry in pointing.values():
        dictionary.put(retargeted(entry, lost))
