"""Every version of every record. A record is an entry or a document; its body is JSON."""

import time
import zlib
from dataclasses import dataclass

from lexapp.dictionary.database import DamagedProjectError, Database
from lexapp.messages import tr
from lexapp.revisions.ids import new_id

_SELECT = """SELECT v.seq, v.id, r.id, r.kind, v.parents, v.author, v.time, v.label, v.body IS NULL
    FROM revisions v JOIN records r ON r.row = v.record AND v.seq NOT IN (SELECT seq FROM aside)"""


def _packed(body: bytes, known: bytes = b"") -> bytes:
    """With tables no larger than the text needs: clearing full ones takes longer than compressing an
    entry."""
    bits = min(max((len(body) + len(known) + 300).bit_length(), 12), 15)
    packer = zlib.compressobj(6 if known else 1, zlib.DEFLATED, bits, bits - 7, zdict=known)
    return packer.compress(body) + packer.flush()


@dataclass(frozen=True, slots=True)
class Revision:
    # Its place in this file. Only the id means the same in another copy.
    seq: int
    id: str
    record: str
    kind: str
    parents: tuple[str, ...]
    author: str
    # Seconds since 1970 by the author's clock: for showing, never for ordering.
    time: int
    label: str
    deleted: bool


class Revisions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def select(self, condition: str, *values: object) -> list[Revision]:
        """The revisions `v`, of records `r`, that meet an SQL condition."""
        rows = self._database.execute(f"{_SELECT} WHERE {condition}", values)
        return [Revision(*row[:4], tuple(row[4].split()), *row[5:8], bool(row[8])) for row in rows]  # type: ignore[call-arg]

    def newest(self) -> int:
        """The `seq` of the last revision; 0 if there is none."""
        return int(self._database.value("SELECT coalesce(max(seq), 0) FROM revisions"))

    def place_of(self, revision_id: str) -> int | None:
        seq: int | None = self._database.value("SELECT seq FROM revisions WHERE id = ?", (revision_id,))
        return seq

    def of(self, record: str) -> list[Revision]:
        """A record's history, newest first."""
        return self.select("r.id = ? ORDER BY v.seq DESC", record)

    def body(self, seq: int | None) -> bytes | None:
        """None stands for a deleted record, or one that did not exist yet."""
        rows = self._database.execute(
            "SELECT v.body, b.body FROM revisions v LEFT JOIN revisions b ON b.seq = v.base WHERE v.seq = ?",
            (seq,),
        )
        return self.unpack(*rows[0]) if rows and rows[0][0] is not None else None

    def unpack(self, packed: bytes, base: bytes | None) -> bytes:
        try:
            if base is None:
                return zlib.decompress(packed)
            return zlib.decompressobj(zdict=zlib.decompress(base)).decompress(packed)
        except zlib.error as error:
            raise DamagedProjectError(
                tr("{path} is damaged. Restore a backup.", path=self._database.path)
            ) from error

    def add(
        self,
        row: int,
        body: bytes | None,
        parents: str,
        author: str,
        label: str,
        *,
        like: int | None = None,
        revision_id: str | None = None,
        made: int | None = None,
    ) -> int:
        """Append a revision, stored as its difference from revision `like` where that is much smaller."""
        base = None
        packed = None if body is None else _packed(body)
        if body is not None and packed is not None and like is not None:
            # A base is always stored whole, so reading never follows a chain.
            whole = self._database.value("SELECT coalesce(base, seq) FROM revisions WHERE seq = ?", (like,))
            known = self.body(whole)
            if known and len(difference := _packed(body, known)) < len(packed) // 2:
                base = whole
                packed = difference
        made = int(time.time()) if made is None else made
        cursor = self._database.connection.execute(
            "INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (revision_id or new_id(), row, parents, author, made, label, base, packed),
        )
        return cursor.lastrowid or 0
