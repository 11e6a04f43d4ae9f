"""Changing the schema, and the entries with it. No change drops text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from lexapp.dictionary import replacing
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.editing import language_of
from lexapp.dictionary.filters import FILTER, saved_filters
from lexapp.dictionary.kinds import RENAMED, TAGS
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.patterns import Pattern
from lexapp.dictionary.replacing import Editor, mapped, rehoused, without_twins
from lexapp.dictionary.schema import Field, Schema
from lexapp.dictionary.search import ANY_TEXT, reading, search
from lexapp.dictionary.templates import with_field_after
from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent
from lexapp.revisions.ids import new_id

# Without these there would be no entry to write.
ESSENTIAL = ("entry", "headword", "sense")


@dataclass(frozen=True)
class Reshaping:
    """A new schema, with what must happen to the entries to match it."""

    schema: Schema
    # Field -> value in the entries now -> value afterwards.
    renamed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def changing(self, name: str, /, **changes: object) -> "Reshaping":
        return replace(self, schema=self.schema.changing(name, **changes))

    def adding(self, label: str, after: str) -> tuple["Reshaping", str]:
        """With a text field beside another, and the new field's name."""
        name = field_name(label)
        parents = ("sense",) if self.schema[after].role == "sense" else self.schema[after].parents
        new = Field(name, label, parents=parents or ("entry",), language="entry")
        return replace(self, schema=with_field_after(self.schema, new, after)), name

    def ordering(self, names: Iterable[str]) -> "Reshaping":
        """With the named fields first, in that order, after the entry itself."""
        order = dict.fromkeys(("entry", *names, *self.schema.fields))
        return replace(self, schema=Schema({name: self.schema[name] for name in order}))

    def renaming(self, name: str, old: str, new: str) -> "Reshaping":
        """With a value renamed everywhere. If the new one is in the list already, the two are merged."""
        choices = dict(self.schema[name].choices)
        if old == new:
            return self
        if new in choices:
            short = choices.pop(old, "")
            choices[new] = choices[new] or short
        else:
            choices.setdefault(old, "")
            choices = {new if value == old else value: short for value, short in choices.items()}
        earlier = self.renamed.get(name, {})
        renamed = {old: new} | {was: new if now == old else now for was, now in earlier.items()}
        pairs = self.schema[name].inverses.items()
        inverses = {new if a == old else a: new if b == old else b for a, b in pairs}
        schema = self.schema.changing(name, choices=choices, inverses=inverses)
        return Reshaping(schema, {**self.renamed, name: renamed})

    def editor(self, dictionary: Dictionary) -> Editor:
        stored = dictionary.schema
        languages = dictionary.languages
        moved = self._moved(stored)
        relabelled = self._relabelled(stored)

        def edit(entry: Node) -> Node:
            def relabel(node: Node) -> Node:
                if node.field not in relabelled:
                    return node
                was, now = (
                    language_of(s[node.field], entry.language, languages) for s in (stored, self.schema)
                )
                return node._replace(language=now) if node.language in (was, "") else node

            changed = with_values_renamed(self.schema, entry, self.renamed)
            changed = mapped(changed, relabel) if relabelled else changed
            for parent in changed.walk() if moved else ():
                for child in parent.children:
                    if parent.field in moved.get(child.field, ()) and (node := changed.find(child.id)):
                        changed = rehoused(self.schema, changed, node)
            return changed

        return edit

    def _moved(self, stored: Schema) -> dict[str, set[str]]:
        """Field -> the parents that it has lost."""
        lost = {name: set(f.parents) - set(self.schema[name].parents) for name, f in stored.fields.items()}
        return {name: parents for name, parents in lost.items() if parents}

    def _relabelled(self, stored: Schema) -> set[str]:
        return {name for name, f in stored.fields.items() if f.language != self.schema[name].language}

    def candidates(self, dictionary: Dictionary, progress: Progress = silent) -> list[str]:
        """Entries that may have to change."""
        whole = {*self._moved(dictionary.schema), *self._relabelled(dictionary.schema)}
        found = {entry for name in whole for entry in holding(dictionary, name, progress)}
        for name, values in self.renamed.items():
            if self.schema[name].kind == "reference":
                return dictionary.index.ids()
            for value in values:
                found.update(search(dictionary, Pattern(value, "is"), [name], progress))
        return [entry for entry in dictionary.index.ids() if entry in found] if found else []

    def check(self, stored: Schema) -> None:
        for name, new in self.schema.fields.items():
            if new == stored.fields.get(name):
                continue
            if not new.label.strip():
                raise LexappError(tr("A field has no name. Give it one."))
            if (
                not new.parents
                and new.role != "entry"
                and (name not in stored.fields or stored[name].parents)
            ):
                raise LexappError(
                    tr("“{label}” has nowhere to stand. Tick at least one place for it.", label=new.label)
                )
            if name in ESSENTIAL and (new.retired or (name != "entry" and "entry" not in new.parents)):
                raise LexappError(
                    tr("Every entry needs “{label}”, so it cannot be retired or moved away.", label=new.label)
                )


