"""How one XML vocabulary maps onto entries. `xml_reader` and `xml_writer` do the rest for all of them.

A field is seldom one element: its text may lie deeper, or in an attribute, and several fields may share a
wrapper. A node's *shell* records that, so that the node goes back exactly as it came.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, NamedTuple

from lxml import etree

from lexapp.dictionary import Field, Node
from lexapp.formats.incoming import Meaning
from lexapp.formats.outgoing import Outgoing, allowed
from lexapp.readers.safe_xml import Element

XML = "{http://www.w3.org/XML/1998/namespace}"
# As an attribute's value in a shell: the node's language. As a shell's attribute: text between elements.
LANGUAGE, LOOSE_TEXT = "$", "#text"
# A tag, its attributes, and how many like it came before among its siblings.
Step = tuple[str, tuple[tuple[str, str], ...], int]


class XmlShell(NamedTuple):
    # From the parent's element down to the one that holds the text.
    steps: tuple[Step, ...]
    # So many of the steps are wrappers, which siblings share. The next, if any, is the node's own element.
    shared: int = 0
    # The attribute that holds the text, if one does.
    attribute: str = ""
    # How many of the node's children stand before its text.
    after: int = 0

    @property
    def text(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))


@cache
def stored_shell(text: str) -> XmlShell:
    steps, *rest = json.loads(text)
    return XmlShell(
        tuple((tag, tuple(map(tuple, attributes)), count) for tag, attributes, count in steps), *rest
    )


def shell(path: str) -> XmlShell:
    """From a path such as `definition/*form[lang=$]/text` or `*trait/@value`, with * at the node's
    element."""
    parts = path.split("/")
    attribute = parts.pop()[1:] if parts[-1].startswith("@") else ""
    steps = []
    for part in parts:
        pairs = re.findall(r"\[(.+?)=(.*?)]", part)
        steps.append(
            (
                part.lstrip("*").partition("[")[0],
                tuple((name.replace("xml:", XML), value) for name, value in pairs),
                0,
            )
        )
    return XmlShell(
        tuple(steps), next((at for at, part in enumerate(parts) if part[0] == "*"), len(parts)), attribute
    )


@dataclass(frozen=True)
class Rule:
    meaning: Meaning
    # Where the text is: paths of children, or @attribute, of which the first that is there counts. With
    # none, it is the element's whole content, unless the field is a group.
    text: tuple[str, ...] = ()
    # Its name in a mapping, if not its path.
    source: str = ""


class Dialect:
    name: ClassVar[str]
    namespace = ""
    id_attribute = "id"
    language_attribute = f"{XML}lang"
    homonym_attribute = ""
    # A reference's attributes for what it leads to and for its type.
    target_attribute = type_attribute = ""
    # Attributes that tell kinds of one element apart.
    distinguishing: tuple[str, ...] = ()
    reflow = True
    # New nodes take the shell that their field had in the imported file, rather than the standard one.
    imitates = False
    # "parent role/role" or "role" -> the standard shell.
    shells: Mapping[str, XmlShell] = {}
    # Inline element -> the kind of span it shows as; and kind -> the standard element.
    inline: Mapping[str, str] = {}
    marks: Mapping[str, tuple[str, Mapping[str, str]]] = {}
    # Roles whose elements can hold what has no place of its own.
    hosts: tuple[str, ...] = ("entry", "subentry", "phrase", "sense")

    def key(self, tag: str, element: Element) -> str:
        """The element's step in the paths that `rule` is asked about."""
        for name in self.distinguishing:
            if value := element.get(name):
                return f"{tag}[{value}]"
        return tag

    def rule(self, parent_role: str, path: str) -> Rule | None:
        """None for a wrapper. If that holds only text, it is asked again with /. added."""
        raise NotImplementedError

    def attribute_meaning(self, role: str, tag: str, name: str) -> Meaning | None:
        """Of an attribute that is a field itself."""
        return None

    def reads_as_private(self, field: Field) -> bool:
        """Whether a private field, written in its own place, is private again when it is read."""
        return False

    def standard_shell(self, parent_role: str, role: str) -> XmlShell | None:
        return self.shells.get(f"{parent_role}/{role}")

    def invented_shell(self, field: Field) -> XmlShell | None:
        """For a field that the format has no place for. With none, its text is carried."""
        return None

    def prepare(self, entry: Node, writer: "ExportUnderWay") -> Iterable[Node]:
        """The entry in a form that the format can hold, perhaps as several."""
        return (entry,)

    def identify(self, node_id: str) -> str:
        return f"lx-{node_id}"

    def carry(self, host: Element, label: str, text: str, language: str, writer: "ExportUnderWay") -> None:
        raise NotImplementedError

    def carry_marked(
        self, host: Element, label: str, text: str, language: str, writer: "ExportUnderWay"
    ) -> None:
        """Private text or a draft. It must be read back as one text: the label, a colon and the rest."""
        self.carry(host, label, text, language, writer)

    def complete(self, element: Element, node: Node, role: str, writer: "ExportUnderWay") -> None:
        """Give the written element of an entry or sense whatever else the format demands."""


class ExportUnderWay:
    """What a dialect may ask of an export that is under way."""

    def __init__(self, dialect: Dialect, outgoing: Outgoing) -> None:
        self.dialect = dialect
        self.outgoing = outgoing
        self.schema = outgoing.schema
        dialect.namespace = outgoing.kept.get("namespace", dialect.namespace)
        self._prefix = f"{dialect.name}:"
        self._namespace = f"{{{dialect.namespace}}}" if dialect.namespace else ""
        # The one being written.
        self.entry = Node.new("")

    def add(self, parent: Element, tag: str, text: str | None = None, /, **attributes: str) -> Element:
        element = etree.SubElement(
            parent, self.tag(tag), {name: allowed(value) for name, value in attributes.items()}
        )
        element.text = text and allowed(text)
        return element

    def tag(self, name: str) -> str:
        return self._namespace + name if name[0] != "{" else name.removeprefix("{}")

    def id_of(self, node: Node) -> str:
        return node.attributes.get(self._prefix + self.dialect.id_attribute) or self.dialect.identify(node.id)

    def is_native(self, node: Node) -> bool:
        """Whether it came from a file in this format, as far as its attributes tell."""
        return any(name.startswith(self.dialect.name) for name in node.attributes)

    def homonym(self, element: Element, entry: Node) -> None:
        name = self.dialect.homonym_attribute
        if number := self.outgoing.homonym(entry, self._prefix + name, self.is_native(entry)):
            element.set(name, number)


def shells(table: Mapping[str, str]) -> dict[str, XmlShell]:
    """From "parent parent/role" -> path."""
    return {
        f"{parent}/{key.rpartition('/')[2]}": shell(path)
        for key, path in table.items()
        for parent in key.rpartition("/")[0].split()
    }


def language_tag(code: str) -> str:
    return code if re.fullmatch(r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*", code) else "und"
