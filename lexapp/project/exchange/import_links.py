"""Pointing an imported file's references at entries and senses."""

import re
from collections.abc import Sequence

from lexapp.dictionary import Dictionary, Node
from lexapp.dictionary.editing import placed
from lexapp.dictionary.index import homonym_order
from lexapp.dictionary.nodes import is_imported_id
from lexapp.dictionary.past import past_versions
from lexapp.dictionary.references import holder, resolve
from lexapp.dictionary.replacing import mapped
from lexapp.dictionary.search import reading
from lexapp.dictionary.updating import own_id
from lexapp.formats.declaration import Format
from lexapp.messages import tr
from lexapp.progress import Progress


class Links:
    def __init__(self, dictionary: Dictionary, chosen: Format) -> None:
        self._dictionary = dictionary
        self._format = chosen
        # Imported id -> node id.
        self._ids: dict[str, str] = {}
        self._waiting: list[str] = []
        self._unresolved = 0
        self._surveyed = False

    def note(self, entry: Node) -> list[Node]:
        """Remember a stored entry's ids and whether it has references. Returns its pictures and sounds."""
        fields, media, refers = self._dictionary.schema.fields, [], False
        for node in entry.walk():
            kind = field.kind if (field := fields.get(node.field)) else ""
            if kind == "group":
                self._ids.update(
                    {value: node.id for name, value in node.attributes.items() if is_imported_id(name)}
                )
            elif kind == "media" and node.text:
                media.append(node)
            elif kind == "reference":
                refers = refers or "target" not in node.attributes
        if refers and not self._format.exact:
            self._waiting.append(entry.id)
        return media

    def resolved(self, entry: Node) -> Node:
        """With those references resolved that lead to what the project had before."""
        if self._format.exact or not self._dictionary.schema.below(entry, "reference"):
            return entry
        self._survey()
        return self._linked(entry)

    def _survey(self) -> None:
        """Learn the imported ids of the entries that the project has."""
        if not self._surveyed:
            self._surveyed = True
            waiting = list(self._waiting)
            for old in self._dictionary.entries():
                self.note(old)
            self._waiting = waiting

    def _has_had(self, part_id: str, reference: Node) -> bool:
        """Whether any version of the part has had a reference that says the same."""
        entry = holder(self._dictionary, part_id)
        target = self._ids.get(reference.text) or own_id(reference.text)
        for version in past_versions(self._dictionary, entry.id) if entry else ():
            for node in (version.find(part_id) or Node.new("")).children:
                if reference.attributes.items() <= node.attributes.items():
                    return True
                if self._surveyed and node.attributes.get("target") == target:
                    return True
        return False

    def finish(self, outside: Sequence[tuple[str, Node]], had_entries: bool, progress: Progress) -> int:
        """Returns how many references lead nowhere."""
        dictionary = self._dictionary
        self._unresolved = 0
        if had_entries and (outside or self._waiting):
            self._survey()
        for imported, reference in outside:
            part = self._ids.get(imported, "")
            entry = holder(dictionary, part) if part else None
            if entry and not self._has_had(part, reference):
                self._waiting.append(dictionary.put(placed(dictionary.schema, entry, part, reference)).id)
        for entry in reading(
            dictionary, list(dict.fromkeys(self._waiting)), progress, tr("Following the references")
        ):
            dictionary.put(self._linked(entry))
        return self._unresolved

    def _linked(self, entry: Node) -> Node:
        def link(node: Node) -> Node:
            if self._dictionary.schema[node.field].kind != "reference" or "target" in node.attributes:
                return node
            pointer = node.attributes.get(f"{self._format.name}:target", "").removeprefix("#")
            by_id = self._ids.get(pointer or node.text) or own_id(pointer or node.text)
            if target := resolve(self._dictionary, by_id) if len(by_id) == 32 else None:
                return node._replace(text=node.text if pointer else target.headword).with_attributes(
                    target=target.node_id
                )
            if named := self._by_headword(entry, node.text):
                return node.with_attributes(
                    target=named.id,
                    **{f"{self._format.name}:#named": self._dictionary.schema.headword(named)},
                )
            self._unresolved += bool(node.text)
            return node

        return mapped(entry, link)

    def _by_headword(self, entry: Node, text: str) -> Node | None:
        """A bare headword names an entry only if it has no homonyms; `bank2` names the second."""
        headword, number = (
            (found[1], int(found[2]))
            if (found := re.fullmatch(r"(.*?\D)_?(\d\d?)", text.strip()))
            else (text.strip(), 0)
        )
        index = self._dictionary.index
        whole = (
            list(self._dictionary.entries(index.homonyms(entry.language, text.strip())))
            if text.strip()
            else []
        )
        fitting = whole or [
            each
            for each in self._dictionary.entries(index.homonyms(entry.language, headword))
            if homonym_order(each) == number
        ]
        return fitting[0] if len(fitting) == 1 else None
