"""The tagged sets in ../shared, as the tagger benchmarks use them."""

import sys
from collections import Counter, defaultdict
from functools import cache

from lexapp.project.taggers.training import read_examples, read_raw
from lexapp.tagging.evaluation import evaluate
from lexapp.tagging.tagger import encode
from lexapp.tagging.tokens import flatten
from lexapp.text import Profile
from tests.conftest import SHARED

GOLD, RAW = SHARED / "data/gold", SHARED / "data/raw"
sys.path.insert(0, str(SHARED / "tools"))


def profile(name):
    return Profile.for_language(name.partition("_")[0])


def path(name, part):
    return next((GOLD / name).glob(f"{part}.*"))


@cache
def examples(name, part):
    return read_examples([path(name, part)], profile(name))


def first(sentences, tokens):
    """Up to the sentence that reaches so many tokens, as the peer takes them."""
    total = 0
    return [each for each in sentences if (total := total + len(each.words)) - len(each.words) < tokens]


def untagged(name, sentences):
    return encode(*flatten([each.words for each in sentences]), profile(name))


def raw_text(language, *names):
    return read_raw([RAW / language / name for name in names], Profile.for_language(language))


def commonest_words(name, sentences, count=5000):
    """A simulated dictionary: each word with every tag that it has in the text, the commonest first."""
    fold, tags = profile(name).fold, defaultdict(Counter)
    for each in sentences:
        for word, tag in zip(each.words, each.tags, strict=True):
            tags[fold(word)][tag] += 1
    return {
        word: [tag for tag, _ in own.most_common()]
        for word, own in sorted(tags.items(), key=lambda item: -item[1].total())[:count]
    }


def accuracy(tagger, sentences):
    return evaluate(tagger, sentences).overall.percent


def peer(sentences):
    """CRFsuite's tagging function, trained on these."""
    import crfsuite_peer

    return crfsuite_peer.train([list(zip(each.words, each.tags, strict=True)) for each in sentences])


def scored(tag, sentences):
    right = [
        a == b
        for each, tags in zip(sentences, tag([list(each.words) for each in sentences]), strict=True)
        for a, b in zip(each.tags, tags, strict=True)
    ]
    return round(100 * sum(right) / len(right), 2)


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(
            "| "
            + " | ".join(
                "" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else str(cell)
                for cell in row
            )
            + " |",
            flush=True,
        )
