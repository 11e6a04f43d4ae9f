"""Sketches, ranking, lists and drafting on a large tagged corpus, each from a freshly opened file.

python -m tests.benchmarks.evidence CORPUS [drafting]
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from lexapp import Corpus, Project
from lexapp.corpus.sketch import Sketcher
from lexapp.corpus.word_lists import WordList
from lexapp.project.evidence.coverage import compare
from lexapp.project.evidence.drafting import draft_entries
from tests.benchmarks.dictionary import timed


def main(path, drafting=False):
    timed("Lemma list", partial(WordList, Corpus.open(path)))
    corpus = Corpus.open(path)
    for tag in ("NOUN", "VERB"):
        listed = WordList(corpus, tag=tag)
        for rank in (0, 100):
            hits = corpus.lemma_hits(listed.name(rank), [tag])
            timed(f"Sketch of a {tag} with {len(hits):,} lines", partial(Sketcher(corpus).sketch, hits))
    hits = corpus.search("_NOUN").sample(100_000)
    for turn in ("first", "later"):
        timed(f"Ranking 100,000 lines, {turn}", lambda: corpus.ranker.rank(hits))
    if drafting:
        with (
            tempfile.TemporaryDirectory() as folder,
            Project.create(Path(folder, "p.lexproject"), "en") as project,
        ):
            gaps = compare(project.dictionary, corpus, "en").missing[:5000]
            timed("Drafting 5,000 entries", partial(draft_entries, Path(path), None, "en", gaps, 2, project))


if __name__ == "__main__":
    main(*sys.argv[1:])
