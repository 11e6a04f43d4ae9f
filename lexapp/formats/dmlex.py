"""OASIS DMLex 1.0. JSON is turned into the XML's elements and back, so that one mapping serves both."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from lxml import etree

from lexapp.dictionary import Node
from lexapp.formats import dmlex_json
from lexapp.formats.declaration import Echo, Format
from lexapp.formats.dialect import Dialect, ExportUnderWay, Rule, language_tag, shells
from lexapp.formats.flattening import separated
from lexapp.formats.incoming import Incoming, Meaning, readable
from lexapp.formats.outgoing import Outgoing, allowed
from lexapp.formats.package import Opening
from lexapp.formats.xml_reader import PLACE, XmlReader
from lexapp.formats.xml_writer import XmlWriter
from lexapp.messages import tr
from lexapp.readers import safe_xml
from lexapp.readers.safe_xml import Element, local_name

_TEXT = ("text",)
_RULES = {
    "headword": Rule(Meaning("headword")),
    "partOfSpeech": Rule(Meaning("pos"), ("@tag",)),
    "label": Rule(Meaning("label"), ("@tag",)),
    "pronunciation": Rule(Meaning("pronunciation"), ("transcription/text",)),
    "transcription": Rule(Meaning(label="Transcription"), _TEXT),
    "inflectedForm": Rule(Meaning("form"), _TEXT),
    "sense": Rule(Meaning("sense")),
    "definition": Rule(Meaning("definition"), _TEXT),
    "example": Rule(Meaning("example"), _TEXT),
    "exampleTranslation": Rule(Meaning("example_translation"), _TEXT),
    "headwordTranslation": Rule(Meaning("translation"), _TEXT),
    "headwordExplanation": Rule(Meaning(label="Explanation", role="definition"), _TEXT),
    "etymology": Rule(Meaning("etymology"), ("description",)),
    "etymon": Rule(Meaning(label="Etymon", kind="group")),
    "etymonUnit": Rule(Meaning(label="Source word"), _TEXT),
}
_ATTRIBUTES = {"soundFile": "sound", "sourceElaboration": "source", "tag": "form_type"}
# The order in which an element's children must stand.
ORDER = [
    "headword",
    "indicator",
    "text",
    "description",
    "note",
    "transcription",
    "partOfSpeech",
    "label",
    "pronunciation",
    "inflectedForm",
    "sense",
    "etymology",
    "definition",
    "example",
    "headwordExplanation",
    "headwordTranslation",
    "exampleTranslation",
    "etymon",
    "etymonUnit",
    "translation",
]
_RANKS = {tag: rank for rank, tag in enumerate(ORDER)}
# In a reference: the number of the imported relation that it shows.
_RELATION = "dmlex:#relation"
# The roles in a relation that stands for one of our references.
_ONE_WAY = ("source", "target")


class Dmlex(Dialect):
    name = "dmlex"
    namespace = dmlex_json.NAMESPACE
    language_attribute, homonym_attribute = "langCode", "homographNumber"
    shells = shells(
        {
            "entry/entry": "*entry",
            "entry/headword": "*headword",
            "entry translation/pos": "*partOfSpeech/@tag",
            "entry sense example translation example_translation form pronunciation/label": "*label/@tag",
            "entry form translation/pronunciation": "*pronunciation/transcription/text",
            "entry translation/form": "*inflectedForm/text",
            "form/form_type": "@tag",
            "entry/etymology": "*etymology/description",
            "entry/sense": "*sense",
            "entry/sound": "*pronunciation/@soundFile",
            "pronunciation example/sound": "@soundFile",
            "sense/definition": "*definition/text",
            "sense/translation": "*headwordTranslation[langCode=$]/text",
            "sense/example": "*example/text",
            "example/example_translation": "*exampleTranslation[langCode=$]/text",
            "example/source": "@sourceElaboration",
        }
    )
    inline = {"placeholderMarker": "italic"}
    marks = {"headword": ("headwordMarker", {})}

    def __init__(self) -> None:
        # While writing: the relations to add, the imported ones still in use, and what must be unique.
        self.relations: list[tuple[str, str, str]] = []
        self.in_use: set[str] = set()
        self.languages: dict[str, None] = {}
        self._headwords: Counter[str] = Counter()

    def rule(self, parent_role: str, path: str) -> Rule:
        return _RULES.get(path) or Rule(Meaning(label=readable(path)))

    def attribute_meaning(self, role: str, tag: str, name: str) -> Meaning | None:
        return Meaning(_ATTRIBUTES[name]) if name in _ATTRIBUTES else None

    def prepare(self, entry: Node, writer: ExportUnderWay) -> Iterable[Node]:
        schema = writer.schema
        for part in separated(schema, entry, "subentry of"):
            senses = [sense for _, sense in schema.senses(part)]
            headwords = schema.having(part, "headword")
            classes = (
                []
                if schema.text(part, "pos")
                else [node for sense in senses for node in schema.having(sense, "pos")]
            )
            one_class = len({node.text for node in classes}) == 1

            def kept(holder: Node, one_class: bool = one_class) -> Iterator[Node]:
                for child in holder.children:
                    role = schema.role(child)
                    if role == "reference" and self._relate(holder, child, writer):
                        continue
                    if role != "sense" and not (
                        role == "pos" and one_class and schema.role(holder) == "sense"
                    ):
                        yield _without_senses(child, writer)

            others = [
                node._replace(field="variant") if node in headwords[1:] else node for node in kept(part)
            ]
            yield part.with_children(
                [*others, *classes, *(sense.with_children(kept(sense)) for sense in senses)]
            )

    def _relate(self, holder: Node, reference: Node, writer: ExportUnderWay) -> bool:
        if _RELATION in reference.attributes:
            self.in_use.add(reference.attributes[_RELATION])
            return True
        found = writer.outgoing.target(reference.attributes.get("target", ""), exported_only=True)
        if found and found[1].id != holder.id:
            self.relations.append(
                (reference.attributes.get("type") or "see also", writer.id_of(holder), writer.id_of(found[1]))
            )
        return bool(found)

    def carry(self, host: Element, label: str, text: str, language: str, writer: ExportUnderWay) -> None:
        writer.add(host, "label", tag=f"{label}: {text}")

    def complete(self, element: Element, node: Node, role: str, writer: ExportUnderWay) -> None:
        if element.get("id") is None and (
            not writer.outgoing.kept
            or writer.outgoing.dictionary.index.holders("link", node.id)
            or any(writer.id_of(node) == own for _, own, _ in self.relations[-50:])
        ):
            element.set("id", writer.id_of(node))
        if role != "entry":
            return
        headword = element.find(writer.tag("headword"))
        if headword is None or not "".join(headword.itertext()).strip():
            (writer.add(element, "headword") if headword is None else headword).text = "?"
        for holder in element.iter(
            *map(
                writer.tag, ("headword", "headwordTranslation", "inflectedForm", "pronunciation", "etymology")
            )
        ):
            etree.strip_tags(holder, writer.tag("headwordMarker"))
        _conform(element, writer)
        # The XML schema's key on an entry allows it one part of speech.
        for other in element.findall(writer.tag("partOfSpeech"))[1:] if not writer.outgoing.kept else ():
            other.tag = writer.tag("label")
            other.set("tag", f"Part of speech: {other.get('tag')}")
            writer.outgoing.carried["Part of speech"] += 1
        name = "".join(element[0].itertext())
        self._headwords[name] += 1
        if not writer.outgoing.kept and (
            self._headwords[name] > 1 or writer.outgoing.dictionary.homonym_number(node)
        ):
            element.set("homographNumber", str(self._headwords[name]))
        self.languages.update(
            dict.fromkeys(
                part.get("langCode", "")
                for part in element.iter(writer.tag("headwordTranslation"), writer.tag("exampleTranslation"))
            )
        )


def _without_senses(node: Node, writer: ExportUnderWay) -> Node:
    return (
        node.with_children(
            _without_senses(child, writer) for child in node.children if writer.schema.role(child) != "sense"
        )
        if node.children
        else node
    )


def _conform(element: Element, writer: ExportUnderWay) -> None:
    """Children in the schema's order, each once, and none without its text."""
    if local_name(element) in ("headword", "text"):
        return
    seen: dict[tuple[str, ...], Element] = {}
    for child in sorted(element, key=lambda child: _RANKS.get(local_name(child), len(ORDER))):
        tag, text = local_name(child), child.find(writer.tag("text"))
        wording = "".join(text.itertext()) if text is not None else ""
        element.append(child)
        if child.get("tag") == "" or (tag == "transcription" and not wording):
            element.remove(child)
            continue
        if tag in (
            "label",
            "partOfSpeech",
            "definition",
            "example",
            "headwordTranslation",
            "exampleTranslation",
            "inflectedForm",
        ):
            if text is not None and not wording.strip():
                text.text = wording = "…"
            if (
                first := seen.setdefault(
                    (tag, wording, child.get("tag", ""), child.get("langCode", "")), child
                )
            ) is not child:
                first.extend(part for part in list(child) if part is not text)
                for name, value in child.items():
                    first.set(
                        name, value if first.get(name, value) == value else f"{first.get(name)}; {value}"
                    )
                element.remove(child)
    for child in element:
        if len(child) > 1 or local_name(child) == "pronunciation":
            _conform(child, writer)
            if local_name(child) == "pronunciation" and not len(child) and not child.attrib:
                element.remove(child)


