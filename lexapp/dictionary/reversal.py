"""The two sides of a bilingual dictionary: which entries name each other, and drafting one from the other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.editing import new_node, placed
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.patterns import Pattern
from lexapp.dictionary.schema import HEADED, Schema
from lexapp.dictionary.search import reading, search
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent

# A longer translation is an explanation, not a headword of the other side.
MAX_WORDS = 5
_ASIDE = regex.compile(r"\((?:[^()]|(?R))*+\)|\[[^\[\]]*\]")
_SEPARATOR = regex.compile(r"[;,،؛、，；·]|\s/\s")


@dataclass(frozen=True)
class Term:
    """One word or phrase of a translation, with where it stands."""

    text: str
    language: str
    entry: Node
    # The entry, subentry or phrase that it translates, and the sense.
    head: Node
    sense: Node


@dataclass(frozen=True)
class Counterpart:
    entry: Node
    # This entry's translations name it, and its translations name this entry.
    named: bool
    naming: bool


def terms(dictionary: Dictionary, entry: Node, languages: Sequence[str]) -> Iterator[Term]:
    """Those in the other languages of the project."""
    schema = dictionary.schema
    others = [code for code in languages if code != entry.language]
    for head in schema.below(entry, *HEADED) if others else ():
        for _, sense in schema.senses(head):
            for node in schema.having(sense, "translation"):
                language = node.language or others[0]
                for part in _SEPARATOR.split(_ASIDE.sub("", node.text)) if language in others else ():
                    if 0 < len(words := part.split()) <= MAX_WORDS and any(map(str.isalpha, part)):
                        yield Term(" ".join(words), language, entry, head, sense)


def _spellings(dictionary: Dictionary, language: str, text: str) -> list[str]:
    """Keys under which a word is the same on both sides: "to run" names "run", and "reka" names "rêka"."""
    profile = dictionary.profile(language)
    # Rules that shorten a single word give stems for the corpus, which would join different words.
    forms = (f for f in profile.headword_forms(text) if " " in text or len(f) >= len(text.strip("-")))
    return list(dict.fromkeys(map(profile.fold, (text, *forms))))


def named(dictionary: Dictionary, language: str, text: str) -> list[Node]:
    """The entries that a term names."""
    for key in _spellings(dictionary, language, text):
        alike = dictionary.entries(dictionary.index.spelled(language, key))
        if found := [
            e for e in alike if key in _spellings(dictionary, language, dictionary.schema.headword(e))
        ]:
            return found
    return []


def links(
    dictionary: Dictionary, entry: Node, progress: Progress = silent
) -> tuple[list[Counterpart], list[Term]]:
    """The other side's entries that are linked with this one, and its terms that have no entry there."""
    schema = dictionary.schema
    languages = dictionary.languages
    forth: dict[str, Node] = {}
    lacking: dict[tuple[str, str], Term] = {}
    for term in terms(dictionary, entry, languages):
        found = named(dictionary, term.language, term.text)
        forth |= {other.id: other for other in found}
        if not found:
            lacking.setdefault((term.language, term.text), term)
    back: dict[str, Node] = {}
    fields = [field.name for field in schema.fields.values() if field.role == "translation"]
    if (headword := schema.headword(entry)) and len(dictionary.index.languages()) > 1:
        keys = _spellings(dictionary, entry.language, headword)
        ids = [i for key in keys for i in search(dictionary, Pattern(key, "words"), fields, progress)]
        for other in reading(dictionary, list(dict.fromkeys(ids)), progress):
            if _names(dictionary, other, entry.language, headword, languages):
                back[other.id] = other
    return [Counterpart(other, i in forth, i in back) for i, other in (forth | back).items()], list(
        lacking.values()
    )


def _names(
    dictionary: Dictionary, entry: Node, language: str, headword: str, languages: Sequence[str]
) -> bool:
    keys = set(_spellings(dictionary, language, headword))
    own = (term for term in terms(dictionary, entry, languages) if term.language == language)
    return any(keys.intersection(_spellings(dictionary, language, term.text)) for term in own)


@dataclass(frozen=True, slots=True)
class Missing:
    text: str
    language: str
    # The entries that give it as a translation.
    entry_ids: list[str]


def missing(dictionary: Dictionary, language: str, progress: Progress = silent) -> list[Missing]:
    """Translations in one side's entries that have no entry on the other, the most used first."""
    languages = dictionary.languages
    users = dict[tuple[str, str], list[str]]()
    for entry in reading(dictionary, dictionary.index.ids(language), progress):
        for key in {(term.text, term.language) for term in terms(dictionary, entry, languages)}:
            users.setdefault(key, []).append(entry.id)
    written = dictionary.index.languages()
    found = []
    for done, ((text, code), ids) in enumerate(users.items()):
        if done % 200 == 0:
            progress(tr("Looking up translations"), done / len(users))
        if code not in written or not named(dictionary, code, text):
            found.append(Missing(text, code, ids))
    return sorted(found, key=lambda m: (-len(m.entry_ids), dictionary.profile(m.language).sort_key(m.text)))


def reverse(
    dictionary: Dictionary,
    ids: Sequence[str],
    label: Message,
    only: frozenset[str] = frozenset(),
    progress: Progress = silent,
) -> list[str]:
    """Draft the other side from these entries' translations, or `only` some. Returns the entries written."""
    written: dict[str, None] = {}
    with dictionary.transaction(label):
        languages = dictionary.languages
        for entry in reading(dictionary, ids, progress, label):
            for term in terms(dictionary, entry, languages):
                if (not only or term.text in only) and (draft := _drafted(dictionary, term, languages)):
                    written[dictionary.put(draft).id] = None
    return list(written)


def _drafted(dictionary: Dictionary, term: Term, languages: Sequence[str]) -> Node | None:
    """The other side's entry with a sense for the term; None if it has one."""
    schema = dictionary.schema
    source = term.entry.language
    headword = schema.headword(term.head)
    existing = named(dictionary, term.language, term.text)
    if not headword or any(_names(dictionary, other, source, headword, languages) for other in existing):
        return None
    pos = schema.text(term.sense, "pos") or schema.text(term.head, "pos")
    fitting = (e for e in existing if not pos or pos in (schema.parts_of_speech(e) or [pos]))
    if (entry := next(fitting, None)) is None:
        entry = new_node(dictionary, "entry", term.language, term.text).with_attributes(draft="reversal")
        entry = placed(schema, entry, entry.id, Node.new("pos", pos)) if pos else entry
    children = [Node.new("translation", headword, language=source), *_examples(dictionary, term)]
    sense = Node.new("sense", attributes={"draft": "reversal"}, children=children)
    empty = [old for old in schema.having(entry, "sense") if old.is_blank()]
    if empty:
        return entry.replaced(sense._replace(id=empty[0].id))
    return placed(schema, entry, entry.id, sense)


def _examples(dictionary: Dictionary, term: Term) -> Iterator[Node]:
    """The sense's examples whose translation uses the term, turned round."""
    schema = dictionary.schema
    fold = dictionary.profile(term.language).fold
    keys = _spellings(dictionary, term.language, term.text)
    for example in schema.having(term.sense, "example"):
        for translation in _in_language(schema, example, term.language):
            if any(key in fold(translation.text) for key in keys):
                wording = example.text.replace("~", schema.headword(term.head))
                back = Node.new("example_translation", wording, language=term.entry.language)
                yield Node.new("example", translation.text, language=term.language, children=[back])


def _in_language(schema: Schema, example: Node, language: str) -> list[Node]:
    return [node for node in schema.having(example, "example_translation") if node.language in (language, "")]
