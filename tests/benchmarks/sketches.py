"""English sketches against the treebank's own dependencies: python -m tests.benchmarks.sketches TREEBANK

The sketches are made from the words, lemmas and tags alone.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from lexapp import Corpus
from lexapp.corpus.sketch import Sketcher
from lexapp.project.corpora.building import build
from lexapp.text import Profile


def measure(treebank, words=100):
    tokens, links, arguments = [], set(), {"object": set(), "subject": set()}
    for block in treebank.read_text("utf-8").split("\n\n"):
        rows = [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
        for row in rows:
            if head := int(row[6]):
                links.add(frozenset((row[2].lower(), rows[head - 1][2].lower())))
                if (
                    (name := {"obj": "object", "nsubj": "subject"}.get(row[7]))
                    and row[3] == "NOUN"
                    and rows[head - 1][3] == "VERB"
                ):
                    arguments[name].add((len(tokens) + head - 1, len(tokens) + int(row[0]) - 1))
        tokens += [(row[2].lower(), row[3]) for row in rows]
    common = [pair for pair, _ in Counter(tokens).most_common() if pair[1] in ("NOUN", "VERB", "ADJ")][:words]
    with tempfile.TemporaryDirectory() as folder:
        build([treebank], Path(folder, "c.lexcorpus"), Profile.for_language("en"), tagger=None)
        with Corpus.open(Path(folder, "c.lexcorpus")) as corpus:
            sketcher = Sketcher(corpus)
            linked = [
                frozenset((lemma, row.collocate.lower())) in links
                for lemma, tag in common
                for rows in sketcher.sketch(corpus.lemma_hits(lemma, [tag])).values()
                for row in rows
            ]
            result = {
                "collocates a word": len(linked) / len(common),
                "linked, %": 100 * sum(linked) / len(linked),
            }
            verbs = sketcher.sketch(corpus.search('[upos="VERB"]', "cql"), 10**6, 1)
            for name, right in arguments.items():
                found = {
                    pair
                    for row in verbs[name]
                    for pair in zip(row.heads.tolist(), row.places.tolist(), strict=True)
                    if tokens[pair[1]][1] == "NOUN"
                }
                result |= {
                    f"{name} precision, %": 100 * len(found & right) / len(found),
                    f"{name} recall, %": 100 * len(found & right) / len(right),
                }
    return result


if __name__ == "__main__":
    for name, value in measure(Path(sys.argv[1])).items():
        print(f"{name}: {value:.1f}")