def field_name(label: str) -> str:
    """A lasting name that is safe in XML, and that a colleague's new field will not have."""
    letters = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode().lower()
    return "_".join([*(re.findall("[a-z]+", letters)[:3] or ["field"]), new_id()[-4:]])


def value_of(schema: Schema, node: Node) -> str:
    """The value from its field's list that a node has."""
    return node.attributes.get("type", "") if schema[node.field].kind == "reference" else node.text.strip()


def with_values_renamed(schema: Schema, entry: Node, renamed: Mapping[str, Mapping[str, str]]) -> Node:
    def rename(node: Node) -> Node:
        new = renamed[node.field].get(value_of(schema, node)) if node.field in renamed else None
        if new is None:
            return node
        return (
            node.with_attributes(type=new) if schema[node.field].kind == "reference" else node.with_text(new)
        )

    def change(parent: Node) -> Node:
        children = tuple(map(rename, parent.children))
        touched = {new.field for new, old in zip(children, parent.children, strict=True) if new != old}
        for name in touched:
            children = without_twins(parent.with_children(children), name).children
        return parent.with_children(children) if touched else parent

    return mapped(entry, change) if renamed else entry


def holding(dictionary: Dictionary, name: str, progress: Progress = silent) -> list[str]:
    """Entries that may have the field."""
    if name not in dictionary.schema.fields:
        return []
    if dictionary.schema[name].kind in ("group", "reference"):
        return dictionary.index.ids()
    return search(dictionary, ANY_TEXT, [name], progress)


def usage(dictionary: Dictionary, name: str, progress: Progress = silent) -> tuple[int, Counter[str]]:
    """How many entries have a field, and how many have each value of it."""
    schema = dictionary.schema
    entries = 0
    values = Counter[str]()
    for entry in reading(dictionary, holding(dictionary, name, progress), progress):
        own = {value_of(schema, node) for node in entry.walk() if node.field == name and not node.is_blank()}
        entries += bool(own)
        values.update(own - {""})
    return entries, values


def affected(dictionary: Dictionary, reshaping: Reshaping, progress: Progress = silent) -> list[str]:
    return replacing.affected(dictionary, reshaping, reshaping.candidates(dictionary, progress), progress)


def reshape(dictionary: Dictionary, reshaping: Reshaping, label: Message, progress: Progress = silent) -> int:
    """One undo step. Returns how many entries changed."""
    with dictionary.transaction(label, progress=progress):
        reshaping.check(dictionary.schema)
        count = replacing.apply(dictionary, reshaping, reshaping.candidates(dictionary), label, progress)
        for name, values in reshaping.renamed.items():
            _rename_elsewhere(dictionary, name, values)
        dictionary.put_schema(reshaping.schema)
    return count


def _rename_elsewhere(dictionary: Dictionary, name: str, values: Mapping[str, str]) -> None:
    # Old versions of entries are brought up to date from this when they are restored.
    earlier = dictionary.read(RENAMED, name) or {}
    dictionary.write(RENAMED, name, {**{k: values.get(v, v) for k, v in earlier.items()}, **values})
    for key, saved in saved_filters(dictionary).items():
        conditions = tuple(
            replace(c, value=values.get(c.value, c.value)) if (c.field, c.test) == (name, "is") else c
            for c in saved.conditions
        )
        dictionary.write(FILTER, key, replace(saved, conditions=conditions))
    if dictionary.schema[name].role == "pos":
        for language, tags in dictionary.read_all(TAGS).items():
            merged: dict[str, list[str]] = {}
            for value, its in tags.items():
                new = values.get(value, value)
                merged[new] = list(dict.fromkeys([*merged.get(new, []), *its]))
            dictionary.write(TAGS, language, merged)


def set_languages(dictionary: Dictionary, languages: Sequence[str]) -> None:
    """The headwords' language, then those translated into. Each new one gets translation fields."""
    before = dictionary.languages
    schema = dictionary.schema
    if in_use := [code for code in dictionary.index.languages() if code in before and code not in languages]:
        name = dictionary.profile(in_use[0]).name
        raise LexappError(
            tr("There are entries with {name} headwords, so that language cannot be removed.", name=name)
        )
    for name in ("translation", "example_translation"):
        if (len(before) > 1) != (len(languages) > 1):
            schema = schema.changing(name, prompted=len(languages) > 1)
        for code in languages[2:]:
            if code not in before:
                schema = with_language_field(schema, name, code, dictionary.profile(code).name)
        for f in schema.fields.values():
            if f.role == name and f.language in before and f.language not in languages:
                schema = schema.changing(f.name, retired=True)
    dictionary.update_settings(languages=list(languages))
    dictionary.put_schema(schema)


def with_language_field(schema: Schema, like: str, code: str, language_name: str) -> Schema:
    """With a field like another, for a further language or script. A second headword is a variant."""
    model = schema[like]
    name = re.sub(r"\W", "_", f"{like}_{code.lower()}")
    if name in schema.fields:
        return schema.changing(name, retired=False)
    role = {"headword": "variant", "example": ""}.get(model.role, model.role)
    parents = (like,) if model.role == "example" else model.parents
    new = Field(name, f"{model.label} ({language_name})", "text", parents, role, language=code, prompted=True)
    return with_field_after(schema, new, like)
