"""Tables derived from the entries: alphabetical order, look-up, and who refers to whom."""

import json
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from lexapp.dictionary.database import Database
from lexapp.dictionary.node_ids import BUCKET, fingerprints
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.schema import Schema
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.text import Profile

ALPHABETICAL = "ORDER BY e.language, e.sort_key, e.position, e.id"
# Rows scanned in one turn on the connection, so that a search never keeps the editor waiting.
_SCAN = 10_000
NODES = "nodes"
SHARED = "shared"
_LAST = "\U0010ffff"


@dataclass(frozen=True)
class Counts:
    entries: int
    senses: int
    examples: int


@dataclass
class Suspects:
    """Where the open transaction may have made a node id stand twice, or cease to."""

    buckets: set[str] = field(default_factory=set)
    families: set[str] = field(default_factory=set)
    rows: set[int] = field(default_factory=set)
    # The entries that it wrote for the user, rather than took in or brought back.
    typed: set[int] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.buckets or self.families or self.rows)

    def clear(self) -> None:
        for found in (self.buckets, self.families, self.rows, self.typed):
            found.clear()


def homonym_order(entry: Node) -> int:
    order = entry.attributes.get("order", "")
    return int(order) if order.isdecimal() and len(order) < 10 else 1


class EntryIndex:
    """Besides each entry's place and folded contents, it holds keys of these kinds:

    part (the id of a sense, phrase or subentry), link (an id referred to), id (an imported id),
    form (another spelling to look the entry up by), nodes (a fingerprint of its node ids) and
    shared (a family of ids of which another entry has one too).
    """

    def __init__(self, database: Database, profile: Callable[[str], Profile]) -> None:
        self._database = database
        self._profile = profile
        self.suspects = Suspects()

    def remove(self, row: int) -> None:
        connection = self._database.connection
        connection.execute("DELETE FROM entries WHERE row = ?", (row,))
        connection.execute("DELETE FROM contents WHERE row = ?", (row,))
        self._set_keys(row, set())

    def _set_keys(self, row: int, keys: set[tuple[str, str]]) -> None:
        connection = self._database.connection
        old = set(connection.execute("SELECT kind, key FROM keys WHERE row = ?", (row,)))
        for kind, key in old - keys:
            connection.execute("DELETE FROM keys WHERE row = ? AND kind = ? AND key = ?", (row, kind, key))
            if kind == SHARED:
                self.suspects.rows.add(row)
                self.suspects.families.add(key)
        if new := keys - old:
            connection.executemany("INSERT INTO keys VALUES (?, ?, ?)", [(row, *key) for key in new])
            self.suspects.buckets.update([key[:BUCKET] for kind, key in new if kind == NODES])

    def put(self, row: int, nodes: list[Node], schema: Schema) -> tuple[str, str, int]:
        """`nodes` are an entry's, as it walks them. Returns its `place`."""
        entry = nodes[0]
        profile = self._profile(entry.language)
        fields = schema.fields
        headword = unicodedata.normalize("NFC", schema.headword(entry))
        loose = profile.loose(headword)
        keys = {("id", entry.attributes["id"])} if "id" in entry.attributes else set()
        # language -> "field<tab>text" lines, to be folded together
        lines: dict[str, list[str]] = {}
        senses = examples = 0
        ids = [node.id for node in nodes]
        if len(set(ids)) < len(ids):
            self.suspects.rows.add(row)
        keys.update([(NODES, key) for key in fingerprints(ids)])
        for node in nodes:
            role = known.role if (known := fields.get(node.field)) else ""
            if node.text:
                text = node.text.replace("\n", " ")
                lines.setdefault(node.language or entry.language, []).append(f"{node.field}\t{text}\n")
                if role in ("headword", "variant", "form") and (form := profile.loose(text.strip())) != loose:
                    keys.add(("form", form))
            senses += role == "sense"
            examples += role == "example"
            if role in ("sense", "phrase", "subentry"):
                keys.add(("part", node.id))
            if "target" in node.attributes:
                keys.add(("link", node.attributes["target"]))
            if node.spans:
                keys.update(("link", span.value) for span in node.spans if span.kind == "link")
        contents = "".join(self._profile(code).fold("".join(texts)) for code, texts in lines.items())
        order = homonym_order(entry)
        sort_key = profile.sort_key(schema.text(entry, "sort_as") or headword)
        connection = self._database.connection
        connection.execute(
            "REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                row,
                entry.id,
                entry.language,
                headword,
                sort_key,
                order,
                loose,
                senses,
                examples,
            ),
        )
        connection.execute("REPLACE INTO contents VALUES (?, ?)", (row, "\n" + contents))
        self._set_keys(row, keys)
        return entry.language, headword, order

    def put_fingerprints(self, row: int, ids: list[str]) -> None:
        """For an entry that has all of its other keys."""
        for key in fingerprints(ids):
            self._database.connection.execute("INSERT INTO keys VALUES (?, ?, ?)", (row, NODES, key))
            self.suspects.buckets.add(key[:BUCKET])

    def counts(self) -> Counts:
        sums = self._database.execute("SELECT count(*), total(senses), total(examples) FROM entries")
        return Counts(*map(int, sums[0]))

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM entries"))

    def has_more_than(self, count: int) -> bool:
        """Takes no longer however many more there are."""
        return bool(self._database.value("SELECT 1 FROM entries LIMIT 1 OFFSET ?", (count,)))

    def some(self, language: str, count: int) -> list[str]:
        return self._database.column("SELECT id FROM entries WHERE language = ? LIMIT ?", (language, count))

    def languages(self) -> list[str]:
        """The languages that have entries."""
        found: list[str] = []
        code = self._database.value("SELECT min(language) FROM entries")
        while code is not None:
            found.append(code)
            code = self._database.value("SELECT min(language) FROM entries WHERE language > ?", (code,))
        return found

    def ids(self, language: str | None = None) -> list[str]:
        """Entry ids in alphabetical order, a language after another."""
        if language is None:
            return [entry for code in self.languages() for entry in self.ids(code)]
        return list(self._scan_headwords(language, "", silent))

    def _scan_headwords(self, language: str, containing: str, progress: Progress) -> Iterator[str]:
        place = "FROM entries e WHERE language = ? AND sort_key >= ?"
        start: bytes | None = b""
        while start is not None:
            progress(tr("Listing headwords"), None)
            end = self._database.value(
                "SELECT sort_key FROM entries WHERE language = ? AND sort_key > ? "
                "ORDER BY sort_key LIMIT 1 OFFSET ?",
                (language, start, _SCAN),
            )
            below = "" if end is None else "AND sort_key < ?"
            values = (language, start, containing) + (() if end is None else (end,))
            yield from self._database.column(
                f"SELECT id {place} AND instr(loose, ?) {below} {ALPHABETICAL}", values
            )
            start = end

    def without_examples(self, language: str) -> list[str]:
        return self._database.column(
            f"SELECT id FROM entries e WHERE language = ? AND NOT examples {ALPHABETICAL}", (language,)
        )

    def in_order(self, entry_ids: Iterable[str]) -> list[str]:
        """Those of the entries that exist, alphabetically."""
        return self._database.column(
            "SELECT e.id FROM json_each(?) j CROSS JOIN records r ON r.id = j.value "
            f"CROSS JOIN entries e ON e.row = r.row {ALPHABETICAL}",
            (json.dumps(list(entry_ids)),),
        )

    def homonyms(self, language: str, headword: str) -> dict[str, int]:
        """The entries with exactly this headword, first to last, each with its stored order."""
        headword = unicodedata.normalize("NFC", headword)
        return dict(
            self._database.execute(
                "SELECT id, position FROM entries INDEXED BY spellings "
                "WHERE language = ? AND loose = ? AND headword = ? ORDER BY position, id",
                (language, self._profile(language).loose(headword), headword),
            )
        )

    def place(self, row: int) -> tuple[str, str, int] | None:
        """An entry's language, headword and order among its homonyms."""
        found: tuple[str, str, int] | None = self._database.connection.execute(
            "SELECT language, headword, position FROM entries WHERE row = ?", (row,)
        ).fetchone()
        return found

    def at(self, language: str, headword: str, order: int) -> list[str]:
        """One copy never gives two homonyms the same place, so several that share one were made apart."""
        return [
            entry for entry, its in self.homonyms(language, headword).items() if headword and its == order
        ]

    def holders(self, kind: str, key: str) -> list[str]:
        """The entries that have a key."""
        return self._database.column(
            f"SELECT e.id FROM keys k CROSS JOIN entries e USING (row) "
            f"WHERE kind = ? AND key = ? {ALPHABETICAL}",
            (kind, key),
        )

    def sharing(self) -> list[tuple[str, ...]]:
        """The groups of entries that have ids of one family."""
        groups = self._database.column(
            "SELECT json_group_array(e.id) FROM keys k CROSS JOIN entries e USING (row) "
            "WHERE kind = ? GROUP BY key",
            (SHARED,),
        )
        return sorted({tuple(sorted(json.loads(group))) for group in groups})

    def spelled(self, language: str, text: str) -> list[str]:
        """Entries with this headword but for case and accents, the closest spelling first."""
        profile = self._profile(language)
        text = unicodedata.normalize("NFC", text.strip())
        rows = self._database.execute(
            "SELECT id, headword FROM entries e INDEXED BY spellings "
            f"WHERE language = ? AND loose = ? {ALPHABETICAL}",
            (language, profile.loose(text)),
        )
        rows.sort(key=lambda row: (row[1] != text, profile.fold(row[1]) != profile.fold(text)))
        return [row[0] for row in rows]

    def beginning(self, language: str, typed: str) -> list[str]:
        """Entries spelled as typed, then those whose headword, or another form of it, begins so."""
        key = self._profile(language).loose(typed.strip())
        headwords = self._database.column(
            "SELECT id FROM entries e INDEXED BY spellings "
            f"WHERE language = ? AND loose BETWEEN ? AND ? {ALPHABETICAL}",
            (language, key, key + _LAST),
        )
        forms = self._database.column(
            "SELECT e.id FROM keys k CROSS JOIN entries e USING (row) "
            f"WHERE kind = 'form' AND key BETWEEN ? AND ? AND language = ? {ALPHABETICAL}",
            (key, key + _LAST, language),
        )
        return list(dict.fromkeys(self.spelled(language, typed) + headwords + forms))

    def headwords_containing(self, language: str, typed: str, progress: Progress = silent) -> list[str]:
        return list(self._scan_headwords(language, self._profile(language).loose(typed.strip()), progress))
