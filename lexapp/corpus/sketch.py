"""A word sketch: collocates by grammatical relation, matched outwards from the hits, with no table
made before."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lexapp.corpus import association
from lexapp.corpus.contents import Contents
from lexapp.corpus.errors import QueryError
from lexapp.corpus.hits import Hits
from lexapp.corpus.query.conditions import Conditions
from lexapp.corpus.query.plan import Planner
from lexapp.corpus.query.steps import Frontier, SentenceBlock, Step
from lexapp.corpus.sketch_grammar import Relation, parse_grammar
from lexapp.corpus.spans import Spans
from lexapp.corpus.vectors import Array, blocks, changes, in_parallel, joined, union
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent

_ALLOWANCE = 200_000_000
_PHRASES_COMPARED = 300
# For similar words: so many of the word's collocates are followed back, through so many of their lines.
_FOLLOWED, _FOLLOWED_LINES = 40, 20_000
# A rule's steps: the head, the way, beyond and behind; and whether the collocate comes first.
_Planned = tuple[Step, Step, Step, Step, bool]


@dataclass(frozen=True)
class SketchCollocate:
    relation: str
    collocate: str
    frequency: int
    log_dice: float
    # The position of the head, and of the collocate, in each of its lines.
    heads: Array = field(repr=False, compare=False)
    places: Array = field(repr=False, compare=False)
    corpus: Contents = field(repr=False, compare=False)

    def hits(self) -> Hits:
        return Hits(self.corpus, Spans(self.heads.astype(np.int32)))

    @cached_property
    def phrase(self) -> str:
        """The commonest wording from one of the two words to the other."""
        words, chosen = (
            self.corpus.vocabulary("word"),
            slice(None, None, len(self.heads) // _PHRASES_COMPARED + 1),
        )
        starts, lengths = (
            np.minimum(self.heads, self.places)[chosen],
            np.abs(self.heads - self.places)[chosen] + 1,
        )
        offsets = np.arange(lengths.max())
        wordings = list(map(bytes, words.at(starts[:, None] + offsets) * (offsets < lengths[:, None])))
        counts = Counter(wordings)
        at = min(range(len(wordings)), key=lambda n: (-counts[wordings[n]], lengths[n]))
        return self.corpus.line(int(starts[at]), int(starts[at] + lengths[at]), 0).node


def grammar_of(corpus: Contents) -> str:
    """The profile's own, if the corpus has the universal tags that it needs; else the positional one."""
    section = corpus.profile.section("evidence")
    tagged = bool({"NOUN", "VERB"} & set(corpus.universal_tags.values()))
    return str((tagged and section.get("grammar")) or section["positional_grammar"])


