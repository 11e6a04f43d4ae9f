"""Revisions of what users change about a corpus, and how they are written down."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lexapp.corpus.envelope import damaged_file
from lexapp.corpus.errors import too_new
from lexapp.revisions.lineage import Tips, digest

VERSION = 2
# A token's reference -> "tag" and/or "lemma".
CORRECTIONS = "corrections"
# A text's id -> metadata fields, among them "source". An empty value hides the text's own.
TEXTS = "texts"
# Name -> field -> values. Any other table is a kind of note, such as tagged sentences.
SUBCORPORA = "subcorpora"

# A table, and a key in it.
Item = tuple[str, str]


class EditRevision(NamedTuple):
    id: str
    table: str
    key: str
    # Plain data. None removes the item.
    value: Any
    parents: Tips
    author: str
    # Only of a state taken over from version 1, which kept no parents but the ids of the item's changes.
    changes: tuple[str, ...] | None = None


def encode(revisions: Iterable[EditRevision]) -> bytes:
    return json.dumps({"version": VERSION, "revisions": list(revisions)}, separators=(",", ":")).encode()


def decode(content: bytes, name: Path | str) -> list[EditRevision]:
    try:
        data = json.loads(content)
        if data["version"] > VERSION:
            raise too_new(name)
        rows = _from_version_1(data) if data["version"] == 1 else data["revisions"]
        return [_checked(*row) for row in rows]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise damaged_file(name) from error


def _checked(
    revision: str,
    table: str,
    key: str,
    value: Any,
    parents: list[str],
    author: str,
    changes: list[str] | None,
) -> EditRevision:
    texts = [revision, table, key, author, *parents, *(changes or ())]
    if value is not None and table in (CORRECTIONS, TEXTS):
        texts += value.values()
    if value is not None and table == SUBCORPORA:
        texts += [text for values in value.values() for text in values]
    "".join(texts)  # TypeError unless all are text
    return EditRevision(
        revision, table, key, value, tuple(parents), author, None if changes is None else tuple(changes)
    )


def _from_version_1(data: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """An id depends only on the state, so colleagues who each take over the same one agree on it."""
    tables = {
        **data.get("notes", {}),
        **{name: data.get(name, {}) for name in (CORRECTIONS, TEXTS, SUBCORPORA)},
    }
    values = {f"{name}\t{key}": value for name, table in tables.items() for key, value in table.items()}
    history, disputed = data.get("history", {}), data.get("disputed", {})
    for address in {**values, **history}:
        table, _, key = address.partition("\t")
        changes = sorted(history.get(address, ()))
        for value in (values.get(address), *disputed.get(address, {}).values()):
            state = digest([address, changes, json.dumps(value, sort_keys=True)])
            yield state, table, key, value, [], "", changes
