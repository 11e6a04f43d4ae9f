"""LIFT 0.13, as FieldWorks, WeSay and The Combine write it."""

import time
import uuid
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from urllib.parse import quote, unquote

from lxml import etree

from lexapp.dictionary import Field, Node
from lexapp.formats.declaration import Echo, Format
from lexapp.formats.dialect import Dialect, ExportUnderWay, Rule, shells
from lexapp.formats.flattening import pos_in_senses, separated
from lexapp.formats.incoming import Incoming, Meaning, readable
from lexapp.formats.markup import append_text
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.package import Opening
from lexapp.formats.xml_reader import PLACE, XmlReader
from lexapp.formats.xml_writer import XmlWriter
from lexapp.messages import tr
from lexapp.readers import safe_xml
from lexapp.readers.safe_xml import Element
from lexapp.text import Profile

# Marks an entry that came with two forms of one language side by side, and goes back so.
_REPEATS = "lift:#repeats"
# Begins the type of a field that holds private text or a draft.
_MARKED = "lexapp-unpublished-"
_repeated_forms = etree.XPath("boolean(.//form[2][../form[@lang = preceding-sibling::form/@lang]])")
_TEXT, _FORM = ("text",), ("form/text",)
_WRAPPERS = ("lexical-unit", "citation", "definition", "note", "field", "translation", "label", "usage")
_STANDARD = {
    "lexical-unit/form": Rule(Meaning("headword"), _TEXT),
    "citation/form": Rule(Meaning("headword"), _TEXT),
    "lexical-unit[cited]/form": Rule(Meaning(label="Lexeme form", role="variant"), _TEXT),
    "definition/form": Rule(Meaning("definition"), _TEXT),
    "note/form": Rule(Meaning("note"), _TEXT),
    "label/form": Rule(Meaning("caption"), _TEXT),
    "pronunciation": Rule(Meaning("pronunciation"), _FORM),
    "variant": Rule(Meaning("variant"), _FORM),
    "etymology": Rule(Meaning("etymology"), _FORM),
    "example": Rule(Meaning("example"), _FORM),
    "sense": Rule(Meaning("sense")),
    "subsense": Rule(Meaning("sense")),
    "grammatical-info": Rule(Meaning("pos"), ("@value",)),
    "relation": Rule(Meaning("reference"), ("@ref",)),
    "illustration": Rule(Meaning("picture"), ("@href",)),
    "media": Rule(Meaning("sound"), ("@href",)),
    "reversal": Rule(Meaning(label="Reversal"), _FORM),
    "main": Rule(Meaning(label="Reversal under"), _FORM),
    "form": Rule(Meaning(label="Also written"), _TEXT),
}
# What FieldWorks keeps for its own use, and does not print.
_PRIVATE = (
    "import-residue",
    "status",
    "is-primary",
    "do-not-publish-in",
    "morph-type",
    "hide-minor-entry",
    "complex-form-type",
)


