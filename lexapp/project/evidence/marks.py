"""Which sense each corpus line has.

Marks are documents filed under the id of a sense, so they follow it wherever it moves. Those filed under
an entry's id say that a line is that entry's, of no sense yet, or is none of its own.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary, Node
from lexapp.dictionary.kinds import MARKS
from lexapp.dictionary.references import describe
from lexapp.messages import tr
from lexapp.progress import Progress, silent

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Hits

REJECTED = "rejected"
_REACH = 8


@dataclass(frozen=True)
class Marks:
    # Token position -> the id of a sense or homonym, or REJECTED.
    at: Mapping[int, str]
    # Each of those -> what the concordance shows for it.
    labels: Mapping[str, str]
    # Sense id -> the references of its lines.
    lines: Mapping[str, list[str]]


def _holders(dictionary: Dictionary, entry: Node) -> dict[str, str]:
    """The entry's senses and its homonyms' too, each with its label here."""
    schema = dictionary.schema
    labels = {entry.id: "·"} | {sense.id: number for number, sense in schema.senses(entry)}
    others = [
        each for each in dictionary.index.homonyms(entry.language, schema.headword(entry)) if each != entry.id
    ]
    for other in dictionary.entries(others[:20]):
        name = "→" + str(describe(dictionary, other)).removeprefix(schema.headword(other))
        labels |= dict.fromkeys([other.id, *(sense.id for _, sense in schema.senses(other))], name)
    return labels


def mark(dictionary: Dictionary, entry_id: str, references: Iterable[str], meaning: str | None) -> None:
    """`meaning` is the id of a sense or homonym, REJECTED, or None for no mark. A line has one at most."""
    references, owner = set(references), entry_id if meaning == REJECTED else meaning
    for holder in _holders(dictionary, dictionary.entry(entry_id)):
        old = dictionary.read(MARKS, holder) or {}
        # That a homonym has rejected a line stays true.
        new = {
            line: kind
            for line, kind in old.items()
            if line not in references or (kind == REJECTED and holder not in (entry_id, owner))
        }
        new |= (
            dict.fromkeys(sorted(references), REJECTED if meaning == REJECTED else "own")
            if holder == owner
            else {}
        )
        if new != old:
            dictionary.write(MARKS, holder, new)


def marks_of(dictionary: Dictionary, entry: Node, corpus: "Corpus") -> Marks:
    labels, found = _holders(dictionary, entry), dict[str, str]()
    for holder in labels:
        for line, kind in (dictionary.read(MARKS, holder) or {}).items():
            if kind != REJECTED or holder == entry.id:
                found[line] = REJECTED if kind == REJECTED else holder
    at: dict[int, str] = {}
    lines: dict[str, list[str]] = {}
    for (line, holder), place in zip(found.items(), corpus.resolve(found), strict=True):
        if place:
            at[place[0]] = holder
            lines.setdefault(holder, []).append(line)
    return Marks(at, labels | {REJECTED: "✕"}, lines)


def suggest(hits: "Hits", marks: Marks, progress: Progress = silent) -> dict[int, str]:
    """For unmarked lines whose neighbouring words clearly belong with one mark's lines: position -> mark.

    A word counts by how rare it is, and the words on either side of the hit count again in their place.
    """
    import numpy as np

    from lexapp.corpus.collocations import window
    from lexapp.corpus.spans import Spans

    corpus, hits = hits.corpus, hits.sample(50_000)
    lemmas, meanings = corpus.vocabulary(), sorted(set(marks.at.values()))
    if not meanings:
        return {}
    marked = np.array(sorted(marks.at), np.int32)
    of_marked = np.array([meanings.index(marks.at[position]) for position in marked.tolist()])
    rarity = (np.log(corpus.token_count / (lemmas.frequencies + 1)) - np.log(60)).clip(0.05) * lemmas.is_word
    taught, asked = (
        dict(window(corpus.index, lemmas, spans, _REACH, _REACH)) for spans in (Spans(marked), hits.spans)
    )
    scores = np.zeros((len(meanings), len(hits)), np.float32)
    for offsets, weight in ((list(taught), 1), ([-1], 2), ([1], 2)):
        progress(tr("Comparing lines"), None)
        counts = np.zeros((len(meanings), len(lemmas)), np.float32)
        for offset in offsets:
            np.add.at(counts, (of_marked, taught[offset]), 1)
        # A word that goes with several senses tells them apart less.
        evidence = counts / (counts.sum(axis=0) + 0.5) * rarity * weight
        for offset in offsets:
            scores += evidence[:, asked[offset]]
    ranked = np.sort(np.vstack([scores, np.zeros(len(hits))]), axis=0)
    sure = (ranked[-1] > 1.5) & (ranked[-1] > 1.6 * ranked[-2]) & ~np.isin(hits.spans.starts, marked)
    return {
        position: meanings[best]
        for position, best in zip(
            hits.spans.starts[sure].tolist(), scores.argmax(axis=0)[sure].tolist(), strict=True
        )
    }