class Sketcher:
    def __init__(self, corpus: Contents, grammar: str | None = None) -> None:
        self._corpus, self._lemmas = corpus, corpus.vocabulary()
        planner = Planner(corpus.index, Conditions(corpus.index, False, silent))
        self._relations: dict[str, tuple[Relation, list[_Planned]]] = {}
        for relation in parse_grammar(grammar or grammar_of(corpus)):
            planned = self._relations.setdefault(relation.name, (relation, []))[1]
            for rule in relation.rules:
                try:
                    head, way, beyond, behind = map(
                        planner.plan, (rule.head, rule.way, rule.beyond, rule.behind)
                    )
                except QueryError as error:
                    raise LexappError(
                        tr("Sketch grammar, “{name}”: {reason}", name=relation.name, reason=error.reason)
                    ) from error
                if head and way and beyond and behind:
                    planned.append((head, way, beyond, behind, rule.backward))

    def sketch(
        self, hits: Hits, most: int = 25, least: int = 2, progress: Progress = silent
    ) -> dict[str, list[SketchCollocate]]:
        """Relation -> its strongest collocates. The fullest relation comes first."""
        heads = hits.spans.starts.astype(np.int64)
        found = in_parallel(
            lambda name: self._collocates(name, heads, most, least),
            list(self._relations),
            progress,
            tr("Sketching"),
        )
        return {
            rows[0].relation: rows
            for rows in sorted(filter(None, found), key=lambda rows: -sum(row.frequency for row in rows))
        }

    def _pairs(self, name: str, heads: Array) -> tuple[Array, Array]:
        """Every head and collocate that a relation's rules join."""
        found_heads, found_places = [], []
        for part in blocks(len(heads)):
            block = SentenceBlock(0, self._corpus.index.size, _ALLOWANCE)
            for head, way, beyond, behind, backward in self._relations[name][1]:
                if not (fitting := head.advance({0: heads[part]}, block)):
                    continue
                for length, origins in way.advance({int(not backward): fitting[1]}, block, backward).items():
                    origins = _passing(beyond.advance({length: origins}, block, backward), origins)
                    origins = _passing(behind.advance({int(backward): origins}, block, not backward), origins)
                    found_heads.append(origins)
                    found_places.append(origins - length if backward else origins + (length - 1))
        return joined(found_heads), joined(found_places)

    def _collocates(self, name: str, all_heads: Array, most: int, least: int) -> list[SketchCollocate]:
        heads, places = self._pairs(name, all_heads)
        # Item, head and distance in one integer: sorted, each collocate's lines stand together.
        packed = (
            self._lemmas.at(places).astype(np.int64) << 40
            | heads << 8
            | np.clip(places - heads + 128, 0, 255)
        )
        packed.sort()
        packed = packed.compress(changes(packed >> 8))
        firsts = np.flatnonzero(changes(packed >> 40))
        items, counts = packed[firsts] >> 40, np.diff(firsts, append=len(packed))
        scores = association.log_dice(counts, len(all_heads), self._lemmas.frequencies[items])
        rows: list[SketchCollocate] = []
        order = np.argsort(-scores, kind="stable")
        for at in order[counts[order] >= least][: 3 * most].tolist():
            if any(map(str.isalpha, word := self._lemmas.name(items[at]))):
                own = packed[firsts[at] : firsts[at] + counts[at]]
                lines = own >> 8 & 0xFFFFFFFF
                rows.append(
                    SketchCollocate(
                        name,
                        word,
                        int(counts[at]),
                        float(scores[at]),
                        lines,
                        lines + (own & 255) - 128,
                        self._corpus,
                    )
                )
            if len(rows) == most:
                break
        return rows

    def similar(
        self, hits: Hits, most: int = 30, progress: Progress = silent
    ) -> list[tuple[str, float, list[str]]]:
        """Words that share this one's collocates: each with its share of them, by logDice, and which
        they are."""
        rows = [
            row
            for name, own in self.sketch(hits, progress=progress).items()
            if self._relations[name][0].inverse
            for row in own
        ]
        rows = sorted(rows, key=lambda row: -row.log_dice)[:_FOLLOWED]
        itself = set(self._lemmas.at(hits.spans.starts[:200]).tolist())
        shared: dict[str, dict[str, float]] = defaultdict(dict)
        for done, row in enumerate(rows):
            progress(tr("Comparing words"), done / len(rows))
            lines = (
                Hits.of_lemma(self._corpus, row.collocate)
                .sample(_FOLLOWED_LINES)
                .spans.starts.astype(np.int64)
            )
            for other in self._collocates(self._relations[row.relation][0].inverse, lines, 100, 1):
                if self._lemmas.find(other.collocate) not in itself:
                    shared[other.collocate][row.collocate] = max(0, min(row.log_dice, other.log_dice))
        whole = sum(row.log_dice for row in rows) or 1
        ranked = sorted(
            ((word, sum(own.values()) / whole, list(own)) for word, own in shared.items() if len(own) > 1),
            key=lambda each: -each[1],
        )
        return ranked[:most]


def _passing(frontier: Frontier, origins: Array) -> Array:
    return union(list(frontier.values())) if frontier else origins[:0]
