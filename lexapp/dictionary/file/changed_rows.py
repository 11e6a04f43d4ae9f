"""Noting which rows a transaction changes, in any table, to make the same change in another file."""

import json
import sqlite3
from functools import partial

from lexapp.dictionary.file.copying import STATE_TABLE

# Beyond this many keys in one table, copying the whole file is quicker.
_MOST = 5000


class ChangedRows:
    """Rows are noted by the first column of their key."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._columns: dict[str, str] = {}
        self._keys: dict[str, set[object]] = {}
        self._layout = -1
        connection.create_function("note_row", 2, partial(_note, self._keys))
        self.start()

    def start(self) -> None:
        """Begin anew, with the tables that the file has now."""
        if self._layout != self._current_layout():
            self._watch_tables()
        for keys in self._keys.values():
            keys.clear()

    def __bool__(self) -> bool:
        return any(self._keys.values()) or self._layout != self._current_layout()

    @property
    def are_few(self) -> bool:
        return self._layout == self._current_layout() and max(map(len, self._keys.values())) < _MOST

    def copy_to(self, other: sqlite3.Connection) -> None:
        """In a transaction on a file that was the same as this one at the start."""
        chosen = {
            table: f'FROM "{table}" WHERE "{self._columns[table]}" IN (SELECT value FROM json_each(?))'
            for table, keys in self._keys.items()
            if keys
        }
        for table, rows in chosen.items():
            keys = (json.dumps(list(self._keys[table])),)
            other.execute(f"DELETE {rows}", keys)
            now = self._connection.execute(f"SELECT * {rows}", keys)
            other.executemany(f'REPLACE INTO "{table}" VALUES ({", ".join("?" * len(now.description))})', now)
        counters = self._connection.execute("SELECT seq, name FROM sqlite_sequence")
        other.executemany("UPDATE sqlite_sequence SET seq = ?1 WHERE name = ?2 AND seq != ?1", counters)

    def _current_layout(self) -> int:
        return int(self._connection.execute("PRAGMA schema_version").fetchone()[0])

    def _watch_tables(self) -> None:
        run = self._connection.execute
        self._layout = self._current_layout()
        firsts = run(
            "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND c.pk = 1 AND t.name != ?",
            (STATE_TABLE,),
        )
        self._columns = {table: key for table, key in firsts if (table + key).isidentifier()}
        self._keys.clear()
        for table, column in self._columns.items():
            self._keys[table] = set()
            for event, rows in (("INSERT", ["new"]), ("UPDATE", ["old", "new"]), ("DELETE", ["old"])):
                notes = ", ".join(f"""note_row('{table}', {row}."{column}")""" for row in rows)
                run(
                    f'CREATE TEMP TRIGGER IF NOT EXISTS "{event} {table}" AFTER {event} ON main."{table}" '
                    f"BEGIN SELECT {notes}; END"
                )


def _note(changed: dict[str, set[object]], table: str, key: object) -> None:
    keys = changed[table]
    if len(keys) < _MOST:
        keys.add(key)
