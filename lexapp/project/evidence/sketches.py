"""The sketch of a word, alone or beside another's, and the settings that sketches and examples follow."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lexapp.corpus import Corpus, Hits
from lexapp.corpus.sketch import SketchCollocate, Sketcher, grammar_of
from lexapp.corpus.sketch_grammar import parse_grammar
from lexapp.dictionary import Dictionary
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.text import Profile

# Relation -> its collocates, the strongest first.
Sketch = dict[str, list[SketchCollocate]]

_MOST_FOR_READER = 10
# With more lines than this, a collocate that is met once is taken for chance.
_FEW_LINES = 40
# So many rows of a relation are in view at first, and so many of each word's are compared.
_STRONGEST = 10
# A word's strong collocate is looked for this far down the other word's list.
_SOUGHT = 300


def sketch_lemma(corpus: Corpus, lemma: str, pos: str, most: int, least: int) -> Sketch:
    """`pos` is a tag of the corpus or a universal one; if it is empty, any will do."""
    tags = [pos, pos.upper()] if pos and corpus.has_tags else []
    if not corpus.is_owner:
        most = min(most, _MOST_FOR_READER)
    return Sketcher(corpus).sketch(corpus.lemma_hits(lemma, tags), most, least)


def sketch_hits(hits: Hits, progress: Progress = silent) -> Sketch:
    """The phrases of the first rows are found here, so that showing them takes no time."""
    sketch = Sketcher(hits.corpus).sketch(hits, least=_least(hits), progress=progress)
    for rows in sketch.values():
        for row in rows[:_STRONGEST]:
            _ = row.phrase
    return sketch


def _least(hits: Hits) -> int:
    return 2 if len(hits) > _FEW_LINES else 1


@dataclass(frozen=True)
class Contrast:
    """A collocate in one relation to two words. One of the words may lack it."""

    own: SketchCollocate | None
    theirs: SketchCollocate | None

    @property
    def either(self) -> SketchCollocate:
        found = self.own or self.theirs
        assert found
        return found

    @property
    def scores(self) -> tuple[float | None, ...]:
        return tuple(side.log_dice if side else None for side in (self.own, self.theirs))


def contrast(hits: Hits, other: str, progress: Progress = silent) -> dict[str, list[Contrast]]:
    """By relation: from what only the hits have, through what is shared, to what only the other lemma has."""
    corpus = hits.corpus
    tag, _ = hits.frequencies("node.tag")[0]
    others = Hits.of_lemma(corpus, other, [tag]) or Hits.of_lemma(corpus, other)
    if not others:
        raise LexappError(tr("The corpus does not have “{word}”.", word=other))
    sketcher = Sketcher(corpus)
    own, theirs = (sketcher.sketch(each, _SOUGHT, _least(each), progress) for each in (hits, others))
    return {name: _contrasts(own.get(name, []), theirs.get(name, [])) for name in own | theirs}


def _contrasts(own: list[SketchCollocate], theirs: list[SketchCollocate]) -> list[Contrast]:
    def leaning(each: Contrast) -> float:
        first, second = each.scores
        return (second or 0) - (first or 0)

    first, second = ({row.collocate: row for row in rows} for rows in (own, theirs))
    words = dict.fromkeys(row.collocate for row in own[:_STRONGEST] + theirs[:_STRONGEST])
    return sorted((Contrast(first.get(word), second.get(word)) for word in words), key=leaning)


def grammar_key(corpus: Corpus) -> str:
    """Which of the profile's two grammars this corpus is sketched by."""
    tagged = grammar_of(corpus) == corpus.profile.section("evidence").get("grammar")
    return "grammar" if tagged else "positional_grammar"


def changed_settings(
    dictionary: Dictionary, language: str, corpus: Corpus, changes: Mapping[str, Any]
) -> Profile:
    """The language's profile with other settings for evidence. Raises for an unusable grammar."""
    profile = dictionary.profile(language)
    section = profile.section("evidence")
    weights = section.get("weights", {}) | changes.get("weights", {})
    section = {**section, **changes, "weights": weights}
    grammar = section[grammar_key(corpus)]
    if not parse_grammar(grammar):
        raise LexappError(tr("The sketch grammar has no relation. Write at least one."))
    Sketcher(corpus, grammar)
    return profile.with_section("evidence", section)
