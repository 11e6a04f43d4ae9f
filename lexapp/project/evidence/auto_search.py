"""From the part of an entry that is being written to the query that finds its lines."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.editing import enclosing, new_node, placed
from lexapp.dictionary.schema import HEADED
from lexapp.progress import Progress, silent
from lexapp.project.evidence.searches import guess_mode
from lexapp.project.tags import tags_for, universal_tag

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Slot

# Other words allowed between two words of a phrase: "give the whole thing up".
_GAP = 3
_MOST_FORMS = 60
_MOST_WORDS = 12


@dataclass(frozen=True)
class Subject:
    """All that decides the query, so that editing anything else starts no search."""

    head_id: str
    headword: str
    forms: tuple[str, ...] = ()
    parts_of_speech: tuple[str, ...] = ()
    is_phrase: bool = False
    # The headword and forms of the entry that a phrase stands in.
    entry_forms: tuple[str, ...] = ()
    # A query and its mode.
    own_query: tuple[str, str] | None = None


@dataclass(frozen=True)
class EntryQuery:
    query: str
    mode: str
    # The same without its tags, if it has any.
    any_tag: tuple[str, str] | None = None
    # A part of speech that none of a tagged corpus's tags stands for.
    unmapped: str = ""


def subject_at(schema: Schema, entry: Node, node_id: str = "") -> Subject | None:
    """That of the innermost phrase, subentry or entry around a node that has a headword."""
    path = entry.path(node_id) or (entry,)
    heads = [node for node in path if schema.role(node) in HEADED and schema.headword(node)]
    if not heads:
        return None
    head, main = heads[-1], schema.headword(heads[0])
    senses = [node for node in path[path.index(head) :] if schema.role(node) == "sense"]
    own_class = next(filter(None, (schema.text(sense, "pos") for sense in reversed(senses))), "")
    own = next((node for node in schema.having(head, "query") if node.text.strip()), None)
    return Subject(
        head.id,
        schema.headword(head) if head is heads[0] else schema.headword(head).replace("~", main),
        _forms(schema, head),
        (own_class,) if own_class else tuple(schema.parts_of_speech(head)),
        schema.role(head) != "entry",
        (main, *_forms(schema, heads[0])),
        own and (own.text.strip(), own.attributes.get("mode") or guess_mode(own.text)),
    )


def _forms(schema: Schema, head: Node) -> tuple[str, ...]:
    headword, holders = schema.headword(head), [head, *(sense for _, sense in schema.senses(head))]
    written = (node.text for holder in holders for node in schema.having(holder, "form", "variant"))
    forms = (form.strip() for text in written for form in re.split("[,;/،]", text))
    whole = []
    for form in forms:
        # Dictionaries shorten a form to "~s" or "-s", and a prefixed one to "ma-".
        if form.startswith("-") and not headword.startswith("-"):
            form = "~" + form[1:]
        elif form.endswith("-") and not headword.endswith("-"):
            form = form[:-1] + "~"
        whole.append(form.replace("~", headword.strip("-")))
    return tuple(dict.fromkeys(filter(None, whole)))[:_MOST_FORMS]


def remember_query(dictionary: Dictionary, entry_id: str, node_id: str, query: str, mode: str) -> None:
    """Give the entry, or the phrase that holds the node, a query of its own. An empty one removes it."""
    schema, entry = dictionary.schema, dictionary.entry(entry_id)
    head = enclosing(schema, entry, node_id, *HEADED) or entry
    for old in schema.having(head, "query"):
        entry = entry.without(old.id)
    if query:
        node = new_node(dictionary, schema.for_role("query", head.field).name, entry.language, query)
        entry = placed(schema, entry, head.id, node.with_attributes(mode=mode))
    dictionary.put(entry)


def entry_query(
    corpus: "Corpus", subject: Subject, chosen_tags: Mapping[str, list[str]], progress: Progress = silent
) -> EntryQuery:
    """The query holds only spellings that the corpus has, so that it stays short enough to read and edit."""
    from lexapp.corpus import write_query

    if subject.own_query:
        return EntryQuery(*subject.own_query)
    writer = _Writer(corpus, subject, progress)
    spellings = writer.spellings(subject.headword)
    if all(len(corpus.profile.words(spelling)) > 1 for spelling in spellings):
        return EntryQuery(*write_query(writer.phrase(spellings)))
    known = corpus.universal_tags
    universal = {tag: known.get(tag, "") for tag in corpus.tags}
    meant = {name: tags_for(name, universal, chosen_tags) for name in subject.parts_of_speech}
    unmapped = next((name for name, tags in meant.items() if not tags), None)
    tags = [] if unmapped else list(dict.fromkeys(tag for tags in meant.values() for tag in tags))
    slot = writer.word(subject.headword, subject.forms, tags)
    untagged = None
    if tags:
        wide = writer.word(subject.headword, subject.forms)
        words, lemmas = (*slot.words, *wide.words), (*slot.lemmas, *wide.lemmas)
        untagged = write_query([replace(slot, words=words, lemmas=lemmas, tags=())])
        attested = [tag for tag in tags if len(tags) > 1 and writer.count(replace(slot, tags=[tag]))]
        slot = replace(slot, tags=attested or tags[:1])
    if unmapped and corpus.has_tags and unmapped not in chosen_tags:
        return EntryQuery(*write_query([slot]), unmapped=unmapped)
    return EntryQuery(*write_query([slot]), untagged)


class _Writer:
    def __init__(self, corpus: "Corpus", subject: Subject, progress: Progress) -> None:
        self._corpus, self._subject, self._progress = corpus, subject, progress
        self._class = next(filter(None, map(universal_tag, subject.parts_of_speech)), None)

    def count(self, *slots: "Slot") -> int:
        from lexapp.corpus import write_query

        return len(self._corpus.search(*write_query(slots), progress=self._progress))

    def spellings(self, text: str, lemmatised: bool | None = None) -> list[str]:
        lemmatised = self._corpus.has_lemmas if lemmatised is None else lemmatised
        return self._corpus.profile.headword_forms(text, self._class, lemmatised=lemmatised) or [text]

    def word(self, headword: str, forms: Sequence[str] = (), tags: Sequence[str] = ()) -> "Slot":
        from lexapp.corpus import Slot

        def attested(spellings: Sequence[str]) -> list[str]:
            wanted = spellings if self._corpus.has_lemmas else ()
            return [spelling for spelling in wanted if self.count(Slot(lemmas=[spelling], tags=tags))]

        spellings = self.spellings(headword)
        inflected = [spelling for form in forms for spelling in self.spellings(form)]
        lemmas = attested(spellings)
        # A headword that is a lemma is not looked for as a form too: "saw" would find "see".
        words = inflected if lemmas else [*spellings, *self.spellings(headword, False), *inflected]
        slot = Slot(lemmas=lemmas or attested(inflected), tags=tags)
        if not lemmas and headword.strip("-") != headword and not {"*", "?"} & set(headword):
            # A stem or an affix is part of longer words.
            before = "*" if headword.startswith("-") else ""
            after = "*" if headword.endswith("-") else ""
            words.append(before + spellings[0] + after)
            slot = replace(slot, wildcards=True)
        slot = replace(slot, words=self._adding(slot, list(dict.fromkeys(words))))
        if slot.words or slot.lemmas:
            return slot
        return (
            replace(slot, lemmas=spellings[:1]) if self._corpus.has_lemmas else Slot(spellings[:1], (), tags)
        )

    def _adding(self, slot: "Slot", words: Sequence[str]) -> list[str]:
        """Those of the words that find something which the slot's lemmas do not."""
        found = self.count(slot) if slot.lemmas else 0
        single = (word for word in words if len(self._corpus.profile.words(word.strip("*"))) == 1)
        return [word for word in single if self.count(replace(slot, words=[word])) > found]

    def phrase(self, spellings: Sequence[str]) -> list["Slot"]:
        """Of the ways to read a phrase or its forms, the one with most hits."""
        readings = [self._slots(spelling) for spelling in spellings[:6]]
        return max(readings, key=lambda slots: self.count(*slots)) if len(readings) > 1 else readings[0]

    def _slots(self, phrase: str) -> list["Slot"]:
        subject, profile = self._subject, self._corpus.profile
        slots: list[Slot] = []
        # The words of a compound noun stay together.
        gap = _GAP if subject.is_phrase or self._class in (None, "VERB") else 0
        main = profile.fold(self.spellings(subject.entry_forms[0])[0]) if subject.entry_forms else ""
        chunks = phrase.split()[:_MOST_WORDS]
        alike = [form.split() for form in subject.forms if len(form.split()) == len(chunks)]
        for number, chunk in enumerate(chunks):
            parts = profile.words(chunk)
            for place, word in enumerate(parts):
                forms = [form[number] for form in alike if len(parts) == 1]
                forms += subject.entry_forms[1:] if profile.fold(word) == main else ()
                slot = self.word(word, [word, *forms])
                slots.append(replace(slot, gap=0 if place else gap))
        return slots