class Lift(Dialect):
    name = "lift"
    language_attribute, homonym_attribute = "lang", "order"
    target_attribute, type_attribute = "ref", "type"
    distinguishing = ("name", "type")
    reflow = False
    shells = shells(
        {
            "entry/entry": "*entry",
            "entry/headword": "lexical-unit/*form[lang=$]/text",
            "entry/pronunciation": "*pronunciation/form[lang=$]/text",
            "entry/variant": "*variant/form[lang=$]/text",
            "entry/etymology": "*etymology[type=proto]/form[lang=$]/text",
            "entry/sound": "pronunciation/*media/@href",
            "pronunciation/sound": "*media/@href",
            "entry/sense": "*sense",
            "sense/sense": "*subsense",
            "sense/pos": "*grammatical-info/@value",
            "sense/translation": "*gloss[lang=$]/text",
            "sense/definition": "definition/*form[lang=$]/text",
            "sense/example": "*example/form[lang=$]/text",
            "sense/picture": "*illustration/@href",
            "picture/caption": "label/*form[lang=$]/text",
            "example/example_translation": "translation/*form[lang=$]/text",
            "example/source": "@source",
            "entry sense example/note": "note/*form[lang=$]/text",
            "entry sense/reference": "*relation/@ref",
        }
    )
    marks = {
        "italic": ("span", {"class": "Emphasis"}),
        "bold": ("span", {"class": "Strong"}),
        "headword": ("span", {"class": "Headword in Example"}),
        "language": ("span", {"lang": ""}),
    }
    hosts = ("entry", "sense", "example")

    def key(self, tag: str, element: Element) -> str:
        if tag == "lexical-unit":
            cited = next(
                element.itersiblings("citation"), next(element.itersiblings("citation", preceding=True), None)
            )
            return "lexical-unit[cited]" if cited is not None and cited.findtext("form/text") else tag
        if tag in ("note", "field", "trait", "annotation"):
            return super().key(tag, element)
        return tag

    def rule(self, parent_role: str, path: str) -> Rule | None:
        if path in _STANDARD:
            return _STANDARD[path]
        if path.startswith(f"field[{_MARKED}") and path.endswith("]/form"):
            return Rule(Meaning("note"), _TEXT, "note/form")
        steps = path.replace("]/", "]\0").split("\0")
        last = steps[-1] if "[" in steps[-1] else steps[-1].rpartition("/")[2]
        tag, _, kind = last.rstrip("]").partition("[")
        tag = tag.rpartition("/")[2]
        if path == "gloss":
            return (
                Rule(Meaning("translation"), _TEXT)
                if parent_role == "sense"
                else Rule(Meaning(label="Meaning"), _TEXT, "etymology/gloss")
            )
        if path == "translation/form":
            return Rule(Meaning("example_translation"), _TEXT)
        if tag == "trait":
            return Rule(
                Meaning(label=readable(kind), kind="choice", private=kind in _PRIVATE),
                ("@value",),
                f"trait[{kind}]",
            )
        if tag == "annotation":
            return Rule(
                Meaning(label=f"Annotation: {kind}", private=True), ("@value",), f"annotation[{kind}]"
            )
        if tag in _WRAPPERS:
            return None
        if tag in ("form", "."):
            holder, _, kind = path.rpartition("/")[0].rstrip("]").partition("[")
            label = readable(kind or holder) + (" note" if holder == "note" and kind else "")
            return Rule(
                Meaning(label=label, private=kind in _PRIVATE),
                _TEXT if tag == "form" else (),
                path.rpartition("/")[0],
            )
        return Rule(Meaning())

    def attribute_meaning(self, role: str, tag: str, name: str) -> Meaning | None:
        return Meaning("source") if name == "source" and tag == "example" else None

    def prepare(self, entry: Node, writer: ExportUnderWay) -> Iterable[Node]:
        return (
            pos_in_senses(writer.schema, part)
            for part in separated(writer.schema, entry, "_component-lexeme")
        )

    def identify(self, node_id: str) -> str:
        return str(uuid.UUID(node_id))

    def carry(self, host: Element, label: str, text: str, language: str, writer: ExportUnderWay) -> None:
        field = next((each for each in host.iterchildren("field") if each.get("type") == label), None)
        form = writer.add(
            writer.add(host, "field", type=label) if field is None else field, "form", lang=language
        )
        writer.add(form, "text", text)

    def carry_marked(
        self, host: Element, label: str, text: str, language: str, writer: ExportUnderWay
    ) -> None:
        """A part has one field of each type, with one text for each language."""
        number = 1 + sum(each.get("type", "").startswith(_MARKED) for each in host.iterchildren("field"))
        self.carry(host, f"{_MARKED}{number}", f"{label}: {text}", language, writer)

    def reads_as_private(self, field: Field) -> bool:
        tag, _, kind = field.source.rstrip("]").partition("[")
        return tag.startswith(f"{self.name}:") and (tag.endswith("annotation") or kind in _PRIVATE)

    def complete(self, element: Element, node: Node, role: str, writer: ExportUnderWay) -> None:
        native = "lift:id" in node.attributes or "lift:guid" in node.attributes
        if "lift:id" not in node.attributes and (
            role == "entry"
            or not writer.is_native(writer.entry)
            or writer.outgoing.dictionary.index.holders("link", node.id)
        ):
            element.set("id", self.identify(node.id))
        for holder in (element, *element.iterchildren("example", "variant", "pronunciation", "etymology")):
            _group(holder)
        if role != "entry":
            _join_extra_classes(element)
            return
        if not native:
            element.set("guid", self.identify(node.id))
        # An importing program may pass over an entry whose date is the one that it knows.
        if element.get("dateModified") and (changed := writer.outgoing.edited.get(node.id)):
            element.set("dateModified", time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(changed)))
        writer.homonym(element, node)
        for part in element.iter("relation", "etymology", "illustration", "media"):
            if part.tag in ("illustration", "media"):
                href = part.get("href", "")
                part.set(
                    "href",
                    href
                    if native
                    else quote(unquote(href), safe="/ :\\")
                    if set(href) & set("%#[]")
                    else href,
                )
            else:
                name, usual = ("type", "Compare") if part.tag == "relation" else ("source", "")
                part.set(name, part.get(name, usual))
        for holder in element.iter("lexical-unit", "definition", "note", "field", "translation", "label"):
            if len(holder) > 1 and _REPEATS not in node.attributes:
                _join_forms(holder)