def read(incoming: Incoming) -> Iterator[Node]:
    reader, source = XmlReader(Dmlex(), incoming), incoming.package.main
    ids: set[str | None] = set()
    with source.open() as file:
        is_xml = b"<" in file.read(8)
    for element, place in reader.elements(file=None if is_xml else BytesIO(dmlex_json.as_xml(source))):
        resource = next(element.iterancestors(), element)
        incoming.title = resource.get("title", "")
        ids.update(part.get("id") for part in element.iter("{*}entry", "{*}sense"))
        yield reader.entry(element, place)._replace(language=resource.get("langCode", ""))
    if (frame := reader.frame) is None:
        return
    incoming.languages = list(
        filter(None, (each.get("langCode") for each in (frame, *frame.iterfind("{*}translationLanguage"))))
    )
    for number, relation in enumerate(frame.iterfind("{*}relation")):
        members = relation.findall("{*}member")[:50]
        one_way = tuple(member.get("role") for member in members) == _ONE_WAY
        holders = members[:1] if one_way else members
        for holder in (member for member in holders if member.get("ref", "") in ids):
            incoming.kept.setdefault("shown", {})[str(number)] = True
            for other in (member for member in members if member is not holder):
                kind = (not one_way and other.get("role")) or relation.get("type", "")
                incoming.note_choice("reference", kind)
                incoming.references.append(
                    (
                        holder.get("ref", ""),
                        Node.new(
                            "reference",
                            other.get("ref", ""),
                            attributes={
                                "type": kind,
                                _RELATION: str(number),
                                "dmlex:#by": other.get("ref", ""),
                            },
                        ),
                    )
                )


