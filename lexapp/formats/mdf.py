"""Toolbox's standard format, with the markers of the Multi-Dictionary Formatter, in either hierarchy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from lexapp.dictionary import Field, Node, Span
from lexapp.dictionary.references import describe
from lexapp.formats.declaration import Echo, Format
from lexapp.formats.incoming import Incoming, Meaning
from lexapp.formats.marking import MARKED, PrivacyMarking
from lexapp.formats.mdf_markers import REFERENCE_TYPES, STANDARD, Marker, marker_of
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.package import Opening
from lexapp.formats.private_fields import is_private
from lexapp.messages import tr

_INLINE = re.compile(
    r"\|([a-z]{1,3})\{([^{}]+)\}|(?<![^\s(\[\"'])(f[venrsbil]|u[cbi]|sc):([^\s|]*[^\s|.,;:!?\"')\]])"
)
_STYLES = {"fb": "bold", "fv": "bold", "ub": "bold", "b": "bold"}
_CODES = {"italic": "|fi{", "bold": "|fb{", "headword": "|fb{"}
_DEFAULT_HEADER = ["\\_sh v3.0  400  MDF 4.0"]
_LEVELS = {
    "headword": "head",
    "translation": "sense",
    "definition": "sense",
    "example": "sense",
    "example_translation": "example",
    "source": "example",
}
Record = list[tuple[str, str]]


@dataclass
class _Open:
    """A node that can still get children."""

    node: Node
    role: str
    children: "list[_Open]" = field(default_factory=list)

    def add(self, node: Node, role: str) -> "_Open":
        self.children.append(_Open(node, role))
        return self.children[-1]

    def has(self, *roles: str) -> bool:
        return any(child.role in roles for child in self.children)

    def closed(self) -> Node:
        return (
            self.node.with_children(child.closed() for child in self.children) if self.children else self.node
        )


def _records(incoming: Incoming) -> Iterator[Record]:
    source = replace(incoming.package.main, report=incoming.report)
    record: list[tuple[str, list[str]]] = []
    header: list[str] = []
    first = ""
    for block in source.whole_lines(source.blocks()):
        first = first or ("lx" if re.search(r"^\\lx\s", block, re.MULTILINE) else "")
        for line in block[:-1].split("\n"):
            if not (found := re.match(r"\\(\S+)\s*(.*)", line)):
                if line.strip():
                    (record[-1][1] if record else header).append(line.strip())
            elif not record and (found[1].startswith("_") or found[1] != (first or found[1])):
                header.append(line.rstrip())
            else:
                if found[1] == (first := first or found[1]) and record:
                    yield [(marker, " ".join(lines).strip()) for marker, lines in record]
                    record = []
                record.append((found[1], [found[2].rstrip()]))
    if record:
        yield [(marker, " ".join(lines).strip()) for marker, lines in record]
    incoming.kept.setdefault("header", header)
    incoming.kept.setdefault("record", first or "lx")


def _marked(text: str) -> tuple[str, list[Span]]:
    plain, spans, at = "", [], 0
    for found in _INLINE.finditer(text) if "|" in text or ":" in text else ():
        plain += text[at : found.start()]
        code, words = (
            (f"|{found[1]}{{", found[2]) if found[1] else (f"{found[3]}:", found[4].replace("_", " "))
        )
        spans.append(
            Span(len(plain), len(plain + words), _STYLES.get(found[1] or found[3], "italic"), f"mdf {code}")
        )
        plain, at = plain + words, found.end()
    return plain + text[at:], spans


class _Builder:
    """Gives the flat fields of one record their places."""

    def __init__(self, incoming: Incoming, record: Record) -> None:
        self._incoming, self._record = incoming, record
        self._entry = self._head = _Open(Node.new("entry", attributes={"mdf": ""}), "entry")
        self._sense: _Open | None = None
        self._example: _Open | None = None
        # The last numbered sense of the entry itself, and a part of speech that stood before its senses.
        self._numbered: _Open | None = None
        self._pos: Node | None = None
        markers = [marker for marker, _ in record]
        self._alternate = "sn" in markers and "se" in markers and self._senses_first(markers)

    @staticmethod
    def _senses_first(markers: list[str]) -> bool:
        """In the alternate hierarchy a subentry belongs to a sense, and the numbers run on past it."""
        return (
            markers.index("sn") < markers.index("se")
            and "ps" not in [marker.partition("_")[0] for marker in markers[: markers.index("sn")]]
            and "sn" not in markers[markers.index("se") + 1 :][:2]
        )

    def build(self) -> Node:
        for place, (marker, text) in enumerate(self._record):
            if marker == "sn":
                self._begin_sense(text)
            elif marker == "se" and text:
                self._begin_subentry(text)
            elif marker == "hm" and text.isdecimal() and "order" not in self._entry.node.attributes:
                self._entry.node = self._entry.node.with_attributes(order=text, **{"mdf:#hm": text})
            elif text:
                for part in re.split(r"\s*;\s+", text) if marker in REFERENCE_TYPES else [text]:
                    self._add(marker, part, place)
            elif marker == "rf":
                self._example = None
        return self._entry.closed()

    def _begin_subentry(self, text: str) -> None:
        parent = self._numbered if self._alternate and self._numbered else self._entry
        name = "phrase" if parent.role == "sense" else "subentry"
        self._head = parent.add(Node.new(name), name)
        self._head.add(Node.new("headword", text), "headword")
        self._sense = self._example = self._pos = None

    def _begin_sense(self, number: str | None) -> _Open:
        if number is not None and self._alternate:
            self._head = self._entry
        at = sum(child.role == "sense" for child in self._head.children)
        self._sense = self._head.add(
            Node.new(
                "sense", attributes={"mdf": "" if number is None else f"sn {number}", "mdf:#at": str(at)}
            ),
            "sense",
        )
        self._example = None
        if number is not None and self._head is self._entry:
            self._numbered = self._sense
        if self._pos:
            self._sense.add(self._pos.copied().with_attributes(**{"mdf:#before": "1"}), "pos")
        return self._sense

    def _add(self, marker: str, text: str, place: int) -> None:
        known = marker_of("lx" if place == 0 else marker)
        if marker.startswith("z") and is_private(self._incoming.schema[marker[1:]]):
            # Version 1 wrote a private field as z and its name.
            known = Marker(Meaning(marker[1:]))
        role = (
            self._incoming.schema[self._incoming.mapping.get(marker) or known.meaning.standard].role
            or known.meaning.role
        )
        level = _LEVELS.get(role, known.level) if marker in self._incoming.mapping else known.level
        parent = self._place_pos(place) if role == "pos" else self._parent(level, role)
        kind = self._incoming.field_for(marker, parent.node.field if parent else "sense", known.meaning)
        text, spans = _marked(text)
        attributes = {} if STANDARD.get(kind.role) == marker or kind.source or place == 0 else {"mdf": marker}
        if kind.kind == "reference" and marker in REFERENCE_TYPES:
            attributes["type"] = REFERENCE_TYPES[marker]
        if kind.kind in ("choice", "reference"):
            self._incoming.note_choice(
                kind.name, attributes.get("type", "") if kind.kind == "reference" else text
            )
        node = Node.new(kind.name, text, language=known.language, attributes=attributes, spans=spans)
        if parent is None:
            self._pos, self._sense = node, None
        elif role == "example" and self._example and not self._example.node.text:
            self._example.node = node
        elif role == "example":
            self._example = parent.add(node, role)
        else:
            parent.add(node, role)

    def _place_pos(self, place: int) -> _Open | None:
        """None if it stands before senses, and holds for each until the next one."""
        ahead = [marker.partition("_")[0] for marker, _ in self._record[place + 1 :]]
        ahead = ahead[: ahead.index("se")] if "se" in ahead else ahead
        numbered = self._sense and self._sense.node.attributes["mdf"]
        if (
            self._sense
            and not self._sense.has("pos")
            and (numbered or self._head.has("pos") or "ps" in ahead)
        ):
            return self._sense
        return (
            None
            if "ps" in ahead or self._pos or self._head.has("pos") or (self._sense and self._sense.has("pos"))
            else self._head
        )

    def _parent(self, level: str, role: str) -> _Open:
        if level in ("entry", "head"):
            return self._entry if level == "entry" else self._head
        if level == "any":
            return self._sense or self._head
        sense = self._sense or self._begin_sense(None)
        if level == "sense":
            return sense
        if not self._example or (role == "source" and (self._example.node.text or self._example.children)):
            self._example = sense.add(Node.new("example"), "example")
        return self._example


def read(incoming: Incoming) -> Iterator[Node]:
    return (_Builder(incoming, record).build() for record in _records(incoming))


def _coded(node: Node) -> str:
    text, limit = node.text, len(node.text)
    for span in sorted(node.spans, key=lambda span: -span.start):
        code = span.value.removeprefix("mdf ") if span.value.startswith("mdf ") else _CODES.get(span.kind)
        if code and span.start < span.end <= limit:
            words = text[span.start : span.end]
            text = (
                text[: span.start]
                + code
                + (words.replace(" ", "_") if code.endswith(":") else f"{words}}}")
                + text[span.end :]
            )
            limit = span.start
    # A line that began with a backslash would be another field.
    return re.sub(r"[\r\n]+(\\?)", lambda found: " \\" if found[1] else "\n", text)


def _reads_as_private(field: Field) -> bool:
    format_name, _, marker = field.source.partition(":")
    return field.name == "status" or (format_name == "mdf" and marker_of(marker).meaning.private)


class _Writer:
    def __init__(self, outgoing: Outgoing) -> None:
        self._outgoing, self._schema = outgoing, outgoing.schema
        self._pos = ""
        self._marking = PrivacyMarking(outgoing, _reads_as_private)

    def entry(self, entry: Node) -> Iterator[str]:
        entry = self._marking.entry(entry)
        number = self._outgoing.homonym(entry, "mdf:#hm", "mdf" in entry.attributes)
        return self._headed(
            entry,
            self._outgoing.kept.get("record", "lx"),
            [f"\\hm {number}"] if number else [],
            "mdf" in entry.attributes,
        )

    def _headed(self, head: Node, marker: str, after: list[str], native: bool) -> Iterator[str]:
        first, self._pos = next(iter(self._schema.having(head, "headword")), None), ""
        yield f"\\{marker} {_coded(first) if first else ''}"
        yield from after
        yield from self._children(
            head.with_children(child for child in head.children if child is not first), "", native
        )

    def _children(self, parent: Node, prefix: str, native: bool) -> Iterator[str]:
        senses = self._schema.having(parent, "sense")
        # The file's own numbers hold until a sense is added or moved.
        unmoved = [sense.attributes.get("mdf:#at") for sense in senses] == [
            str(at) for at in range(len(senses))
        ]
        # Whatever follows a sense or a subentry would be read as part of it.
        last = {"sense": 1, "phrase": 2, "subentry": 2}
        for child in (
            parent.children
            if native
            else sorted(parent.children, key=lambda child: last.get(self._schema.role(child), 0))
        ):
            role = self._schema.role(child)
            if role in ("phrase", "subentry"):
                yield from self._headed(child, "se", [], native)
            elif role == "sense":
                yield from self._sense(
                    child,
                    f"{prefix}{senses.index(child) + 1}",
                    len(senses) > 1 or bool(prefix),
                    unmoved,
                    native,
                )
            elif "mdf:#before" not in child.attributes:
                sources = self._schema.having(child, "source")
                for part in (*sources, child):
                    yield from self._line(part)
                yield from self._children(
                    child.with_children(part for part in child.children if part not in sources),
                    prefix,
                    native,
                )

    def _sense(
        self, sense: Node, number: str, several: bool, as_it_came: bool, native: bool
    ) -> Iterator[str]:
        came, opened = sense.attributes.get("mdf"), False
        for child in sense.children:
            if "mdf:#before" in child.attributes and (child.text != self._pos or not came):
                self._pos, opened = child.text, True
                yield from self._line(child)
        # Without a number before them, the sense's notes would be read as the entry's.
        marked = any(child.field == MARKED for child in sense.children)
        if came or marked or (several and not opened and (came is None or number != "1")):
            yield f"\\{came}" if came and as_it_came else f"\\sn {number}"
        yield from self._children(sense, f"{number}.", native)

    def _line(self, node: Node) -> Iterator[str]:
        field, text = self._schema[node.field], _coded(node)
        if not text.strip():
            if field.role == "example" and node.children and not self._schema.having(node, "source"):
                yield "\\xv"
            return
        if node.field == MARKED:
            self._outgoing.carried[node.attributes["type"]] += 1
            yield f"\\nt {' '.join(node.attributes['type'].split())}: {text}"
            return
        marker = node.attributes.get("mdf") or (field.source[4:] if field.source.startswith("mdf:") else "")
        if not marker and field.role == "reference":
            marker = next(
                (key for key, kind in REFERENCE_TYPES.items() if kind == node.attributes.get("type")), "cf"
            )
        if field.role == "reference" and (found := self._outgoing.target(node.attributes.get("target", ""))):
            target = describe(self._outgoing.dictionary, found[0], found[1].id)
            text = (
                text
                if node.attributes.get("mdf:#named") == target.headword
                else f"{target.headword}{target.homonym or ''}"
            )
        if not (marker := marker or STANDARD.get(field.role, "")):
            self._outgoing.carried[field.label] += 1
            marker = f"z{field.name}"
        yield f"\\{marker} {text}"


def write(outgoing: Outgoing, path: Path) -> None:
    writer = _Writer(outgoing)
    with path.open("w", encoding="utf-8", newline="\r\n") as file:
        file.write("\n".join(outgoing.kept.get("header", _DEFAULT_HEADER)) + "\n")
        for entry in outgoing.entries():
            file.write("\n" + "".join(f"{line.rstrip()}\n" for line in writer.entry(entry)))


def _echo(outgoing: Outgoing, incoming: Incoming) -> Echo:
    writer = _Writer(outgoing)

    def echo(entry: Node) -> list[Node]:
        fields = (line[1:].partition(" ") for line in writer.entry(entry))
        record = [
            (marker, " ".join(filter(None, map(str.strip, text.split("\n"))))) for marker, _, text in fields
        ]
        return [_Builder(incoming, record).build()]

    return echo


def _recognises(opening: Opening) -> bool:
    if opening.is_named_as_table:
        return False
    return opening.text.startswith("\\") or bool(re.search(r"^\\lx\s", opening.text, re.MULTILINE))


FORMAT = Format(
    "mdf",
    tr("Toolbox (MDF)"),
    (".sfm", ".db", ".mdf", ".txt"),
    _recognises,
    read,
    write,
    _echo,
    unmistakable=(".sfm", ".db", ".mdf"),
)
