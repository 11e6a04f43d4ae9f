"""Entries and parts of entries drafted from the corpus. A draft is marked until a person accepts it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lexapp.corpus import Corpus, Hits, Keys
from lexapp.corpus.good_examples import ranker_of
from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.editing import new_entry, new_node, placed
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.evidence.coverage import Gap
from lexapp.project.evidence.examples import Quotation, example_node, quote_lines, with_target_sense
from lexapp.project.opened import OpenProject
from lexapp.project.tags import universal_tag

# The best of this many lines are hardly worse than the best of all.
_RANKED = 600
_MOST_FORMS = 6
_MOST_COUNTED = 200_000


def attested_forms(hits: Hits, headword: str) -> list[tuple[str, int]]:
    """The words of the hits other than the headword itself, the commonest first, each as mostly written."""
    profile = hits.corpus.profile
    spellings: dict[str, str] = {}
    counts = Counter[str]()
    for form, count in hits.frequencies()[:200]:
        spelling = profile.lower(form) if headword[:1].islower() else form
        counts[spellings.setdefault(profile.fold(form), spelling)] += count
    del counts[spellings.get(profile.fold(headword), "")]
    return counts.most_common()


def missing_forms(schema: Schema, entry: Node, hits: Hits) -> list[tuple[str, int]]:
    """The attested forms that the entry does not list."""
    fold = hits.corpus.profile.fold
    listed = {fold(node.text) for node in schema.having(entry, "form")}
    found = attested_forms(hits.sample(_MOST_COUNTED), schema.headword(entry))
    return [(form, count) for form, count in found if fold(form) not in listed]


def add_forms(dictionary: Dictionary, entry_id: str, forms: Sequence[str]) -> None:
    dictionary.put(_with_forms(dictionary, dictionary.entry(entry_id), forms))


def _with_forms(dictionary: Dictionary, entry: Node, forms: Sequence[str]) -> Node:
    schema = dictionary.schema
    field = schema.for_role("form", entry.field).name
    for form in forms:
        if all(node.text != form for node in schema.having(entry, "form")):
            entry = placed(schema, entry, entry.id, new_node(dictionary, field, entry.language, form))
    return entry


def best_quotations(hits: Hits, count: int) -> list[Quotation]:
    return quote_lines(ranker_of(hits.corpus).rank(hits.sample(_RANKED)).hits.lines(0, count))


def add_collocation(
    dictionary: Dictionary, entry_id: str, node_id: str, phrase: str, quotations: Sequence[Quotation]
) -> str:
    """To the sense at a node, made if there is none. Returns the collocation's id."""
    schema = dictionary.schema
    entry, sense = with_target_sense(dictionary, dictionary.entry(entry_id), node_id)
    if present := [node for node in schema.having(sense, "collocation") if node.text == phrase]:
        return present[0].id
    node = new_node(dictionary, schema.for_role("collocation", sense.field).name, entry.language, phrase)
    field = schema.for_role("example", node.field).name
    examples = [example_node(dictionary, entry.language, each, field) for each in quotations]
    dictionary.put(placed(schema, entry, sense.id, node.with_children(examples)))
    return node.id


def draft_entries(
    corpus_path: Path,
    keys: Keys | None,
    language: str,
    gaps: Sequence[Gap],
    examples: int,
    project: OpenProject,
    progress: Progress = silent,
) -> list[str]:
    """An entry for each gap, with its part of speech, forms and best examples. Returns their ids."""
    dictionary = project.dictionary
    ids = []
    choices = dictionary.schema.for_role("pos", "entry").choices
    # Universal tag -> the first part of speech that means it.
    names = {tag: name for name in reversed(list(choices)) if (tag := universal_tag(name))}
    names.setdefault("SCONJ", names.get("CCONJ", ""))
    with (
        Corpus.open(corpus_path, keys=keys, profile=dictionary.profile(language)) as corpus,
        dictionary.transaction(tr("Draft entries")),
    ):
        if len(gaps) > 1:
            corpus.require_owner("draft")
        for done, gap in enumerate(gaps):
            progress(tr("Drafting entries"), done / len(gaps))
            entry = new_entry(dictionary, gap.lemma, language, names.get(gap.tag, ""))
            ids.append(dictionary.put(_drafted(dictionary, entry, gap.hits(corpus), examples)).id)
    return ids


def _drafted(dictionary: Dictionary, entry: Node, hits: Hits, examples: int) -> Node:
    schema = dictionary.schema
    if hits.corpus.has_lemmas:
        some = hits.sample(2000)
        # A form that is met once among many lines is likelier to be a misprint.
        forms = [
            form for form, count in attested_forms(some, schema.headword(entry)) if count > len(some) // 50
        ]
        entry = _with_forms(dictionary, entry, forms[:_MOST_FORMS])
    (sense,) = schema.having(entry, "sense")
    field = schema.for_role("example", sense.field).name
    for quotation in best_quotations(hits, examples):
        entry = placed(schema, entry, sense.id, example_node(dictionary, entry.language, quotation, field))
    return entry.with_attributes(draft="corpus")
