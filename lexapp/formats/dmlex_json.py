"""DMLex's JSON as its XML, and back."""

import json
from typing import Any

from lxml import etree

from lexapp.dictionary import Span
from lexapp.formats.markup import flatten, inflate
from lexapp.formats.outgoing import allowed
from lexapp.messages import tr
from lexapp.readers.safe_xml import Element, local_name
from lexapp.readers.source import Source

NAMESPACE = "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"
_IRREGULAR = {
    "entry": "entries",
    "partOfSpeech": "partsOfSpeech",
    "etymology": "etymologies",
    "sameAs": "sameAs",
}
_SINGULAR = {plural: name for name, plural in _IRREGULAR.items()}
# Strings that are elements in XML, and elements that are only a string in JSON, with their attribute.
_TEXTS = ("headword", "text", "description", "indicator", "note", "translation", "displayName")
_STRINGS = {"label": "tag", "partOfSpeech": "tag", "sameAs": "uri", "translationLanguage": "langCode"}
_TYPED = ("min", "max", "obverseListingOrder", "reconstructed")


def as_xml(source: Source) -> bytes:
    try:
        data = json.loads("".join(source.blocks()))
        if isinstance(data, list):
            data = {"entries": data}
        if not {"headword", "entries", "langCode"} & set(data):
            raise TypeError
        root = etree.Element(
            _tag("entry" if "headword" in data else "lexicographicResource"), nsmap={None: NAMESPACE}
        )
        _fill(root, data)
    except json.JSONDecodeError as error:
        raise source.error(
            tr("this is not well-formed JSON ({cause}). Correct it, or export it again.", cause=error.msg),
            error.lineno,
        ) from error
    except (TypeError, ValueError, KeyError, AttributeError, RecursionError) as error:
        raise source.error(
            tr("this JSON is not a DMLex dictionary, which has “entries” that each have a “headword”.")
        ) from error
    return etree.tostring(root)


def _tag(name: str) -> str:
    return f"{{{NAMESPACE}}}{name}"


def _fill(element: Element, data: dict[str, Any]) -> None:
    markers = [
        (key[:-1], marker) for key, value in data.items() if key.endswith("Markers") for marker in value
    ]
    for key, value in data.items():
        if key in _TEXTS and isinstance(value, str):
            _fill_text(
                etree.SubElement(element, _tag(key)), value, markers if key in ("headword", "text") else []
            )
        elif isinstance(value, list | dict) and not key.endswith("Markers"):
            name = _SINGULAR.get(key, key.removesuffix("s"))
            for item in value if isinstance(value, list) else [value]:
                _fill(
                    etree.SubElement(element, _tag(name)),
                    item if isinstance(item, dict) else {_STRINGS.get(name, "text"): item},
                )
        elif value is not None and not key.endswith("Markers") and key != "$schema":
            element.set(key, allowed(value) if isinstance(value, str) else json.dumps(value))


def _fill_text(element: Element, text: str, markers: list[tuple[str, dict[str, Any]]]) -> None:
    spans = [
        Span(marker["startIndex"], marker["endIndex"], name, str(place))
        for place, (name, marker) in enumerate(markers)
    ]
    inflate(element, text, spans, lambda span: (_tag(span.kind), {"n": span.value}), allowed)
    for part in list(element.iterdescendants()):
        marker = markers[int(part.attrib.pop("n"))][1]
        _fill(part, {key: value for key, value in marker.items() if not key.endswith("Index")})


def as_data(element: Element) -> dict[str, Any]:
    data: dict[str, Any] = {name: _value(name, value) for name, value in element.items()}
    for child in element:
        name = local_name(child)
        if name in _TEXTS:
            data[name], spans = flatten(child, lambda part: ("", ""))
            for span, marker in zip(spans, child.iterdescendants(), strict=True):
                if local_name(marker).endswith("Marker"):
                    data.setdefault(f"{local_name(marker)}s", []).append(
                        {"startIndex": span.start, "endIndex": span.end} | as_data(marker)
                    )
        elif not name.endswith("Marker"):
            data.setdefault(_IRREGULAR.get(name, f"{name}s"), []).append(
                child.get(_STRINGS[name]) if name in _STRINGS else as_data(child)
            )
    return data


def _value(name: str, value: str) -> object:
    return (
        json.loads(value)
        if name in _TYPED and ((value.isascii() and value.isdecimal()) or value in ("true", "false"))
        else value
    )
