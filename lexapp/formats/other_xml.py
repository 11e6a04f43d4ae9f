"""Any other XML, such as Lexonomy's. The entry element and the kinds of field are inferred from the file."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from lexapp.dictionary import Field, Node
from lexapp.dictionary.nodes import is_imported_id
from lexapp.errors import LexappError
from lexapp.formats.declaration import Echo, Format
from lexapp.formats.dialect import XML, Dialect, ExportUnderWay, Rule, XmlShell, shell
from lexapp.formats.incoming import ENTRY, Incoming, Meaning, guess_field, readable
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.package import Opening
from lexapp.formats.xml_reader import PLACE, XmlReader
from lexapp.formats.xml_writer import XmlWriter
from lexapp.messages import tr
from lexapp.readers import safe_xml
from lexapp.readers.safe_xml import Element

_SURVEYED = 60_000
_ENTRY_NAMES = ("entry", "lexicalentry", "article", "ar", "record", "lemma", "item", "row")
_GROUP_ROLES = ("sense", "phrase", "subentry")
_EXAMPLE_TEXT = ("source", "text", "quote", "q", "orig", "original", "sentence", "x", "ex")


@dataclass
class Survey:
    """What the start of a file shows of its structure."""

    # Path -> how many elements stand at it, and how many in or below them.
    counts: Counter[tuple[str, ...]] = field(default_factory=Counter)
    sizes: Counter[tuple[str, ...]] = field(default_factory=Counter)
    with_text: set[str] = field(default_factory=set)
    # Tag -> its children's tags and its @attributes, in order of appearance.
    parts: dict[str, dict[str, None]] = field(default_factory=dict)

    @classmethod
    def of(cls, incoming: Incoming) -> "Survey":
        survey, path = cls(), list[str]()
        with incoming.package.main.open() as file:
            for event, element in islice(
                safe_xml.iterparse(file, ("start", "end"), name=incoming.package.main.location), 2 * _SURVEYED
            ):
                if event == "start":
                    tag = safe_xml.local_name(element)
                    survey.parts.setdefault(path[-1] if path else "", {})[tag] = None
                    survey.parts.setdefault(tag, {}).update(
                        dict.fromkeys(f"@{name}" for name in element.attrib)
                    )
                    path.append(tag)
                    survey.counts[tuple(path)] += 1
                    survey.sizes.update(tuple(path[:depth]) for depth in range(1, min(len(path), 8) + 1))
                elif any(
                    text and text.strip() for text in (element.text, *(child.tail for child in element))
                ):
                    survey.with_text.add(path.pop())
                else:
                    path.pop()
        return survey

    def entry(self) -> str:
        """By its name, or else the outermost repeated element that makes up most of the file."""
        whole = max(self.sizes.values())
        large = sorted((path for path, size in self.sizes.items() if 3 * size > whole), key=len)
        named = [
            path for path in large if path[-1].lower() in _ENTRY_NAMES and path[-1] not in self.with_text
        ]
        repeated = [
            path for path in large if self.counts[path] > 1 and self.sizes[path] < 300 * self.counts[path]
        ]
        return (named or repeated or large[1:] or large)[0][-1]

    def headword(self, entry: str) -> str:
        """The element, or @attribute of the entry, that is likeliest to be the headword."""
        candidates, level = list[str](), [entry]
        for _ in range(3):
            level = [
                part for tag in level for part in self.parts.get(tag, ()) if tag == entry or part[0] != "@"
            ]
            candidates += [
                part for part in level if part in self.with_text or (part[0] == "@" and guess_field(part))
            ]
        return next(
            (part for part in candidates if guess_field(part) == "headword"), next(iter(candidates), "")
        )


class OtherXml(Dialect):
    name = "other"
    imitates = True
    inline = (
        dict.fromkeys(("i", "em"), "italic")
        | dict.fromkeys(("b", "strong", "def"), "bold")
        | {"h": "headword"}
    )
    marks = {"italic": ("i", {}), "bold": ("b", {}), "headword": ("h", {})}

    def __init__(self, survey: Survey, entry: str, mapping: Mapping[str, str]) -> None:
        self._survey, self._entry, self._mapping = survey, entry, mapping
        self._headword = "" if "headword" in mapping.values() else survey.headword(entry)

    def rule(self, parent_role: str, path: str) -> Rule | None:
        tag = path.removesuffix("/.").rpartition("/")[2].rpartition("}")[2]
        parts, guess = self._survey.parts.get(tag, {}), guess_field(tag)
        grouping = tag not in self._survey.with_text and any(part[0] != "@" for part in parts)
        if tag == self._entry:
            return Rule(Meaning("subentry"), source=f"{tag}/{tag}")
        if parent_role == "example" and guess == "translation":
            return Rule(Meaning("example_translation"), source=f"example/{tag}")
        if not grouping:
            leads = tag == self._headword and parent_role in ("entry", "subentry", "phrase")
            return Rule(
                Meaning(
                    "headword" if leads else "" if guess in ("headword", *_GROUP_ROLES) else guess,
                    readable(tag),
                ),
                source=tag if leads or tag != self._headword else f"other {tag}",
            )
        if guess == "example" and tag.lower()[-1] != "s":
            own = [part for part in parts if part in self._survey.with_text]
            return Rule(
                Meaning("example"),
                tuple(sorted(own, key=lambda part: part.lower() not in _EXAMPLE_TEXT)[:1]),
                tag,
            )
        role = self._mapping.get(tag) or (
            "sense" if guess in ("definition", "translation") and tag.lower() == "meaning" else guess
        )
        return (
            Rule(Meaning(role, kind="group"), source=tag)
            if role in _GROUP_ROLES or path.endswith("/.")
            else None
        )

    def attribute_meaning(self, role: str, tag: str, name: str) -> Meaning | None:
        if is_imported_id(name) or name.startswith("{") or name in ("n", "lang"):
            return None
        leads, guess = role == "entry" and f"@{name}" == self._headword, guess_field(name)
        return Meaning(
            "headword"
            if leads
            else guess
            if guess in ("pos", "pronunciation", "label", "translation", "definition")
            else "",
            readable(name),
        )

    def invented_shell(self, field: Field) -> XmlShell:
        return shell(f"*{field.name}/text" if field.role == "example" else f"*{field.name}")

    def carry(self, host: Element, label: str, text: str, language: str, writer: ExportUnderWay) -> None:
        writer.add(host, "note", text, type=label)

    def carry_marked(
        self, host: Element, label: str, text: str, language: str, writer: ExportUnderWay
    ) -> None:
        writer.add(host, "note", f"{label}: {text}")

    def complete(self, element: Element, node: Node, role: str, writer: ExportUnderWay) -> None:
        if role == "entry" and not writer.outgoing.kept:
            element.set(f"{XML}lang", writer.outgoing.language(node, node))
        for part in element.iter() if role == "entry" and self._mapping else ():
            if new := self._mapping.get(safe_xml.local_name(part)):
                part.tag = writer.tag(new)


def _dialect(incoming: Incoming) -> OtherXml:
    survey = Survey.of(incoming)
    incoming.met[ENTRY] = incoming.mapping.get(ENTRY) or survey.entry()
    return OtherXml(survey, incoming.met[ENTRY], incoming.mapping)


def read(incoming: Incoming) -> Iterator[Node]:
    reader = XmlReader(_dialect(incoming), incoming)
    return (reader.entry(*each) for each in reader.elements(incoming.met[ENTRY]))


def write(outgoing: Outgoing, path: Path) -> None:
    for name in outgoing.names.values():
        if not re.fullmatch(r"[^\W\d][\w.-]*", name):
            raise LexappError(
                tr(
                    "“{name}” cannot be the name of an XML element. Use letters, digits and hyphens.",
                    name=name,
                )
            )
    frame = outgoing.kept.get("frame", "")
    XmlWriter(OtherXml(Survey(), "", outgoing.names), outgoing).write(
        path, frame if PLACE in frame else f"<dictionary><?{PLACE} 0?></dictionary>"
    )


def _element_names(outgoing: Outgoing) -> list[str]:
    writer = XmlWriter(OtherXml(Survey(), "", {}), outgoing)
    return list(
        dict.fromkeys(
            safe_xml.local_name(part) for entry in islice(writer.elements(), 300) for part in entry.iter()
        )
    )


def _echo(outgoing: Outgoing, incoming: Incoming) -> Echo:
    return XmlWriter(OtherXml(Survey(), "", {}), outgoing).echo(incoming, _dialect(incoming))


def _recognises(opening: Opening) -> bool:
    return bool(opening.tags)


FORMAT = Format(
    "other",
    tr("XML with other element names"),
    (".xml",),
    _recognises,
    read,
    write,
    _echo,
    renamable=_element_names,
)
