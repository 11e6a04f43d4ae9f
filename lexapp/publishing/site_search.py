"""The website's search data, in small scripts: a page opened from a disk may load those, but not JSON."""

import json
import unicodedata
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Any

import regex

from lexapp.dictionary import Node, Schema

# site.js folds what is typed in the same way, and is given this table.
SAME_LETTERS = dict(zip("يىكۀةςłøđı", "ییکههσlodi", strict=True))
_SAME = str.maketrans(SAME_LETTERS)
_MARKS, _BETWEEN = regex.compile(r"[\p{M}\p{Cf}\u0640]+"), regex.compile(r"[^\p{L}\p{N}]+")
_SPELLINGS = ("headword", "variant", "form")
# As many as the page shows.
_SHOWN = 50


def search_key(text: str) -> str:
    if not text.isascii():
        text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).lower().translate(_SAME)
    return _BETWEEN.sub(" ", text.lower()).strip()


class SearchData:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        # First two letters -> (key, 0 for a headword and more for lesser matches, the entry's number).
        self._keys: defaultdict[str, set[tuple[str, int, int]]] = defaultdict(set)
        # Headword, gloss and address.
        self._entries: list[tuple[str, str, str]] = []
        self._addresses: defaultdict[int, dict[str, str]] = defaultdict(dict)

    def add(self, entry: Node, page: str) -> None:
        role, number, glosses, found = self._schema.role, len(self._entries), [], []
        for node in entry.walk():
            if (kind := role(node)) in _SPELLINGS:
                found.append((search_key(node.text), int(kind != "headword")))
            elif kind in ("translation", "definition"):
                glosses.append(node.text)
                if kind == "translation" or len(glosses) == 1:
                    words = search_key(node.text).split()[:12]
                    found += [(" ".join(words[i : i + 4]), 2 + bool(i)) for i in range(len(words))]
        for key, rank in found:
            if key:
                self._keys[key[:2]].add((key, rank, number))
        self._entries.append((self._schema.headword(entry), "; ".join(glosses)[:70], f"{page}#{entry.id}"))
        self._addresses[zlib.adler32(entry.id.encode()) % 251][entry.id] = page

    def write(self, folder: Path) -> None:
        folder.mkdir()
        for beginning in sorted(self._keys):
            if len(beginning) == 2 and len(single := self._keys[beginning[0]]) < _SHOWN:
                single.update(sorted(row for row in self._keys[beginning] if not row[1])[:_SHOWN])
        for beginning, rows in self._keys.items():
            own: dict[int, int] = {}
            keys = [(key, rank, own.setdefault(number, len(own))) for key, rank, number in sorted(rows)]
            _script(
                folder, beginning.encode().hex(), {"keys": keys, "entries": [self._entries[n] for n in own]}
            )
        for number, pages in self._addresses.items():
            _script(folder, f"at{number}", pages)


def _script(folder: Path, name: str, data: Any) -> None:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    (folder / f"{name}.js").write_text(f'lexapp.arrived("{name}",{text});', "utf-8")
