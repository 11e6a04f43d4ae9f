"""Sense marks at their places in a corpus, and suggesting more of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary, Node
from lexapp.dictionary.marks import labels, meanings
from lexapp.messages import tr
from lexapp.progress import Progress, silent

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Hits

_REACH = 8


@dataclass(frozen=True)
class Marks:
    # Token position -> the id of a sense or homonym, or REJECTED.
    at: Mapping[int, str]
    # Each of those -> what the concordance shows for it.
    labels: Mapping[str, str]
    # Sense id -> the references of its lines.
    lines: Mapping[str, list[str]]


def marks_of(dictionary: Dictionary, entry: Node, corpus: "Corpus") -> Marks:
    found = meanings(dictionary, entry)
    at: dict[int, str] = {}
    lines: dict[str, list[str]] = {}
    for (line, holder), place in zip(found.items(), corpus.resolve(found), strict=True):
        if place:
            at[place[0]] = holder
            lines.setdefault(holder, []).append(line)
    return Marks(at, labels(dictionary, entry), lines)


def suggest(hits: "Hits", marks: Marks, progress: Progress = silent) -> dict[int, str]:
    """For unmarked lines whose neighbouring words clearly belong with one mark's lines: position -> mark.

    A word counts by how rare it is, and the words on either side of the hit count again in their place.
    """
    import numpy as np

    from lexapp.corpus.collocations import window
    from lexapp.corpus.spans import Spans

    corpus = hits.corpus
    hits = hits.sample(50_000)
    lemmas = corpus.vocabulary()
    senses = sorted(set(marks.at.values()))
    if not senses:
        return {}
    marked = np.array(sorted(marks.at), np.int32)
    of_marked = np.array([senses.index(marks.at[position]) for position in marked.tolist()])
    rarity = (np.log(corpus.token_count / (lemmas.frequencies + 1)) - np.log(60)).clip(0.05) * lemmas.is_word
    taught, asked = (
        dict(window(corpus.index, lemmas, spans, _REACH, _REACH)) for spans in (Spans(marked), hits.spans)
    )
    scores = np.zeros((len(senses), len(hits)), np.float32)
    for offsets, weight in ((list(taught), 1), ([-1], 2), ([1], 2)):
        progress(tr("Comparing lines"), None)
        counts = np.zeros((len(senses), len(lemmas)), np.float32)
        for offset in offsets:
            np.add.at(counts, (of_marked, taught[offset]), 1)
        # A word that goes with several senses tells them apart less.
        evidence = counts / (counts.sum(axis=0) + 0.5) * rarity * weight
        for offset in offsets:
            scores += evidence[:, asked[offset]]
    ranked = np.sort(np.vstack([scores, np.zeros(len(hits))]), axis=0)
    sure = (ranked[-1] > 1.5) & (ranked[-1] > 1.6 * ranked[-2]) & ~np.isin(hits.spans.starts, marked)
    return {
        position: senses[best]
        for position, best in zip(
            hits.spans.starts[sure].tolist(), scores.argmax(axis=0)[sure].tolist(), strict=True
        )
    }
