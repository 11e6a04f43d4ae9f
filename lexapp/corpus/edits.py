"""What users change about a corpus, kept beside it so that it outlasts a rebuild."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lexapp.corpus.errors import DamagedError
from lexapp.corpus.keys import Keys
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr

VERSION = 1


@dataclass
class Edits:
    # A token's reference -> "tag" and/or "lemma".
    corrections: dict[str, dict[str, str]] = field(default_factory=dict)
    # A text's id -> metadata fields, among them "source". An empty value hides the text's own.
    texts: dict[str, dict[str, str]] = field(default_factory=dict)
    # Name -> field -> values.
    subcorpora: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    # Kind -> key -> data: what other parts of the program derive from the corpus, such as tagged sentences.
    notes: dict[str, dict[str, Any]] = field(default_factory=dict)
    # An item's address -> the id of each change made to it, with true, so that copies can be merged.
    history: dict[str, dict[str, bool]] = field(default_factory=dict)
    # An item's address -> the values that colleagues gave it apart, other than the one in use.
    disputed: dict[str, dict[str, Any]] = field(default_factory=dict)


def sidecar_path(corpus: Path, keys: Keys | None) -> Path:
    """Named after the key, so that a corpus and its sidecar never disagree while they are being converted."""
    return corpus.with_name(f"{corpus.name}.{keys.lock.id[:8]}.edits" if keys else f"{corpus.name}.edits")


def read_edits(corpus: Path, keys: Keys | None) -> Edits:
    path = sidecar_path(corpus, keys)
    return decode_edits(path.read_bytes(), keys, str(path)) if path.exists() else Edits()


def decode_edits(content: bytes, keys: Keys | None, path: str) -> Edits:
    try:
        data = json.loads(keys.unseal(content) if keys else content)
        if data.pop("version") > VERSION:
            raise LexappError(
                tr("{path} was made by a newer version of lexapp. Update lexapp to open it.", path=path)
            )
        edits = Edits(**data)
        if not all(isinstance(entry, dict) for table in data.values() for entry in table.values()):
            raise TypeError
    except (DamagedError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise DamagedError(
            tr(
                "{path}, which holds the corpus's corrections, is damaged. Restore it from a copy, or "
                "move it away to open the corpus without them.",
                path=path,
            )
        ) from error
    return edits


def write_edits(corpus: Path, keys: Keys | None, edits: Edits) -> None:
    data = json.dumps({"version": VERSION, **vars(edits)}).encode()
    with replacing(sidecar_path(corpus, keys)) as draft:
        draft.write_bytes(keys.seal(data) if keys else data)
