"""Taggers without tagged text: python -m tests.benchmarks.new_languages [dictionary] [pashto]
[annotation] [adaptation] [--dev]

With --dev, the last tenth of each training set stands in for its test set.
"""

import random
import sys
import time
from dataclasses import replace

import numpy as np

from lexapp.project.taggers.sentences import HELD_EVERY
from lexapp.tagging import Tagger
from lexapp.tagging.adaptation import Teaching, renamed
from lexapp.tagging.bootstrap import bootstrap, most_useful
from lexapp.tagging.evaluation import evaluate
from lexapp.tagging.improvement import improve
from lexapp.tagging.induction import Induction, Knowledge, ranked_odds
from lexapp.tagging.projection import STEPS, Pair, in_shared_tags, project
from lexapp.tagging.tagger import encode
from lexapp.tagging.tokens import flatten
from lexapp.text.rules import UNIVERSAL_TAGS
from tests.benchmarks import gold


def parts(name):
    train = gold.examples(name, "train")
    cut = len(train) * 9 // 10
    return (train[:cut], train[cut:]) if "--dev" in sys.argv else (train, gold.examples(name, "test"))


def knowing(name, words, odds=ranked_odds):
    tags = sorted({tag for own in words.values() for tag in own})
    return Knowledge(
        tags,
        {tag: gold.profile(name).universal_tag(tag) or "" for tag in tags},
        {word: odds(own) for word, own in words.items()},
    )


def dictionary():
    def row(name):
        train, test = parts(name)
        words, raw = gold.commonest_words(name, train), gold.untagged(name, train)
        kinds = (ranked_odds, lambda tags: dict.fromkeys(tags, 1.0))
        return name, *(
            gold.accuracy(bootstrap(raw, knowing(name, words, odds), gold.profile(name)), test)
            for odds in kinds
        )

    gold.table(
        ("Set", "Tags in order of frequency", "Tags in no order"),
        map(row, ("en_ewt", "fa_perdt", "fa_seraji_large")),
    )


def pashto():
    profile, test, pair = gold.profile("ps"), gold.examples("ps_sikaram", "test"), Pair.bundled("fa", "ps")
    source, raw = (
        in_shared_tags(gold.examples("fa_perdt", "train"), pair, gold.profile("fa")),
        gold.raw_text("ps", "web.txt"),
    )
    closed = {}
    for line in (gold.GOLD / "ps_sikaram/closed_dict.txt").read_text("utf-8").splitlines():
        if len(cells := line.split("\t")) > 5:
            for word in cells[0].split(";"):
                closed.setdefault(word, []).append(cells[5])
    tokens = encode(*flatten([each.words for each in test]), profile)

    def without_self_training(knowledge):
        best = iter(Induction(tokens, knowledge).run(rounds=0).argmax(axis=1).tolist())
        return gold.scored(
            lambda sentences: [[knowledge.tags[next(best)] for _ in words] for words in sentences], test
        )

    def rows():
        for count in range(len(STEPS) + 1):
            known = [project(source, raw, pair, profile, lexicon, STEPS[:count]) for lexicon in ({}, closed)]
            yield (
                f"+ {STEPS[count - 1]}" if count else "Persian tag sequences",
                *map(without_self_training, known),
            )
        yield (
            "+ self-training",
            *(gold.accuracy(bootstrap(raw, knowledge, profile, silver=100_000), test) for knowledge in known),
        )

    gold.table(("Step", "Without the treebank's list", "With it"), rows())


def annotation():
    def row(name):
        train, test = parts(name)
        knowledge, raw, profile = (
            knowing(name, gold.commonest_words(name, train)),
            gold.untagged(name, train),
            gold.profile(name),
        )
        waiting, checked, changed, slowest = list(train), [], 0, 0.0
        while True:
            started = time.process_time()
            tagger = bootstrap(raw, knowledge, profile, checked)
            slowest = max(slowest, time.process_time() - started)
            if (size := sum(len(each.words) for each in checked)) >= 5000:
                break
            offered = [
                waiting[at] for at in most_useful(tagger, [each.words for each in waiting[:3000]], 150)
            ]
            batch = gold.first(offered, min(1000, 5000 - size))
            changed += sum(
                a != b
                for each, tags in zip(batch, tagger.tag([each.words for each in batch]), strict=True)
                for a, b in zip(each.tags, tags, strict=True)
            )
            checked += batch
            waiting = [each for each in waiting if each not in batch]
        return (
            name,
            gold.scored(gold.peer(gold.first(train, 10_000)), test),
            gold.accuracy(tagger, test),
            f"{changed} of {size}",
            slowest,
        )

    gold.table(
        ("Set", "CRFsuite, 10,000 tokens", "lexapp, 5,000", "Tags changed", "Slowest retraining, s"),
        map(row, ("tn_masakha", "zu_masakha", "fa_perdt")),
    )


def accepting(tagger, sentences, counts):
    """The tagger after so many sentences, and the CPU seconds of the slowest learning.

    As in the window, it learns after every ten, and one in five is held out. It has no dictionary.
    """
    profile, tags = tagger.profile, tagger.tags
    knowledge, found, slowest = Knowledge(tags, dict(tagger.universal_tags), {}), [], 0.0
    for count in sorted({*range(10, min(counts[-1], 60), 10), *counts}):
        held = sentences[2:count:HELD_EVERY]
        taught = [each for at, each in enumerate(sentences[:count]) if at % HELD_EVERY != 2]
        started = time.process_time()
        tagger = improve([tagger], Teaching(profile, knowledge, taught, held), None, "simulated").tagger
        slowest = max(slowest, time.process_time() - started)
        if count in counts:
            found.append(tagger)
    return found, slowest


def adaptation():
    """Each fifth of a test set is scored in turn, and the accepted sentences are drawn from the rest.

    The bundled models have learnt from the training sets. Pashto's 155 sentences leave 124 to accept.
    """

    def row(name):
        base = Tagger.load(name.partition("_")[0])
        test = [replace(each, lemmas=None) for each in gold.examples(name, "test")]
        if name == "zu_masakha":
            base = renamed(base, Knowledge(list(UNIVERSAL_TAGS), {}, {}))
        right, worst, slowest = np.zeros(4), 0.0, 0.0
        for fifth in range(5):
            start, end = len(test) * fifth // 5, len(test) * (fifth + 1) // 5
            rest = test[:start] + test[end:]
            random.Random(fifth).shuffle(rest)
            taggers, seconds = accepting(base, rest, (10, 50, min(200, len(rest))))
            tallies = [evaluate(tagger, test[start:end]).overall for tagger in (base, *taggers)]
            right += [tally.right for tally in tallies]
            worst = min(worst, *(tally.percent - tallies[0].percent for tally in tallies))
            slowest = max(slowest, seconds)
        return name, *(100 * right / sum(len(each.words) for each in test)).tolist(), worst, slowest

    gold.table(
        ("Set", "Bundled", "10 sentences", "50", "200", "Worst change in a fifth", "Slowest learning, s"),
        map(row, ("ps_sikaram", "en_ewt", "fa_perdt", "fa_seraji", "zu_sadilar", "zu_masakha")),
    )


if __name__ == "__main__":
    for experiment in (dictionary, pashto, annotation, adaptation):
        if experiment.__name__ in sys.argv or set(sys.argv[1:]) <= {"--dev"}:
            experiment()
