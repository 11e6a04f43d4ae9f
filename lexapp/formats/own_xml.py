"""lexapp's own XML, which holds a whole dictionary. resources/lexapp.xsd is its schema."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

from lxml import etree

from lexapp.dictionary import Field, Node, Schema, Span
from lexapp.dictionary.node_ids import new_node_id
from lexapp.dictionary.schema import HEADED, Kind
from lexapp.dictionary.standard import standard_schema
from lexapp.formats.declaration import Format
from lexapp.formats.incoming import Incoming
from lexapp.formats.kinds import RECEIPT
from lexapp.formats.markup import flatten, inflate
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.package import Opening
from lexapp.formats.private_fields import is_private
from lexapp.formats.xml_reader import entry_elements
from lexapp.messages import tr
from lexapp.readers.safe_xml import Element

VERSION = 1
_STANDARD = frozenset(standard_schema().fields)
_ATTRIBUTES = ("order", "target", "type", "line", "original", "draft", "mode")
_INLINE = {
    "italic": "i",
    "bold": "b",
    "headword": "hw",
    "language": "foreign",
    "link": "link",
    "markup": "markup",
}
_KINDS = {tag: kind for kind, tag in _INLINE.items()}
_FLAGS = ("many", "required", "prompted", "private", "retired")
# These have their own elements, or mean nothing in another project.
_LEFT_OUT = ("schema", "settings", "corpus", RECEIPT.name)
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4})")
_ESCAPED = re.compile("_x(00[0-9A-F]{2}|FFF[EF])_")


def _escape(text: str) -> str:
    """Characters that XML forbids are written as _x000B_."""
    return (
        text
        if text.isprintable() and "_x" not in text
        else _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    )


def _unescape(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return etree.SubElement(parent, tag, {name: _escape(value) for name, value in attributes.items()})


def _span_of(element: Element) -> tuple[str, str]:
    return _KINDS.get(str(element.tag), "markup"), _unescape(element.get("value", ""))


def _tag_of(span: Span) -> tuple[str, Mapping[str, str]]:
    return _INLINE.get(span.kind, "markup"), {"value": _escape(span.value)} if span.value else {}


def write(outgoing: Outgoing, path: Path) -> None:
    dictionary = outgoing.dictionary
    root = etree.Element(
        "dictionary",
        lexapp=str(VERSION),
        title=_escape(dictionary.title),
        languages=_escape(" ".join(outgoing.languages)),
    )
    _write_fields(etree.SubElement(root, "fields"), outgoing.schema)
    for (kind, key), data in sorted(dictionary.stored_documents().items()):
        if kind not in _LEFT_OUT:
            _add(root, "data", kind=kind, key=key).text = _escape(json.dumps(data, ensure_ascii=False))
    etree.indent(root)
    identified = {name for name, field in outgoing.schema.fields.items() if field.role in (*HEADED, "sense")}
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        file.write(etree.tostring(root, encoding="unicode").removesuffix("</dictionary>"))
        for entry in outgoing.entries():
            element = _element(etree.Element("dictionary"), entry, identified, "\n  ")
            file.write(f"  {etree.tostring(element, encoding='unicode')}\n")
        file.write("</dictionary>\n")


def _write_fields(parent: Element, schema: Schema) -> None:
    for field in schema.fields.values():
        texts = {name: value for name, value in asdict(field).items() if isinstance(value, str) and value}
        flags = {name: "true" for name in _FLAGS if getattr(field, name)}
        element = _add(parent, "declare", **texts, parents=" ".join(field.parents), **flags)
        for value, short in field.choices.items():
            _add(element, "choice", value=value, **({"abbreviation": short} if short else {}))
        for value, inverse in field.inverses.items():
            _add(element, "inverse", of=value, type=inverse)


def _element(parent: Element, node: Node, identified: set[str], indent: str) -> Element:
    element = (
        etree.SubElement(parent, node.field)
        if node.field in _STANDARD
        else _add(parent, "field", name=node.field)
    )
    if node.field in identified:
        element.set("id", node.id)
    if node.language:
        element.set("lang", _escape(node.language))
    for name, value in node.attributes.items():
        if name in _ATTRIBUTES:
            element.set(name, _escape(value))
        else:
            etree.SubElement(element, "attribute", {"name": _escape(name), "value": _escape(value)})
    if not (node.children or node.spans or len(element)):
        element.text = _escape(node.text) or None
        return element
    if node.text or node.spans:
        _write_text(element, node)
    deeper = indent + "  "
    for child in node.children:
        _element(element, child, identified, deeper)
    element.text = deeper
    for part in element:
        part.tail = deeper
    element[-1].tail = indent
    return element


def _write_text(element: Element, node: Node) -> None:
    holder = etree.SubElement(element, "text")
    if node.spans:
        inflate(holder, node.text, node.spans, _tag_of, _escape)
        if flatten(holder, _span_of, _unescape) == (node.text, node.spans):
            return
        # Spans that overlap cannot be elements in the text.
        holder.clear()
        for span in node.spans:
            _add(element, "span", start=str(span.start), end=str(span.end), kind=span.kind, value=span.value)
    holder.text = _escape(node.text)


def read(incoming: Incoming) -> Iterator[Node]:
    source = incoming.package.main
    exposed: dict[str, str] | None = None
    with source.open() as file:
        for element, place in entry_elements(incoming, ["entry"], file):
            try:
                if exposed is None:
                    exposed = _read_header(incoming, element.getroottree().getroot())
                if place >= 0:
                    yield _kept_private(incoming, exposed, _node(element)) if exposed else _node(element)
            except (KeyError, ValueError, TypeError) as error:
                raise source.error(
                    tr("this is not as lexapp writes it. Check the file against lexapp.xsd."),
                    element.sourceline,
                ) from error


def _attributes(element: Element) -> dict[str, str]:
    return {name: _unescape(value) for name, value in element.items()}


def _kept_private(incoming: Incoming, exposed: Mapping[str, str], parent: Node) -> Node:
    children = []
    for child in parent.children:
        if child.field in exposed:
            child = child._replace(field=incoming.private_field(exposed[child.field], parent.field).name)
        children.append(_kept_private(incoming, exposed, child))
    return parent.with_children(children)


def _read_header(incoming: Incoming, root: Element) -> dict[str, str]:
    """Returns the labels of the fields that are private in the file and published in the project."""
    if int(root.attrib["lexapp"]) > VERSION:
        raise incoming.package.main.error(
            tr("this was written by a newer version of lexapp. Update lexapp to import it.")
        )
    about = _attributes(root)
    incoming.title, incoming.languages = about.get("title", ""), about.get("languages", "").split()
    fields = {}
    for element in root.iterfind("fields/declare"):
        data: dict[str, Any] = {"label": ""} | _attributes(element)
        data |= {name: data.get(name) == "true" for name in _FLAGS} | {
            "parents": tuple(data.get("parents", "").split())
        }
        data["choices"] = {
            each["value"]: each.get("abbreviation", "")
            for each in map(_attributes, element.iterfind("choice"))
        }
        data["inverses"] = {
            each["of"]: each["type"] for each in map(_attributes, element.iterfind("inverse"))
        }
        if (field := Field(**data)).kind not in get_args(Kind):
            raise ValueError(field.kind)
        fields[field.name] = field
    incoming.documents["schema", ""] = Schema(
        fields | {name: field for name, field in incoming.schema.fields.items() if name not in fields}
    ).to_data()
    incoming.schema = Schema(
        {
            **incoming.schema.fields,
            **{name: field for name, field in fields.items() if name not in incoming.schema.fields},
        }
    )
    for element in root.iterfind("data"):
        if (about := _attributes(element))["kind"] not in (*_LEFT_OUT, "entry"):
            incoming.documents[about["kind"], about["key"]] = dict(json.loads(_unescape(element.text or "")))
    private = (field for field in fields.values() if is_private(field) and incoming.dictionary)
    return {field.name: field.label for field in private if not is_private(incoming.schema[field.name])}


def _node(element: Element) -> Node:
    attributes = _attributes(element)
    field = attributes.pop("name") if element.tag == "field" else str(element.tag)
    node_id, language = attributes.pop("id", ""), attributes.pop("lang", "")
    if node_id and not re.fullmatch("[0-9a-f]{32}", node_id):
        node_id, attributes["id"] = "", node_id
    text, spans, children = "" if len(element) else _unescape(element.text or ""), list[Span](), []
    for child in element:
        if child.tag == "text":
            text, inline = flatten(child, _span_of, _unescape)
            spans += inline
        elif child.tag == "attribute":
            about = _attributes(child)
            attributes[about["name"]] = about["value"]
        elif child.tag == "span":
            about = _attributes(child)
            spans.append(Span(int(about["start"]), int(about["end"]), about["kind"], about["value"]))
        elif child.tag in _KINDS:
            text, inline = flatten(element, _span_of, _unescape)
            return Node(node_id or new_node_id(), field, text, language, attributes, inline, ())
        else:
            children.append(_node(child))
    return Node(node_id or new_node_id(), field, text, language, attributes, tuple(spans), tuple(children))


def _recognises(opening: Opening) -> bool:
    return opening.root.name == "dictionary" and "lexapp" in opening.root.attributes


FORMAT = Format(
    "xml", tr("lexapp XML"), (".xml",), _recognises, read, write, states_languages=True, exact=True
)
