"""What is probably wrong with an entry."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.differences import places
from lexapp.dictionary.kinds import CHECKS
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.references import targets
from lexapp.dictionary.schema import HEADED, Field
from lexapp.dictionary.search import reading
from lexapp.dictionary.spelling import Spelling
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent

# live: shown while writing and in the list; list: only in the list.
Level = Literal["live", "list", "off"]

KINDS = {
    "missing": tr("Missing fields"),
    "reference": tr("Broken references"),
    "duplicate": tr("Duplicates"),
    "untranslated": tr("Untranslated examples"),
    "headword": tr("Examples without their headword"),
    "alphabet": tr("Letters outside the alphabet"),
    "undefined": tr("Definition words that have no entry"),
    "structure": tr("Values and fields that do not fit"),
    "media": tr("Missing pictures and sounds"),
}
_MEANINGS = ("translation", "definition")
_SPELLED = ("headword", "variant", "form", "example", "collocation", "example_translation", *_MEANINGS)


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str
    entry_id: str
    node_id: str
    finding: Message
    # Such as "Sense 2"; empty at the top of the entry.
    place: str = ""

    def message(self) -> Message:
        return (
            tr("{place}: {finding}", place=self.place, finding=self.finding) if self.place else self.finding
        )


_Finding = tuple[Node, Message]


def levels(dictionary: Dictionary) -> dict[str, Level]:
    # Until a dictionary is nearly whole, most words of its definitions have no entry.
    chosen = {"undefined": "list", **(dictionary.read(CHECKS) or {})}
    return {kind: chosen.get(kind, "live") for kind in KINDS}


def set_levels(dictionary: Dictionary, changed: Mapping[str, str]) -> None:
    dictionary.write(CHECKS, "", {**(dictionary.read(CHECKS) or {}), **changed})


def live_problems(dictionary: Dictionary, entry: Node) -> list[Problem]:
    """An entry that has nothing in its senses yet is only begun, and is not told what it lacks."""
    kinds = {kind for kind, level in levels(dictionary).items() if level == "live"}
    if all(sense.is_blank() for sense in dictionary.schema.below(entry, "sense")):
        kinds -= {"missing", "duplicate"}
    return Checker(dictionary, kinds).problems(entry)


def all_problems(
    dictionary: Dictionary, kinds: Collection[str] | None = None, progress: Progress = silent
) -> Iterator[Problem]:
    """In the order of the entries. Without `kinds`, all that are not switched off."""
    if kinds is None:
        kinds = [kind for kind, level in levels(dictionary).items() if level != "off"]
    checker = Checker(dictionary, kinds)
    for entry in reading(dictionary, dictionary.index.ids(), progress, tr("Checking entries")):
        yield from checker.problems(entry)


class Checker:
    """It remembers what it has looked up, so it serves one state of the dictionary."""

    def __init__(self, dictionary: Dictionary, kinds: Collection[str]) -> None:
        self._dictionary = dictionary
        self._schema = dictionary.schema
        self._languages = dictionary.languages
        self._spelling = Spelling(dictionary)
        self._required: dict[str, list[Field]] = {}
        for field in self._schema.fields.values():
            for parent in field.parents if field.required and not field.retired else ():
                self._required.setdefault(parent, []).append(field)
        checks = {
            "missing": self._missing,
            "reference": self._references,
            "duplicate": self._duplicates,
            "untranslated": self._untranslated,
            "headword": self._without_headword,
            "alphabet": self._foreign_letters,
            "undefined": self._undefined,
            "structure": self._misfits,
            "media": self._lost_files,
        }
        self._checks = {kind: check for kind, check in checks.items() if kind in kinds}

    def problems(self, entry: Node) -> list[Problem]:
        nodes = [(self._schema.role(node), node) for node in entry.walk()]
        found = [(kind, *finding) for kind, check in self._checks.items() for finding in check(entry, nodes)]
        if not found:
            return []
        where = places(self._schema, entry)
        order = {node_id: at for at, node_id in enumerate(where)}
        found.sort(key=lambda each: order[each[1].id])
        return [Problem(kind, entry.id, n.id, finding, where[n.id]) for kind, n, finding in found]

    def _missing(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        for role, node in nodes:
            required = self._required.get(node.field, ())
            if (required or role == "sense") and node is not entry and node.is_blank():
                continue
            for field in required:
                if all(child.is_blank() for child in node.children if child.field == field.name):
                    yield node, tr("“{label}” is missing", label=field.label)
            if role == "sense" and not self._explained(node):
                yield node, tr("There is no definition or translation")
        if not self._explained(entry) and all(n.is_blank() for role, n in nodes if role == "sense"):
            yield entry, tr("The entry has no sense")

    def _explained(self, part: Node) -> bool:
        telling = self._schema.having(part, *_MEANINGS, "sense", "reference", "subentry", "phrase")
        return not all(node.is_blank() for node in telling)

    def _references(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        for _, node in nodes:
            wanted = targets(node) if node.attributes or node.spans else []
            if not all(map(self._exists, wanted)):
                if node.text.strip():
                    yield (
                        node,
                        tr(
                            "A reference leads to something that was deleted: “{text}”",
                            text=_short(node.text),
                        ),
                    )
                else:
                    yield node, tr("A reference leads to something that was deleted")
            elif not wanted and node.text.strip() and self._schema[node.field].kind == "reference":
                yield node, tr("The reference to “{text}” leads nowhere", text=node.text.strip())

    def _exists(self, node_id: str) -> bool:
        index = self._dictionary.index
        return bool(index.in_order([node_id]) or index.holders("part", node_id))

    def _duplicates(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        schema = self._schema
        headword = self._schema.headword(entry)
        others = [i for i in self._dictionary.index.homonyms(entry.language, headword) if i != entry.id]
        if headword and any(self._alike(entry, other) for other in self._dictionary.entries(others[:50])):
            yield entry, tr("Another entry “{headword}” seems to be the same word", headword=headword)
        for _, parent in nodes:
            seen = set()
            for child in parent.children if len(parent.children) > 1 else ():
                said = tuple(
                    (n.field, n.language, n.text.strip(), *n.attributes.values()) for n in child.walk()
                )
                if said in seen and not child.is_blank():
                    yield child, _twice(schema[child.field].label, child.text)
                seen.add(said)

    def _alike(self, one: Node, other: Node) -> bool:
        """Homonyms differ in part of speech or in meaning."""
        schema = self._schema
        classes = [set(schema.parts_of_speech(entry)) for entry in (one, other)]
        if all(classes) and classes[0].isdisjoint(classes[1]):
            return False
        texts = ((node.text.strip().casefold() for node in schema.below(e, *_MEANINGS)) for e in (one, other))
        ours, theirs = (set(filter(None, each)) for each in texts)
        return not (ours and theirs and ours.isdisjoint(theirs))

    def _untranslated(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        if len(self._languages) > 1 and not self._schema.for_role("example_translation").retired:
            for role, node in nodes:
                if (
                    role == "example"
                    and node.text.strip()
                    and not self._schema.text(node, "example_translation")
                ):
                    yield node, tr("An example has no translation")

    def _without_headword(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        for role, node in nodes:
            if role != "example" or not node.text.strip() or node.language not in ("", entry.language):
                continue
            if "~" in node.text or any(span.kind == "headword" for span in node.spans):
                continue
            heads = [n for n in entry.path(node.id) if self._schema.role(n) in (*HEADED, "sense")]
            forms = [
                n.text for head in heads for n in self._schema.having(head, "headword", "variant", "form")
            ]
            if any(map(str.strip, forms)) and not self._spelling.uses(entry.language, node.text, forms):
                yield (
                    node,
                    tr("An example does not seem to use the headword: “{text}”", text=_short(node.text)),
                )

    def _foreign_letters(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        for role, node in nodes:
            # Another writing system, such as IPA, is not held to the headword's alphabet.
            if role in _SPELLED and node.text and node.language in ("", entry.language):
                letters = self._spelling.foreign_letters(node.language or entry.language, _own_text(node))
                if letters:
                    yield node, tr("Letters outside the alphabet: {letters}", letters=" ".join(letters))

    def _undefined(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        for role, node in nodes:
            if role == "definition" and node.text:
                words = self._spelling.without_entry(node.language or entry.language, _own_text(node))
                if words:
                    yield node, tr("Words of the definition have no entry: {words}", words=", ".join(words))

    def _misfits(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        fields = self._schema.fields
        for _, parent in nodes:
            seen = set()
            for child in parent.children:
                if (field := fields.get(child.field)) is None or not (value := child.text.strip()):
                    continue
                if not field.many and (child.field, child.language) in seen:
                    yield child, tr("“{label}” should be there only once", label=field.label)
                seen.add((child.field, child.language))
                if field.kind == "choice" and field.choices and value not in field.choices:
                    yield child, tr("{label} “{value}” is not in its list", label=field.label, value=value)

    def _lost_files(self, entry: Node, nodes: list[tuple[str, Node]]) -> Iterator[_Finding]:
        fields = self._schema.fields
        for _, node in nodes:
            named = node.text and node.field in fields and fields[node.field].kind == "media"
            if named and "://" not in node.text and not self._dictionary.media.path(node.text):
                yield node, tr("The file “{name}” is not there", name=node.text)


def _own_text(node: Node) -> str:
    """Without what is marked as another language."""
    text = node.text
    for span in node.spans:
        if span.kind == "language" and span.value != node.language:
            text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    return text


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 40 else text[:39] + "…"


def _twice(label: str, text: str) -> Message:
    if text.strip():
        return tr("{label} “{text}” is there twice", label=label, text=_short(text))
    return tr("{label} is there twice", label=label)
