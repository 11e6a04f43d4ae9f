"""Entries as XML of any dialect: in the shell they came in, or else in the dialect's standard one."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from lxml import etree

from lexapp.dictionary import Node, Span
from lexapp.dictionary.nodes import is_imported_id
from lexapp.dictionary.schema import HEADED
from lexapp.formats.declaration import Echo
from lexapp.formats.dialect import (
    LANGUAGE,
    LOOSE_TEXT,
    Dialect,
    ExportUnderWay,
    Step,
    XmlShell,
    language_tag,
    stored_shell,
)
from lexapp.formats.incoming import Incoming
from lexapp.formats.marking import MARKED, PARTS, PRIVATE, PrivacyMarking
from lexapp.formats.markup import append_text, inflate
from lexapp.formats.outgoing import Outgoing, allowed
from lexapp.formats.private_fields import is_private
from lexapp.formats.xml_reader import PLACE, XmlReader
from lexapp.readers.safe_xml import Element

Opened = dict[tuple[Step, ...], Element]
_PLACES = re.compile(rf"<\?{PLACE} (\d+)\?>")
# Another format's attributes that only keep its own books.
_BOOKKEEPING = re.compile(r"(?i)(?:[:}](?:date\w*|order|n|space|ref|target|#\w+|\w*number|source)|id)$")


class XmlWriter(ExportUnderWay):
    def __init__(self, dialect: Dialect, outgoing: Outgoing) -> None:
        super().__init__(dialect, outgoing)
        self._marking = PrivacyMarking(outgoing, dialect.reads_as_private)
        self._usual: dict[tuple[str, str], XmlShell | None] = {}
        self._roles = {name: field.role for name, field in self.schema.fields.items()}
        # The language of each of the frame's places, if it has one for each side.
        self.sides: list[str] = []
        self._places: dict[int, list[str]] = {}

    def elements(self, places: int = 1, place: int = 0) -> Iterator[Element]:
        """Those of the entries that stand in one of the frame's places."""
        for entry in self.outgoing.entries(self._by_place(places).get(place, []) if places > 1 else None):
            yield from self._elements_of(entry)

    def echo(self, incoming: Incoming, dialect: Dialect | None = None) -> Echo:
        """What an entry is read as once it is written. `dialect` is the reader's, if it needs another."""
        reader = XmlReader(dialect or self.dialect, incoming)
        return lambda entry: [reader.entry(element) for element in self._elements_of(entry)]

    def _elements_of(self, entry: Node) -> Iterator[Element]:
        for part in self.dialect.prepare(self._marking.entry(entry), self):
            self.entry = part
            holder = etree.Element(
                self.tag("entries"), nsmap={None: self.dialect.namespace} if self._namespace else None
            )
            self._write(part, "entry", holder, {}, holder)
            yield holder[0]

    def _by_place(self, places: int) -> dict[int, list[str]]:
        if not self._places:
            for entry in self.outgoing.entries():
                self._places.setdefault(min(self._place_of(entry), places - 1), []).append(entry.id)
        return self._places

    def _place_of(self, entry: Node) -> int:
        return (
            self.sides.index(entry.language)
            if self.sides
            else int(entry.attributes.get(f"{self._prefix}#place", "0"))
        )

    def write(self, path: Path, frame: str, first: str = "", finish: Callable[[str], str] = str) -> None:
        """`frame` has a marker wherever entries go. `finish` may change its end once they are written."""
        parts = _PLACES.split(frame)
        declared = f' xmlns="{self.dialect.namespace}"'
        with path.open("w", encoding="utf-8", newline="\n") as file:
            file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
            for before, place in zip(parts[:-1:2], parts[1::2], strict=True):
                file.write(f"{before.rstrip()}\n{first}")
                for element in self.elements(len(parts) // 2, int(place)):
                    text = etree.tostring(element, encoding="unicode")
                    file.write((text.replace(declared, "", 1) if declared in parts[0] else text) + "\n")
            file.write(finish(parts[-1].lstrip()) + "\n")

    def _shell(self, node: Node, parent: str) -> XmlShell | None:
        if node.attributes and (own := node.attributes.get(self.dialect.name, "")).startswith(f"{parent} "):
            return stored_shell(own[len(parent) + 1 :])
        key = parent, node.field
        if key not in self._usual:
            field, shape = (
                self.schema[node.field],
                self.outgoing.kept.get("shapes", {}).get(f"{parent} {node.field}"),
            )
            standard = self.dialect.standard_shell(self.schema[parent].role, field.role)
            imitated = shape and (self.dialect.imitates or field.source or not standard)
            self._usual[key] = (
                stored_shell(shape) if imitated else standard or self.dialect.invented_shell(field)
            )
        return self._usual[key]

    def _open(self, element: Element, step: Step, node: Node) -> Element:
        tag, pairs, _ = step
        made = etree.SubElement(element, self._namespace + tag if tag[0] != "{" else self.tag(tag))
        for name, value in pairs:
            made.set(name, self._language(node) if value == LANGUAGE else value)
        return made

    def _language(self, node: Node) -> str:
        code = allowed(self.outgoing.language(node, self.entry))
        return code if self.outgoing.kept else language_tag(code)

    def _shared(self, element: Element, steps: tuple[Step, ...], opened: Opened, node: Node) -> Element:
        for depth in range(1, len(steps) + 1):
            if (found := opened.get(steps[:depth])) is None:
                found = opened[steps[:depth]] = self._open(element, steps[depth - 1], node)
            element = found
        return element

    def _write(self, node: Node, parent: str, around: Element, opened: Opened, host: Element) -> None:
        role = self._roles.get(node.field, "")
        if not (
            node.text or node.children or node.attributes or role in PARTS or self.schema[node.field].source
        ):
            return
        if node.field == MARKED or (shell := self._shell(node, parent)) is None:
            self._carry(node, host)
            return
        steps, shared, attribute, after = shell
        element = self._shared(around, steps[:shared], opened, node) if shared else around
        if shared < len(steps):
            element = self._open(element, steps[shared], node)
        host = element if role in self.dialect.hosts else host
        text = node.text
        if node.attributes or role == "reference":
            text = self._set_attributes(node, role, element, host, attribute)
        inner: Opened = {}
        chain = steps[shared + 1 :]
        for child in node.children[:after]:
            self._write(child, node.field, element, inner, host)
        holder = self._shared(element, chain, inner, node) if chain else element
        if attribute == LOOSE_TEXT:
            append_text(holder, f" {allowed(text)} ")
        elif attribute:
            earlier = holder.get(attribute) if shared == len(steps) else None
            holder.set(attribute, allowed(f"{earlier}; {text}" if earlier else text))
        elif node.spans:
            inflate(holder, text, node.spans, self._tag_of, allowed)
        elif text:
            append_text(holder, allowed(text))
        for child in node.children[after:]:
            self._write(child, node.field, element, inner, host)
        if role in PARTS:
            self.dialect.complete(element, node, role, self)

    def _set_attributes(
        self, node: Node, role: str, element: Element, host: Element, text_attribute: str
    ) -> str:
        """Returns the text to write, which for a reference is the present name of its target."""
        dialect = self.dialect
        for name, value in node.attributes.items():
            if name.startswith(self._prefix):
                if name[len(self._prefix)] != "#":
                    element.set(name[len(self._prefix) :], allowed(value))
            elif ":" in name and value and not is_imported_id(name) and not _BOOKKEEPING.search(name):
                self._carry_text(host, re.sub(r".*[:}]", "", name), value, node)
        if role != "reference" or not dialect.target_attribute:
            return node.text
        if "type" in node.attributes:
            element.set(dialect.type_attribute, allowed(node.attributes["type"]))
        if not (found := self.outgoing.target(node.attributes.get("target", ""))):
            lost = node.attributes.get("target", "")
            by_id = text_attribute == dialect.target_attribute and not self.is_native(self.entry)
            return dialect.identify(lost) if by_id and re.fullmatch("[0-9a-f]{32}", lost) else node.text
        heads = (
            part for part in reversed(found[0].path(found[1].id)) if self._roles.get(part.field) in HEADED
        )
        headword = next(filter(None, map(self.schema.headword, heads)), "")
        written = node.attributes.get(f"{self._prefix}#named")
        if text_attribute == dialect.target_attribute:
            return headword if written == headword else self.id_of(found[1])
        if not self.is_native(node) or self._prefix + dialect.target_attribute in node.attributes:
            element.set(dialect.target_attribute, allowed(f"#{self.id_of(found[1])}"))
        return node.text if self.is_native(node) else headword

    def _carry(self, node: Node, host: Element) -> None:
        field = self.schema[node.field]
        if node.field == MARKED:
            label = node.attributes["type"]
            self.outgoing.carried[label] += 1
            self.dialect.carry_marked(host, allowed(label), allowed(node.text), self._language(node), self)
        elif is_private(field) and self.outgoing.marks:
            for note in self._marking.notes(node, PRIVATE):
                self._carry(note, host)
        else:
            if node.text.strip():
                self._carry_text(host, node.attributes.get("type") or field.label, node.text, node)
            for child in node.children:
                self._carry(child, host)

    def _carry_text(self, host: Element, label: str, text: str, node: Node) -> None:
        self.outgoing.carried[label] += 1
        self.dialect.carry(host, allowed(label), allowed(text), self._language(node), self)

    def _tag_of(self, span: Span) -> tuple[str, Mapping[str, str]] | None:
        if span.value.startswith(f'["{self.dialect.name}"'):
            _, tag, attributes = json.loads(span.value)
            return self.tag(tag), attributes
        if not (mark := self.dialect.marks.get(span.kind)):
            return None
        return self.tag(mark[0]), {name: value or language_tag(span.value) for name, value in mark[1].items()}
