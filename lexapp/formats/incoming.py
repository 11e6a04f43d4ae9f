"""What a reader is given, and what it learns besides the entries."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count
from typing import Any

from lexapp.dictionary import Dictionary, Field, Node, Schema
from lexapp.dictionary.past import past_versions
from lexapp.dictionary.schema import Kind
from lexapp.dictionary.standard import standard_schema
from lexapp.formats.kinds import RECEIPT
from lexapp.formats.package import Package
from lexapp.formats.private_fields import PRIVATE_SOURCE, distinct_label, is_private
from lexapp.messages import tr
from lexapp.progress import Progress, silent

# In a mapping: keep it as a field of its own. And the key under which the entry element is named.
OWN, ENTRY = "*", "(entry)"
MOST_FIELDS = 3000
_MOST_CHOICES = 3000


@dataclass(frozen=True)
class Meaning:
    """What a format's element, marker or column is: a standard field, or else one of its own."""

    standard: str = ""
    label: str = ""
    kind: Kind = "text"
    role: str = ""
    private: bool = False


@dataclass(frozen=True)
class Edit:
    """What a file makes of one of the project's entries, starting from any version of it."""

    base: Node
    entry: Node
    # Digests by which the same edits are known when they come again.
    receipts: tuple[str, ...] = ()
    # Something that the file changes has been changed in the project as well.
    contested: bool = False


@dataclass
class Incoming:
    package: Package
    # It grows as new kinds of field are met.
    schema: Schema
    # The user's choices: name in the file -> one of the project's fields, or OWN.
    mapping: Mapping[str, str] = field(default_factory=dict)
    # What this format's exporter needs to write the file back, as earlier imports left it.
    kept: dict[str, Any] = field(default_factory=dict)
    # The project, if it has entries.
    dictionary: Dictionary | None = None
    progress: Progress = silent
    title: str = ""
    # Those that the file declares, the headwords' first.
    languages: list[str] = field(default_factory=list)
    # Each name in the file, in order, and the field that it went to.
    met: dict[str, str] = field(default_factory=dict)
    # Field -> value -> abbreviation.
    choices: dict[str, dict[str, str]] = field(default_factory=dict)
    # (kind, key) -> a document for the project.
    documents: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)
    # Imported ids of the entries that the file marks as deleted.
    deleted: list[str] = field(default_factory=list)
    # References that stand outside the entries: the imported id of their holder, and the node.
    references: list[tuple[str, Node]] = field(default_factory=list)
    _fields: dict[tuple[str, str], Field] = field(default_factory=dict)

    def versions(self, entry_id: str) -> Iterator[Node]:
        """Those of one of the project's entries, the latest first, even if it has been deleted."""
        if self.dictionary and entry_id:
            yield from past_versions(self.dictionary, entry_id)

    @cached_property
    def receipts(self) -> set[str]:
        """Those of the edits that earlier imports took in."""
        documents = self.dictionary.read_all(RECEIPT).values() if self.dictionary else ()
        return {receipt for document in documents for receipt in document.get("edits", ())}

    @cached_property
    def private_labels(self) -> dict[str, str]:
        """Label -> name of the private fields, the standard ones under their first labels too."""
        return {
            label: name
            for schema in (standard_schema(), self.schema)
            for name, each in schema.fields.items()
            if is_private(each) and name in self.schema.fields
            for label in (each.label, distinct_label(schema, name))
        }

    def field_for(self, source: str, parent: str, meaning: Meaning) -> Field:
        """The field for a name in the file, made or let into this parent if need be."""
        if known := self._fields.get((source, parent)):
            return known
        chosen = self.mapping.get(source, meaning.standard)
        found = self._admitted(self.schema.fields.get(chosen) or self._own_field(source, meaning), parent)
        self._fields[source, parent] = found
        self.met[source] = found.name
        return found

    def private_field(self, label: str, parent: str) -> Field:
        """The field for text that was private under this label where it came from."""
        source = PRIVATE_SOURCE + label
        made = (each for each in self.schema.fields.values() if each.source == source and each.private)
        found = self.schema.fields.get(self.private_labels.get(label, "")) or next(made, None)
        return self._admitted(
            found or Field(self._free_name(label), label, private=True, source=source), parent
        )

    def make_private(self, source: str) -> None:
        for name, each in self.schema.fields.items():
            if each.source == source and not each.private:
                self.schema = self.schema.changing(name, private=True)

    def _admitted(self, found: Field, parent: str) -> Field:
        if parent and parent not in found.parents:
            found = replace(found, parents=(*found.parents, parent))
        if found != self.schema.fields.get(found.name):
            self.schema = self.schema.with_field(found)
        return found

    def _own_field(self, source: str, meaning: Meaning) -> Field:
        origin = f"{self.package.format}:{source}"
        if known := next((each for each in self.schema.fields.values() if each.source == origin), None):
            return known
        label = meaning.label or readable(source)
        private = {readable(own).casefold(): name for own, name in self.private_labels.items()}
        if not meaning.private and source not in self.mapping and readable(label).casefold() in private:
            return self.schema[private[readable(label).casefold()]]
        role = "" if self.mapping.get(source) == OWN else meaning.role
        name = self._free_name(label)
        return Field(name, label, meaning.kind, role=role, private=meaning.private, source=origin)

    def _free_name(self, label: str) -> str:
        if len(self.schema.fields) > MOST_FIELDS:
            raise self.package.main.error(
                tr(
                    "it has more than {count:,} kinds of field, so it is probably not a dictionary.",
                    count=MOST_FIELDS,
                )
            )
        stem = "_".join(re.findall("[a-z0-9]+", label.lower())[:4]).lstrip("0123456789_") or "field"
        names = chain([stem], (f"{stem}_{number}" for number in count(2)))
        return next(name for name in names if name not in self.schema.fields)

    def scratch(self, schema: Schema) -> "Incoming":
        """One to read with whose findings are not kept."""
        return Incoming(self.package, schema, self.mapping, deepcopy(self.kept))

    def note_choice(self, name: str, value: str, abbreviation: str = "") -> None:
        listed = self.choices.setdefault(name, {})
        if value and len(listed) < _MOST_CHOICES and (abbreviation or value not in listed):
            listed[value] = abbreviation

    def report(self, done: int) -> None:
        self.progress(tr("Importing"), min(done / max(self.package.main.size, 1), 1))


