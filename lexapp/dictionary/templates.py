"""Structures for a new project to start from. Each is the standard schema with some fields added."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lexapp.dictionary.schema import HEADED, Field, Schema
from lexapp.dictionary.standard import LABELS, PARTS_OF_SPEECH, standard_schema
from lexapp.messages import Message, tr

_SENSE = ("sense",)
_ANYWHERE = (*HEADED, "sense")


@dataclass(frozen=True)
class Template:
    label: Message
    description: Message
    # Whether a translation language is usual.
    bilingual: bool = True
    # Each added field, with the name of the field that it follows.
    added: tuple[tuple[str, Field], ...] = ()
    # What differs in standard fields, by name.
    changed: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def schema(self, bilingual: bool) -> Schema:
        schema = standard_schema(bilingual)
        for name, changes in self.changed.items():
            schema = schema.changing(name, **changes)
        for after, new in self.added:
            schema = with_field_after(schema, new, after)
        return schema


def with_field_after(schema: Schema, placed: Field, after: str) -> Schema:
    """The schema with a field, new or not, following the named one; last if there is none such."""
    fields = [f for f in schema.fields.values() if f.name != placed.name]
    fields.insert(next((i + 1 for i, f in enumerate(fields) if f.name == after), len(fields)), placed)
    return Schema({f.name: f for f in fields})


def templates() -> dict[str, Template]:
    return {
        "monolingual": Template(
            tr("Monolingual"), tr("Definitions and examples in one language."), bilingual=False
        ),
        "bilingual": Template(
            tr("Bilingual"), tr("Translations and translated examples, on one side or both.")
        ),
        "learners": _learners(),
        "field": _field_linguists(),
        "bantu": _bantu(),
        "persian": _persian(),
    }


def _plain(*values: str) -> dict[str, str]:
    return dict.fromkeys(values, "")


def _learners() -> Template:
    grammar = {"countable": "C", "uncountable": "U", "transitive": "T", "intransitive": "I"}
    levels = _plain("A1", "A2", "B1", "B2", "C1", "C2")
    signpost = Field("signpost", "Signpost", "text", _SENSE, many=False, language="entry", prompted=True)
    return Template(
        tr("Learner’s"),
        tr("Adds signposts, levels, grammar codes, patterns and common mistakes."),
        bilingual=False,
        added=(
            ("pos", signpost),
            ("variant", Field("level", "Level", "choice", _ANYWHERE, many=False, choices=levels)),
            ("level", Field("grammar", "Grammar", "choice", _ANYWHERE, choices=grammar)),
            ("definition", Field("pattern", "Pattern", "text", _SENSE, language="entry")),
            ("note", Field("mistake", "Common mistake", "text", _ANYWHERE, language="entry")),
        ),
        changed={"pronunciation": {"prompted": True}},
    )


def _field_linguists() -> Template:
    morphs = _plain("root", "stem", "prefix", "suffix", "infix", "clitic", "compound", "phrase")
    return Template(
        tr("Field linguist’s"),
        tr("Adds morpheme types, dialects, semantic domains, scientific names, speakers and cultural notes."),
        added=(
            ("pos", Field("morph_type", "Morpheme type", "choice", HEADED, many=False, choices=morphs)),
            ("variant", Field("morphology", "Morphemes", "text", HEADED, many=False, language="entry")),
            ("label", Field("dialect", "Dialect", "choice", (*_ANYWHERE, "variant", "example"))),
            ("definition", Field("literally", "Literally", "text", _ANYWHERE, language="other")),
            ("literally", Field("scientific_name", "Scientific name", "text", _SENSE)),
            ("scientific_name", Field("domain", "Semantic domain", "choice", _SENSE)),
            ("source", Field("speaker", "Speaker", "choice", (*_ANYWHERE, "example"), private=True)),
            ("note", Field("cultural_note", "Cultural note", "text", _ANYWHERE, language="other")),
            ("etymology", Field("borrowed_from", "Borrowed from", "text", HEADED)),
        ),
        changed={"pronunciation": {"prompted": True}, "definition": {"language": "other"}},
    )


def _bantu() -> Template:
    pairs = "1/2 1a/2a 1a/2b 3/4 5/6 7/8 9/10 9/6 11/10 12/13 14/6 1 3 5 6 7 9 10 11 14 15 16 17 18"
    classes = _plain(*pairs.split())
    extensions = {
        "applicative": "appl.",
        "causative": "caus.",
        "passive": "pass.",
        "reciprocal": "recip.",
        "neuter": "neut.",
        "reversive": "rev.",
        "intensive": "intens.",
    }
    concords = {"subject concord": "SC", "object concord": "OC", "possessive concord": "PC"}
    forms = {"singular": "sg.", "perfect": "perf.", "locative": "loc.", "diminutive": "dim."}
    noun_class = Field(
        "noun_class", "Noun class", "choice", HEADED, many=False, choices=classes, prompted=True
    )
    return Template(
        tr("Bantu"),
        tr("Adds noun classes, plurals, stems, tones and verbal extensions."),
        added=(
            ("pos", noun_class),
            (
                "noun_class",
                Field("plural", "Plural", "text", HEADED, "form", language="entry", prompted=True),
            ),
            ("plural", Field("stem", "Stem", "text", HEADED, "form", language="entry")),
            ("stem", Field("extension", "Verbal extension", "choice", HEADED, choices=extensions)),
            ("pronunciation", Field("tone", "Tone pattern", "text", HEADED, many=False)),
        ),
        changed={"pos": {"choices": PARTS_OF_SPEECH | concords}, "form_type": {"choices": forms}},
    )


def _persian() -> Template:
    genders = {"masculine": "m.", "feminine": "f."}
    origins = {"Arabic": "Ar.", "Turkic": "Turk.", "French": "Fr.", "English": "Eng.", "Russian": "Russ."}
    classes = {"compound verb": "comp. v.", "postposition": "postp."}
    forms = _plain("plural", "broken plural", "oblique", "feminine", "comparative") | {"plural": "pl."}
    latin = Field(
        "transliteration", "Transliteration", "text", HEADED, "variant", language="und-Latn", prompted=True
    )
    return Template(
        tr("Persian and Pashto"),
        tr("Adds transliteration, present and past verb stems, gender, broken plurals and word origins."),
        added=(
            ("headword", latin),
            ("pos", Field("gender", "Gender", "choice", HEADED, many=False, choices=genders)),
            ("gender", Field("present_stem", "Present stem", "text", HEADED, "form", language="entry")),
            ("present_stem", Field("past_stem", "Past stem", "text", HEADED, "form", language="entry")),
            ("etymology", Field("origin", "Origin", "choice", HEADED, choices=origins)),
        ),
        changed={
            "pos": {"choices": PARTS_OF_SPEECH | classes},
            "form_type": {"choices": forms},
            "label": {"choices": LABELS | {"literary": "lit.", "colloquial": "colloq."}},
        },
    )
