"""TEI dictionaries. An imported file goes back in its own dialect; anything else is written as Lex-0."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from lexapp.dictionary import Field, Node
from lexapp.formats.declaration import Echo, Format
from lexapp.formats.dialect import XML, Dialect, ExportUnderWay, Rule, language_tag, shells
from lexapp.formats.incoming import Incoming, Meaning, readable
from lexapp.formats.outgoing import Outgoing, allowed
from lexapp.formats.package import Opening
from lexapp.formats.xml_reader import PLACE, XmlReader
from lexapp.formats.xml_writer import XmlWriter
from lexapp.messages import tr
from lexapp.readers.safe_xml import Element

_HEADS = "entry subentry phrase"
_LEX0 = {
    "entry/entry": "*entry",
    "entry subentry sense/phrase": "*entry[type=relatedEntry]",
    "entry subentry/subentry": "*entry[type=relatedEntry]",
    f"{_HEADS}/headword": "form[type=lemma]/*orth",
    f"{_HEADS}/pronunciation": "form[type=lemma]/*pron",
    f"{_HEADS} sense/form": "*form[type=inflected]/orth",
    "form/form_type": "gramGrp/*gram[type=inflectionType]",
    f"{_HEADS}/variant": "*form[type=variant]/orth",
    f"{_HEADS} sense/pos": "gramGrp/*gram[type=pos]",
    f"{_HEADS} sense example/label": "*usg[type=hint]",
    f"{_HEADS} sense/sense": "*sense",
    f"{_HEADS} sense example/note": "*note",
    f"{_HEADS}/etymology": "*etym",
    f"{_HEADS} sense/reference": "xr[type=related]/*ref[type=entry]",
    "sense/definition": "*def",
    "sense/translation": "*cit[type=translationEquivalent][xml:lang=$]/form/orth",
    "sense/example": "*cit[type=example]/quote",
    "example/example_translation": "*cit[type=translation][xml:lang=$]/quote",
    "example/source": "*bibl",
}
_P5 = _LEX0 | {
    f"{_HEADS} sense/pos": "gramGrp/*pos",
    f"{_HEADS} sense/form": "*form[type=infl]/orth",
    f"{_HEADS}/headword": "form/*orth",
    f"{_HEADS}/pronunciation": "form/*pron",
    "entry subentry sense/phrase": "*re",
    "entry subentry/subentry": "*re",
    f"{_HEADS} sense/reference": "xr/*ref",
    "sense/translation": "*cit[type=trans]/quote",
    "example/example_translation": "*cit[type=trans]/quote",
}
_QUOTED = ("quote", "form/orth", "q", "tr")
_PLAIN = {
    "pron": "pronunciation",
    "pos": "pos",
    "gram[pos]": "pos",
    "def": "definition",
    "note": "note",
    "etym": "etymology",
    "usg": "label",
    "tr": "translation",
}
_LABELS = {
    "gen": "Gender",
    "pc": "Punctuation",
    "num": "Number in print",
    "bibl": "Citation",
    "lbl": "Lead-in",
    "orth": "Also written",
    "itype": "Inflection class",
    "hom": "Homograph",
}
_LAYOUT = ("pc", "metamark", "num", "note[editor]")


class Tei(Dialect):
    name = "tei"
    namespace = "http://www.tei-c.org/ns/1.0"
    id_attribute = f"{XML}id"
    target_attribute, type_attribute = "target", "subtype"
    distinguishing = ("type",)
    imitates = True
    shells = shells(_LEX0)
    inline = {
        "hi": "italic",
        "emph": "italic",
        "foreign": "italic",
        "mentioned": "italic",
        "oRef": "headword",
    }
    marks = {
        "italic": ("hi", {"rend": "italic"}),
        "bold": ("hi", {"rend": "bold"}),
        "headword": ("ref", {"type": "oRef"}),
    }
    # Lex-0 wants ids and languages that P5 does without.
    strict = True

    def rule(self, parent_role: str, path: str) -> Rule | None:
        steps = re.findall(r"[^/\[]+(?:\[[^]]*])?", path)
        bare = steps[-1] == "."
        *above, last = steps[:-1] if bare else steps
        tag, _, kind = last.rstrip("]").partition("[")
        headed = parent_role in ("entry", "subentry", "phrase")
        if (
            tag == "form"
            and kind not in ("", "lemma", "headword", "simple")
            and parent_role not in ("translation", "example")
        ):
            return Rule(
                Meaning("form" if kind.startswith(("infl", "plur", "para")) else "variant"),
                ("orth", "."),
                last,
            )
        if tag in ("form", "gramGrp", "xr", "trans", "dictScrap") and not bare:
            return None
        if tag in ("orth", "form") and headed:
            return Rule(
                Meaning("variant" if sum(step.startswith("form") for step in above) > 1 else "headword"),
                source=path,
            )
        if tag in ("entry", "re", "entryFree"):
            return Rule(
                Meaning("phrase" if parent_role == "sense" else "subentry"), source=f"{parent_role}/{tag}"
            )
        if tag == "sense":
            return Rule(Meaning("sense"), source=tag)
        if tag in ("cit", "eg"):
            if kind.startswith("trans"):
                return (
                    Rule(Meaning("example_translation"), _QUOTED, f"example/{last}")
                    if parent_role == "example"
                    else Rule(Meaning("translation"), _QUOTED, last)
                )
            return Rule(
                Meaning("example") if kind in ("", "example", "eg") else Meaning(label=readable(kind)),
                _QUOTED,
                last,
            )
        if tag in ("ref", "xr", "ptr"):
            return Rule(Meaning("reference"), source=tag)
        if tag == "bibl" and parent_role == "example":
            return Rule(Meaning("source"), source="example/bibl")
        valued = ("@value", ".") if tag == "gram" else ()
        if standard := last not in _LAYOUT and (_PLAIN.get(last) or _PLAIN.get(tag)):
            return Rule(Meaning(standard), valued, last)
        label = _LABELS.get(kind or tag) or readable(kind or tag)
        return Rule(
            Meaning(label=label, kind="group" if tag == "hom" else "text", private=last in _LAYOUT),
            valued,
            last,
        )

    def reads_as_private(self, field: Field) -> bool:
        return field.source in [f"{self.name}:{tag}" for tag in _LAYOUT]

    def carry(self, host: Element, label: str, text: str, language: str, writer: ExportUnderWay) -> None:
        writer.add(host, "note", f"{label}: {text}")

    def complete(self, element: Element, node: Node, role: str, writer: ExportUnderWay) -> None:
        new = (
            self.strict
            and not writer.is_native(node)
            and (not writer.outgoing.kept or not writer.is_native(writer.entry))
        )
        if element.get(self.id_attribute) is None and (
            new or writer.outgoing.dictionary.index.holders("link", node.id)
        ):
            element.set(self.id_attribute, writer.id_of(node))
        if new and role != "sense":
            element.set(f"{XML}lang", language_tag(writer.entry.language))
        for part in element.iterchildren(writer.tag("xr")) if not writer.outgoing.kept else ():
            for reference in part:
                if kind := reference.get("subtype"):
                    reference.set("subtype", re.sub(r"\W+", "-", kind))


def read(incoming: Incoming) -> Iterator[Node]:
    reader = XmlReader(Tei(), incoming)
    for element, place in reader.elements():
        if not incoming.title:
            incoming.title = (
                " ".join((element.getroottree().findtext(".//{*}titleStmt/{*}title") or "").split()) or " "
            )
        yield reader.entry(element, place)


def write(outgoing: Outgoing, path: Path) -> None:
    frame = outgoing.kept.get("frame", "")
    XmlWriter(_dialect(outgoing), outgoing).write(path, frame if PLACE in frame else _lex0_frame(outgoing))


def _echo(outgoing: Outgoing, incoming: Incoming) -> Echo:
    return XmlWriter(_dialect(outgoing), outgoing).echo(incoming)


def _dialect(outgoing: Outgoing) -> Tei:
    dialect = Tei()
    frame = outgoing.kept.get("frame", "")
    headword = str(outgoing.kept.get("shapes", {}).get("entry headword"))
    if PLACE in frame and "lex-0" not in frame[:2000].lower() and "lemma" not in headword:
        dialect.shells = shells(_P5)
        dialect.strict = False
    return dialect


def _lex0_frame(outgoing: Outgoing) -> str:
    def language(place: int, code: str) -> str:
        name = escape(allowed(outgoing.dictionary.profile(code).name))
        role = "targetLanguage" if place else "objectLanguage"
        return f'<language ident="{language_tag(code)}" role="{role}">{name}</language>'

    languages = "".join(language(*each) for each in enumerate(outgoing.languages))
    title = escape(allowed(outgoing.dictionary.title))
    # A body may not be empty.
    body = f"<?{PLACE} 0?>" if outgoing.ids else "<p/>"
    return (
        f'<TEI xmlns="{Tei.namespace}" type="lex-0">\n<teiHeader><fileDesc>'
        f"<titleStmt><title>{title}</title></titleStmt>"
        "<publicationStmt><publisher/><availability><licence/></availability></publicationStmt></fileDesc>"
        f"<profileDesc><langUsage>{languages}</langUsage></profileDesc></teiHeader>\n<text><body>{body}</body></text></TEI>"
    )


def _recognises(opening: Opening) -> bool:
    return opening.root.name in ("TEI", "TEI.2", "teiCorpus")


FORMAT = Format("tei", tr("TEI"), (".tei",), _recognises, read, write, _echo)