def write(outgoing: Outgoing, path: Path) -> None:
    dialect = Dmlex()
    writer = XmlWriter(dialect, outgoing)
    frame = safe_xml.parse(
        outgoing.kept.get("frame", f'<lexicographicResource xmlns="{dialect.namespace}"/>').encode()
    )
    if "frame" not in outgoing.kept:
        frame.set("title", allowed(outgoing.dictionary.title))
        frame.set("langCode", language_tag(outgoing.languages[0]))
    start = etree.Element(frame.tag, dict(frame.attrib), nsmap=frame.nsmap)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        if outgoing.path.suffix.lower() == ".json":
            file.write(json.dumps(dmlex_json.as_data(start), ensure_ascii=False)[:-1] + ', "entries": [')
            for count, element in enumerate(writer.elements()):
                file.write(
                    ("," if count else "")
                    + "\n"
                    + json.dumps(dmlex_json.as_data(element), ensure_ascii=False)
                )
            rest = dmlex_json.as_data(_finished(frame, dialect, writer))
            file.writelines(
                [
                    "\n]",
                    *(
                        f",\n{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"
                        for key, value in rest.items()
                        if key not in start.attrib
                    ),
                    "}\n",
                ]
            )
            return
    start.append(etree.ProcessingInstruction(PLACE, "0"))

    def finish(end: str) -> str:
        parts = (
            etree.tostring(part, encoding="unicode", with_tail=False)
            for part in _finished(frame, dialect, writer)
        )
        return "".join(part.replace(f' xmlns="{dialect.namespace}"', "", 1) + "\n" for part in parts) + end

    writer.write(path, etree.tostring(start, encoding="unicode"), finish=finish)


def _finished(frame: Element, dialect: Dmlex, writer: ExportUnderWay) -> Element:
    """What follows the entries, with the relations and languages that they turned out to need."""
    for number, relation in enumerate(frame.findall("{*}relation")):
        if str(number) not in dialect.in_use and str(number) in writer.outgoing.kept.get("shown", {}):
            frame.remove(relation)
    declared = [each.get("langCode") for each in frame.iterfind("{*}translationLanguage")]
    wanted = list(filter(None, dialect.languages)) or (
        [] if "frame" in writer.outgoing.kept else writer.outgoing.languages[-1:]
    )
    for code in (code for code in wanted if code not in declared):
        writer.add(frame, "translationLanguage", langCode=language_tag(code))
    for kind, own, other in dict.fromkeys(dialect.relations):
        relation = writer.add(frame, "relation", type=kind)
        for member, role in zip((own, other), _ONE_WAY, strict=True):
            writer.add(relation, "member", ref=member, role=role)
    ranks = {"translationLanguage": 0, "relation": 2, "relationType": 3, "etymonLanguage": 4, "etymonType": 4}
    frame[:] = sorted(frame, key=lambda part: ranks.get(local_name(part), 1))
    return frame


def _echo(outgoing: Outgoing, incoming: Incoming) -> Echo:
    return XmlWriter(Dmlex(), outgoing).echo(incoming)


def _recognises(opening: Opening) -> bool:
    if opening.text:
        return bool(re.match(r'\[?\s*\{\s*"', opening.text)) or opening.source.suffix == ".json"
    return opening.root.name == "lexicographicResource" or "/dmlex" in opening.root.with_namespace


FORMAT = Format(
    "dmlex",
    tr("DMLex"),
    (".dmlex", ".json", ".xml"),
    _recognises,
    read,
    write,
    _echo,
    unmistakable=(".dmlex",),
)