def readable(name: str) -> str:
    """A label from a name such as morph-type or partOfSpeech."""
    words = " ".join(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[-_@\[\]/]", " ", name).split()) or name
    return words[:1].upper() + (words[1:].lower() if words.istitle() or words[:1].islower() else words[1:])


_NAMES = {
    "headword": "headword headwords hw hwd lemma lemmasign lexeme word words entry term orth lx",
    "pos": "pos partofspeech partsofspeech wordclass ps category grammaticalcategory lexicalcategory posp",
    "pronunciation": "pronunciation pron ipa phonetic phonetics transcription",
    "form": "form forms inflectedform inflectedforms inflection inflections plural",
    "variant": "variant variants variantform alternative",
    "label": "label labels register usg",
    "translation": "translation translations trans tr te gloss glosses equivalent equiv target",
    "definition": "definition definitions def meaning description explanation",
    "example": "example examples ex eg examplesentence sentence",
    "example_translation": "exampletranslation translationofexample translatedexample exampletrans",
    "source": "examplesource",
    "sense": "sense subsense",
    "note": "note notes comment comments remark remarks",
    "etymology": "etymology etym",
    "reference": "seealso xref xr crossreference crossref",
    "picture": "picture image photo",
    "sound": "sound audio",
    "phrase": "phrase idiom mwe",
    "subentry": "subentry derivative runon",
    "status": "status",
}
_GUESSES = {name: standard for standard, names in _NAMES.items() for name in names.split()}


def guess_field(name: str) -> str:
    """The standard field that a column or element of this name usually is, or nothing."""
    return _GUESSES.get(re.sub(r"[\W_\d]+", "", name.casefold()), "")
