"""Entries and parts of entries drafted from the corpus. A draft is marked until a person accepts it."""

from collections.abc import Sequence
from pathlib import Path

from lexapp.corpus import Corpus, Hits, Keys
from lexapp.dictionary import Dictionary
from lexapp.dictionary.editing import new_entry, new_node, placed
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.evidence.coverage import Gap
from lexapp.project.evidence.examples import Quotation, example_node, quote_lines, target_sense
from lexapp.project.opened import OpenProject
from lexapp.project.tags import universal_tag

# The best of this many lines are hardly worse than the best of all.
_RANKED = 600
_MOST_FORMS = 6


def attested_forms(hits: Hits, headword: str) -> list[tuple[str, int]]:
    """The words of the hits other than the headword itself, the commonest first, each as mostly written."""
    profile, spellings = hits.corpus.profile, dict[str, tuple[str, int]]()
    for form, count in hits.frequencies()[:200]:
        first, earlier = spellings.get(key := profile.fold(form), (form, 0))
        spellings[key] = first, earlier + count
    spellings.pop(profile.fold(headword), None)
    small = headword[:1].islower()
    return sorted(
        ((form.lower() if small else form, count) for form, count in spellings.values()),
        key=lambda each: -each[1],
    )


def add_forms(dictionary: Dictionary, entry_id: str, forms: Sequence[str]) -> None:
    schema, entry = dictionary.schema, dictionary.entry(entry_id)
    for form in (form for form in forms if form not in {node.text for node in schema.having(entry, "form")}):
        entry = placed(
            schema, entry, entry.id, new_node(dictionary, schema.for_role("form").name, entry.language, form)
        )
    dictionary.put(entry)


def best_quotations(hits: Hits, count: int) -> list[Quotation]:
    return quote_lines(hits.corpus.ranker.rank(hits.sample(_RANKED)).hits.lines(0, count))


def add_collocation(
    dictionary: Dictionary, entry_id: str, node_id: str, phrase: str, quotations: Sequence[Quotation]
) -> str:
    """To the sense at a node, made if there is none. Returns the collocation's id."""
    schema, entry = dictionary.schema, dictionary.entry(entry_id)
    head, _, sense = target_sense(schema, entry, node_id)
    if sense is None:
        entry = placed(
            schema,
            entry,
            head.id,
            sense := new_node(dictionary, schema.for_role("sense").name, entry.language),
        )
    if present := [node for node in schema.having(sense, "collocation") if node.text == phrase]:
        return present[0].id
    node = new_node(dictionary, schema.for_role("collocation", sense.field).name, entry.language, phrase)
    dictionary.put(
        placed(
            schema,
            entry,
            sense.id,
            node.with_children(example_node(dictionary, entry.language, each) for each in quotations),
        )
    )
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
    dictionary, ids = project.dictionary, []
    schema = dictionary.schema
    names = {universal_tag(name): name for name in reversed(list(schema.for_role("pos").choices))}
    names.setdefault("SCONJ", names.get("CCONJ", ""))
    with (
        Corpus.open(corpus_path, keys=keys, profile=dictionary.profile(language)) as corpus,
        dictionary.transaction(tr("Draft entries")),
    ):
        if len(gaps) > 1:
            corpus.require_owner("draft entries in bulk")
        for done, gap in enumerate(gaps):
            progress(tr("Drafting entries"), done / len(gaps))
            hits = corpus.lemma_hits(gap.lemma, [gap.tag] if gap.tag else [])
            entry = new_entry(
                dictionary, gap.lemma, language, names.get(gap.tag, "") if gap.tag else ""
            ).with_attributes(draft="corpus")
            forms = attested_forms(hits.sample(2000), gap.lemma) if corpus.has_lemmas else []
            # A form that is met once among many lines is likelier to be a misprint.
            for form, _ in [each for each in forms if each[1] > min(len(hits), 2000) // 50][:_MOST_FORMS]:
                entry = placed(schema, entry, entry.id, new_node(dictionary, "form", language, form))
            for quotation in best_quotations(hits, examples):
                entry = placed(
                    schema,
                    entry,
                    schema.having(entry, "sense")[0].id,
                    example_node(dictionary, language, quotation),
                )
            ids.append(dictionary.put(entry).id)
    return ids
