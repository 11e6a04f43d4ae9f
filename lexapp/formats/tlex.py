"""TLex XML: elements whose text stands in attributes."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import quoteattr

from lexapp.dictionary import Field, Node, Schema
from lexapp.formats.declaration import Echo, Format
from lexapp.formats.dialect import Dialect, ExportUnderWay, Rule, XmlShell, shell, shells
from lexapp.formats.incoming import Incoming, Meaning, guess_field, readable
from lexapp.formats.outgoing import Outgoing, allowed
from lexapp.formats.package import Opening
from lexapp.formats.private_fields import is_private
from lexapp.formats.xml_reader import PLACE, XmlReader
from lexapp.formats.xml_writer import XmlWriter
from lexapp.messages import tr
from lexapp.readers.safe_xml import Element

_HEADS = "entry subentry phrase"
_GROUPS = {"Sense": "sense", "Subsense": "sense", "Subentry": "subentry", "Combination": "phrase"}
_ATTRIBUTES = {"LemmaSign": "headword", "Term": "headword", "Deriv": "form", "Etymology": "etymology"}
_IN_EXAMPLE = {"Translation": "example_translation", "Source": "source"}
_NUMBERS = ("id", "HomonymNumber", "SenseNumber", "Modified", "Created")


def _element_name(field: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", field.title()) or "Field"


class Tlex(Dialect):
    name = "tlex"
    homonym_attribute = "HomonymNumber"
    imitates = True
    shells = shells(
        {
            "entry/entry": "*Lemma",
            "entry subentry/subentry": "*Subentry",
            "entry subentry sense/phrase": "*Combination",
            "entry subentry/headword": "@LemmaSign",
            "phrase/headword": "@Term",
            f"{_HEADS} sense/pos": "@PartOfSpeech",
            f"{_HEADS}/pronunciation": "@Pronunciation",
            f"{_HEADS}/etymology": "@Etymology",
            f"{_HEADS} sense/sense": "*Sense",
            "sense/translation": "*TE/@TE",
            "sense/definition": "*Definition/@Definition",
            "sense/example": "*Example/@Example",
            "example/example_translation": "@Translation",
            "example/source": "@Source",
        }
    )

    def __init__(self, schema: Schema) -> None:
        # Version 1 wrote private fields under their names.
        self._private = {
            _element_name(name): name for name, field in schema.fields.items() if is_private(field)
        }

    def rule(self, parent_role: str, path: str) -> Rule:
        if path in _GROUPS:
            return Rule(Meaning(_GROUPS[path]))
        if path.startswith("TE_"):
            return Rule(Meaning(label=f"Translation ({path[3:]})", role="translation"), (f"@{path}", "@TE"))
        guess = self._private.get(path) or guess_field(path)
        return Rule(Meaning("" if guess == "headword" else guess), (f"@{path}", "@Text"))

    def attribute_meaning(self, role: str, tag: str, name: str) -> Meaning | None:
        if name in _NUMBERS or name.startswith("{"):
            return None
        standard = (
            _IN_EXAMPLE.get(name, "") if role == "example" else _ATTRIBUTES.get(name) or guess_field(name)
        )
        return Meaning(standard, readable(name))

    def invented_shell(self, field: Field) -> XmlShell:
        name = _element_name(field.name)
        return shell(f"*{name}" if field.kind == "group" else f"*{name}/@{name}")

    def reads_as_private(self, field: Field) -> bool:
        return field.name == "status"

    def carry(self, host: Element, label: str, text: str, language: str, writer: ExportUnderWay) -> None:
        writer.add(host, "Note", Note=f"{label}: {text}")

    def complete(self, element: Element, node: Node, role: str, writer: ExportUnderWay) -> None:
        if role == "entry":
            element.set("LemmaSign", element.get("LemmaSign", ""))
            writer.homonym(element, node)
        for number, sense in enumerate(element.iterchildren("Sense"), 1):
            if not writer.outgoing.kept or sense.get("SenseNumber", "").isdecimal():
                sense.set("SenseNumber", str(number))


def read(incoming: Incoming) -> Iterator[Node]:
    from lexapp.text import bundled_languages

    reader, codes = (
        XmlReader(Tlex(incoming.schema), incoming),
        {name.casefold(): code for code, name in bundled_languages().items()},
    )
    for element, place in reader.elements("Lemma"):
        side = next(element.iterancestors(), element)
        language = side.get("Code") or codes.get(side.get("Name", "").casefold(), "")
        if language and language not in incoming.languages:
            incoming.languages.append(language)
        yield reader.entry(element, place)._replace(language=language)


def write(outgoing: Outgoing, path: Path) -> None:
    frame, dictionary = outgoing.kept.get("frame", ""), outgoing.dictionary
    writer = XmlWriter(Tlex(outgoing.schema), outgoing)
    if PLACE not in frame:
        writer.sides = dictionary.index.languages() or outgoing.languages[:1]
        sides = (
            f"<Language Name={quoteattr(allowed(dictionary.profile(code).name))} "
            f"Code={quoteattr(allowed(code))}><?{PLACE} {place}?></Language>"
            for place, code in enumerate(writer.sides)
        )
        frame = f"<Dictionary Name={quoteattr(allowed(dictionary.title))}>\n{''.join(sides)}\n</Dictionary>"
    writer.write(path, frame)


def _echo(outgoing: Outgoing, incoming: Incoming) -> Echo:
    return XmlWriter(Tlex(outgoing.schema), outgoing).echo(incoming)


def _recognises(opening: Opening) -> bool:
    return any(tag.name == "Lemma" and "LemmaSign" in tag.attributes for tag in opening.tags)


FORMAT = Format(
    "tlex", tr("TLex XML"), (".tlex", ".xml"), _recognises, read, write, _echo, unmistakable=(".tlex",)
)
