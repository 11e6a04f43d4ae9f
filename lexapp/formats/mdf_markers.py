"""What the markers of the Multi-Dictionary Formatter mean."""

import re
from dataclasses import dataclass
from typing import Literal

from lexapp.formats.incoming import Meaning

# entry: the record; head: the record or its current subentry; any: whichever is open.
Level = Literal["entry", "head", "sense", "example", "any"]


@dataclass(frozen=True)
class Marker:
    meaning: Meaning
    level: Level = "any"
    language: str = ""


def _own(label: str, level: Level = "any", role: str = "", private: bool = False) -> Marker:
    return Marker(Meaning(label=label, role=role, private=private), level)


_MARKERS = {
    "lx": Marker(Meaning("headword"), "head"),
    "ph": Marker(Meaning("pronunciation"), "head"),
    "va": Marker(Meaning("variant"), "head"),
    "et": Marker(Meaning("etymology"), "head"),
    "pl": Marker(Meaning("form"), "head"),
    "ps": Marker(Meaning("pos")),
    "ge": Marker(Meaning("translation"), "sense", "en"),
    "de": Marker(Meaning("definition"), "sense", "en"),
    "dv": Marker(Meaning("definition"), "sense"),
    "xv": Marker(Meaning("example"), "sense"),
    "xe": Marker(Meaning("example_translation"), "example", "en"),
    "rf": Marker(Meaning("source"), "example"),
    "nt": Marker(Meaning("note"), "any", "en"),
    "ue": Marker(Meaning("label")),
    "pc": Marker(Meaning("picture")),
    "sf": Marker(Meaning("sound")),
    "st": Marker(Meaning("status"), "entry"),
    **dict.fromkeys(("cf", "sy", "an", "mn"), Marker(Meaning("reference"))),
    "dt": _own("Date", "entry", private=True),
    "lc": _own("Citation form", "head", "variant"),
    "mr": _own("Morphemes", "head"),
    "bw": _own("Borrowed from", "head"),
    "sg": _own("Singular", "head", "form"),
    "pdv": _own("Paradigm form", "any", "form"),
    "pn": _own("Part of speech (national)", private=True),
    "gn": _own("Gloss (national)", "sense", "translation"),
    "gr": _own("Gloss (regional)", "sense", "translation"),
    "gv": _own("Gloss (vernacular)", "sense"),
    "dn": _own("Definition (national)", "sense", "definition"),
    "dr": _own("Definition (regional)", "sense", "definition"),
    "xn": _own("Translation (national)", "example", "example_translation"),
    "xr": _own("Translation (regional)", "example", "example_translation"),
    "re": _own("Reversal", "sense", private=True),
    "rn": _own("Reversal (national)", "sense", private=True),
    "sd": Marker(Meaning(label="Semantic domain", kind="choice")),
    "sc": _own("Scientific name"),
    "lt": _own("Literally"),
    "lf": _own("Lexical function"),
    "lv": _own("Related word"),
    "le": _own("Related word's gloss"),
    "ce": _own("Cross-reference's gloss"),
    "ee": _own("Encyclopaedic note"),
    "ng": _own("Grammar note"),
    "np": _own("Phonology note"),
    "na": _own("Anthropology note"),
    "nq": _own("Question", private=True),
    "so": _own("Informant", private=True),
    "bb": _own("Bibliography"),
    "pd": _own("Paradigm"),
    "pdl": _own("Paradigm label"),
    "oe": _own("Restriction"),
    "ve": _own("Variant's comment"),
    "eg": _own("Etymology's gloss", "head"),
    "es": _own("Etymology's source", "head"),
}
REFERENCE_TYPES = {"cf": "compare", "sy": "synonym", "an": "antonym", "mn": "main entry"}
# FieldWorks writes a short marker and a writing system: \g_en, \xv_SidIPA.
_BEFORE_LANGUAGE = {
    "g": "ge",
    "d": "de",
    "x": "xe",
    "xv": "xv",
    "ps": "ps",
    "nt": "nt",
    "et": "et",
    "ph": "ph",
}
# Role -> the marker of text that did not come from Toolbox.
STANDARD = {
    "pronunciation": "ph",
    "variant": "va",
    "etymology": "et",
    "form": "pl",
    "pos": "ps",
    "translation": "ge",
    "definition": "de",
    "example": "xv",
    "example_translation": "xe",
    "source": "rf",
    "note": "nt",
    "label": "ue",
    "picture": "pc",
    "sound": "sf",
    "status": "st",
    "reference": "cf",
}


def marker_of(name: str) -> Marker:
    if name in _MARKERS:
        return _MARKERS[name]
    stem, _, code = name.partition("_")
    if stem in _BEFORE_LANGUAGE and re.fullmatch(r"[a-z]{2,3}|[A-Z]\w+", code):
        known = _MARKERS[_BEFORE_LANGUAGE[stem]]
        return Marker(known.meaning, known.level, code if code.islower() and stem != "ps" else "")
    if stem in ("lx", "lc") and code:
        return _own(f"{'Lexeme' if stem == 'lx' else 'Citation form'} ({code})", "head", "variant")
    # By custom, markers that begin with z are the compiler's own.
    return _own(f"\\{name}", private=name.startswith("z"))