def _group(element: Element) -> None:
    """LIFT allows any order, but libxml2's validator wants children of one name side by side."""
    if len(element) > 2:
        tags = [child.tag for child in element]
        if len(list(groupby(tags))) > len(set(tags)):
            element[:] = sorted(element, key=lambda child: tags.index(child.tag))


def _join_forms(holder: Element) -> None:
    """A multitext has one form for each language."""
    first: dict[str | None, Element] = {}
    for form in list(holder.iterchildren("form")):
        if (kept := first.setdefault(form.get("lang"), form)) is not form and len(kept) and len(form):
            append_text(kept[0], f"; {form[0].text or ''}")
            kept[0].extend(list(form[0]))
            kept.extend(form[1:])
            holder.remove(form)


def _join_extra_classes(sense: Element) -> None:
    """A sense has one part of speech."""
    first, *others = list(sense.iterchildren("grammatical-info")) or [sense]
    for other in others:
        first.set("value", f"{first.get('value')}; {other.get('value')}")
        first.extend(list(other))
        sense.remove(other)


def read(incoming: Incoming) -> Iterator[Node]:
    reader = XmlReader(Lift(), incoming)
    _read_companions(incoming)
    for element, _ in reader.elements():
        if element.get("dateDeleted") is None:
            entry = reader.entry(element)
            yield entry.with_attributes(**{_REPEATS: "yes"}) if _repeated_forms(element) else entry
        else:
            name = element.get("guid") or element.get("id", "")
            # One that was taken in before may have been restored since.
            if name not in incoming.kept.get("deleted", {}):
                incoming.deleted.append(name)
            incoming.kept.setdefault("deleted", {})[name or str(len(incoming.deleted))] = etree.tostring(
                element, encoding="unicode", with_tail=False
            )
    if reader.frame is not None:
        _read_ranges(incoming, reader.frame)


def _read_companions(incoming: Incoming) -> None:
    """The ranges and writing systems are kept whole, to go back beside the exported file."""
    kept, stem = incoming.kept.setdefault("files", {}), Path(incoming.package.main.name).stem
    for name, source in incoming.package.beside().items():
        is_ranges = name == f"{stem}.lift-ranges"
        if is_ranges or (
            name.startswith("WritingSystems/") and name.count("/") == 1 and name.endswith(".ldml")
        ):
            root = safe_xml.parse(source.read(), source.location)
            kept["ranges" if is_ranges else name] = etree.tostring(root, encoding="unicode")
            if is_ranges:
                _read_ranges(incoming, root)
            elif (
                "right-to-left" in kept[name]
                and not (profile := Profile.for_language(Path(name).stem)).right_to_left
            ):
                incoming.documents["profile", Path(name).stem] = profile.with_rules(
                    right_to_left=True
                ).to_data()


def _read_ranges(incoming: Incoming, root: Element) -> None:
    for value in root.iterfind(".//range[@id='grammatical-info']/range-element"):
        incoming.note_choice("pos", value.get("id", ""), value.findtext("abbrev/form/text") or "")


def write(outgoing: Outgoing, path: Path) -> None:
    outgoing.media_folder = lambda role: "pictures" if role == "picture" else "audio"
    writer = XmlWriter(Lift(), outgoing)
    root = safe_xml.parse(outgoing.kept.get("frame", '<lift producer="lexapp"/>').encode())
    root.set("version", "0.13")
    append_text(root, "\n")
    frame = etree.tostring(root, encoding="unicode").replace("</lift>", f"<?{PLACE} 0?></lift>")
    for name, text in outgoing.kept.get("files", {}).items():
        outgoing.beside[
            f"{outgoing.path.stem}.lift-ranges" if name == "ranges" else f"WritingSystems/{Path(name).name}"
        ] = f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
    index = outgoing.dictionary.index
    deleted = (
        f"{text}\n"
        for name, text in outgoing.kept.get("deleted", {}).items()
        if not index.holders("id", name)
    )
    writer.write(path, frame, first="".join(deleted))


def _echo(outgoing: Outgoing, incoming: Incoming) -> Echo:
    return XmlWriter(Lift(), outgoing).echo(incoming)


def _recognises(opening: Opening) -> bool:
    return opening.root.name == "lift"


FORMAT = Format(
    "lift",
    tr("LIFT (FieldWorks, WeSay)"),
    (".lift", ".zip"),
    _recognises,
    read,
    write,
    _echo,
    unmistakable=(".lift",),
    states_languages=True,
)
