"""Which of a project's entries an imported one is, and what it says that the project has never said."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product
from typing import Any

from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.history import superseded
from lexapp.dictionary.past import last_imported, past_versions
from lexapp.dictionary.references import holder
from lexapp.dictionary.replacing import mapped
from lexapp.dictionary.schema import HEADED
from lexapp.dictionary.updating import own_id, updated
from lexapp.formats.declaration import Format
from lexapp.formats.incoming import Edit, Incoming
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.private_fields import is_private
from lexapp.formats.unmarking import Unmarking

# Two dictionaries may both have an entry 1, but not one with an id as long as this.
_UNIQUE_ID = 21
# A field, a text, a language, and the same for each child.
Signature = tuple[str, str, str, tuple[Any, ...]]


@dataclass(frozen=True)
class _Candidate:
    entry_id: str
    # The entry's own, or that of a phrase or subentry which the format writes as an entry.
    part_id: str
    # It has the same id, and not just the same headword.
    same_record: bool


@dataclass(frozen=True)
class _Version:
    entry: Node
    part: Node
    # The part as it is, or as it would be read from an export.
    form: Node


def _name(schema: Schema, node: Node) -> str:
    """The same for a field in any schema. Versions of lexapp write private fields differently."""
    field = schema[node.field]
    return "" if is_private(field) else field.source or field.name


def _signature(schema: Schema, node: Node, languages: bool = True) -> Signature:
    children = sorted(_signature(schema, child, languages) for child in node.children if not child.is_blank())
    name = _name(schema, node)
    return name, node.text.strip(), node.language if languages and name and node.text else "", tuple(children)


def _texts(schema: Schema, node: Node) -> Counter[tuple[str, str]]:
    return Counter((_name(schema, part), text) for part in node.walk() if (text := part.text.strip()))


def _placed_parts(schema: Schema, node: Node) -> Iterator[tuple[str, tuple[str, Signature]]]:
    """The id of each node below this one, with what it says and the field that it stands in."""
    for parent in node.walk():
        for child in parent.children:
            yield child.id, ("" if parent is node else _name(schema, parent), _signature(schema, child))


def content(entry: Node) -> list[tuple[str, str]]:
    return [(node.field, node.attributes.get("target") or node.text) for node in entry.walk() if node.text]


class Matching:
    def __init__(
        self,
        dictionary: Dictionary,
        incoming: Incoming,
        chosen: Format,
        in_languages: Callable[[Schema, Node], Node],
    ) -> None:
        """`in_languages` is what the import does to each entry that it reads."""
        self._dictionary = dictionary
        self._incoming = incoming
        self._format = chosen
        self._in_languages = in_languages
        self._scratch = incoming.scratch(dictionary.schema)
        self._unmarking = Unmarking(self._scratch)
        self._languages = dictionary.index.languages() if chosen.echo else []
        self._claimed: set[str] = set()
        outgoing = Outgoing(dictionary, chosen.family, (), dictionary.path, everything=True)
        # The second is for files of version 1, and for references to entries that were not exported.
        ways = (outgoing, replace(outgoing, marks=False, everything=False))
        self._echoes = [chosen.echo(way, self._scratch) for way in ways] if chosen.echo else []

    def claim(self, part_id: str) -> None:
        """No other entry of the file is this one."""
        self._claimed.add(part_id)

    def edit(self, entry: Node, linked: Callable[[Node], Node]) -> Edit | None:
        """None for an entry that is new to the project. `linked` resolves its references."""
        near: list[tuple[_Candidate, list[_Version]]] = []
        languages = self._format.states_languages or not self._echoes
        signature = _signature(self._incoming.schema, entry, languages)[3]
        for candidate in self._candidates(entry):
            versions = []
            for stored, part in self._parts(candidate):
                for form in chain([part], self._echoed(stored, part)):
                    if signature == _signature(self._scratch.schema, form, languages)[3]:
                        self.claim(candidate.part_id)
                        return Edit(stored, stored)
                    versions.append(_Version(stored, part, form))
            if versions:
                near.append((candidate, versions))
        edits = [(each, self._edited(each, versions, entry, linked)) for each, versions in near]
        idle = [pair for pair in edits if pair[1].entry is pair[1].base]
        fitting = [pair for pair in (*idle, *edits) if pair[0].same_record]
        fitting += [pair for pair in idle if pair[1].base.language == entry.language]
        fitting += [pair for pair in edits if self._is_same_word(pair[0], entry)]
        if not fitting:
            return None
        self.claim(fitting[0][0].part_id)
        return fitting[0][1]

    def _candidates(self, entry: Node) -> Iterator[_Candidate]:
        seen = set()
        for candidate in self._named(entry):
            key = candidate.entry_id, candidate.part_id
            if candidate.part_id not in self._claimed and key not in seen:
                seen.add(key)
                yield candidate

    def _named(self, entry: Node) -> Iterator[_Candidate]:
        dictionary = self._dictionary
        headword = self._incoming.schema.headword(entry)
        imported = entry.attributes.get("id", "")
        ours = own_id(imported or entry.id)
        if len(ours) == len(entry.id):
            home = holder(dictionary, ours)
            yield _Candidate(home.id if home else ours, ours, True)
        # A format may not say an entry's language, and may join its headwords.
        languages = dict.fromkeys([entry.language, *self._languages])
        spellings = dict.fromkeys([headword, headword.partition("; ")[0]])
        homonyms = [
            entry_id
            for language, spelling in product(languages, spellings)
            for entry_id in dictionary.index.homonyms(language, spelling)
        ]
        is_unique = not imported or len(imported) >= _UNIQUE_ID
        for entry_id in dictionary.index.holders("id", imported or entry.id):
            if is_unique or entry_id in homonyms:
                yield _Candidate(entry_id, entry_id, True)
        for entry_id in homonyms:
            yield _Candidate(entry_id, entry_id, False)
        for entry_id, part_id in (*self._former.get(ours, ()), *self._former.get(imported, ())):
            yield _Candidate(entry_id, part_id, is_unique)
        for spelling in spellings:
            for entry_id, part_id in self._former.get(f"headword {spelling}", ()):
                yield _Candidate(entry_id, part_id, False)

    @cached_property
    def _former(self) -> dict[str, dict[tuple[str, str], None]]:
        """An id or headword that earlier versions had -> the entry and the part of it."""
        schema = self._dictionary.schema
        found: dict[str, dict[tuple[str, str], None]] = {}
        for entry in superseded(self._dictionary):
            for key in filter(None, (entry.attributes.get("id"), f"headword {schema.headword(entry)}")):
                found.setdefault(key, {})[entry.id, entry.id] = None
            for part in schema.below(entry, *HEADED)[1:]:
                found.setdefault(part.id, {})[entry.id, part.id] = None
        return found

    def _parts(self, candidate: _Candidate) -> Iterator[tuple[Node, Node]]:
        for stored in past_versions(self._dictionary, candidate.entry_id):
            if part := stored.find(candidate.part_id):
                yield stored, part

    def _echoed(self, stored: Node, part: Node) -> Iterator[Node]:
        """With marks, and then without if it may have any."""
        schema = self._scratch.schema
        markable = any(
            "draft" in node.attributes or "target" in node.attributes or is_private(schema[node.field])
            for node in stored.walk()
        )
        for echo in self._echoes if markable else self._echoes[:1]:
            read = echo(stored)
            if part is not stored:
                read = [each for each in read if own_id(each.attributes.get("id", "")) == part.id] or [part]
            echoed = self._unmarking.entry(read[0]._replace(language=stored.language))
            yield self._in_languages(self._scratch.schema, echoed)

    def _edited(
        self, candidate: _Candidate, versions: list[_Version], entry: Node, linked: Callable[[Node], Node]
    ) -> Edit:
        base = self._base(candidate, versions, entry)
        schema = self._incoming.schema
        earlier = self._scratch.schema
        # What comes back as an export reshaped it, or as the entry has been at any other time, is no news.
        said: Counter[tuple[str, Signature]] = Counter()
        former: set[tuple[str, str]] = set()
        for each in (version.form for version in versions):
            said |= Counter(key for _, key in _placed_parts(earlier, each))
            former.update(_texts(earlier, each))
        said -= Counter(key for _, key in _placed_parts(earlier, base.part))
        former -= set(_texts(earlier, base.part))
        known = {node_id for node_id, key in _placed_parts(schema, entry) if key in said}
        known.update(
            node.id for node in entry.walk() if (own := _texts(schema, node)) and former.issuperset(own)
        )

        def without_former(node: Node) -> Node:
            is_former = node.id not in known and (_name(schema, node), node.text.strip()) in former
            return node.with_text("") if is_former else node

        same_record = candidate.same_record or self._is_mostly(entry, base.form)
        new = updated(schema, base.part, linked(mapped(entry, without_former)), same_record, known)
        return Edit(
            base.entry, base.entry if content(new) == content(base.part) else base.entry.replaced(new)
        )

    def _is_mostly(self, entry: Node, echoed: Node) -> bool:
        """In a format without ids, whether most of what it says about the word is the same to the letter."""
        one, other = (
            {key for key in _texts(schema, each) if key[0] not in ("headword", "pos")}
            for schema, each in ((self._incoming.schema, entry), (self._scratch.schema, echoed))
        )
        return bool(self._echoes) and len(one & other) > max(len(one - other), len(other - one))

    def _base(self, candidate: _Candidate, versions: list[_Version], entry: Node) -> _Version:
        """Of several as near, the oldest: that may make a conflict, but never undoes later work."""
        texts = _texts(self._incoming.schema, entry)
        others = (_texts(self._scratch.schema, version.form) for version in versions)
        distances = [(texts - other).total() + (other - texts).total() for other in others]
        least = min(distances)
        nearest = [
            version for version, distance in zip(versions, distances, strict=True) if distance == least
        ]
        if nearest[0].entry is nearest[-1].entry:
            return nearest[0]
        last = last_imported(self._dictionary, candidate.entry_id, self._incoming.package.main.name)
        return next((version for version in nearest if version.entry == last), nearest[-1])

    def _is_same_word(self, candidate: _Candidate, entry: Node) -> bool:
        from lexapp.project.tags import universal_tag

        schema = self._incoming.schema
        old = self._dictionary.get(candidate.part_id)
        if not old or old.id not in self._dictionary.index.homonyms(entry.language, schema.headword(entry)):
            return False
        if "id" in entry.attributes and "id" in old.attributes:
            return False
        one, other = (
            {universal_tag(name) or name for name in schema.parts_of_speech(each)} for each in (entry, old)
        )
        return not one or not other or not one.isdisjoint(other)
