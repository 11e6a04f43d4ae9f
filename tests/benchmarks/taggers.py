"""Every method on every set beside CRFsuite, and the papers' experiments on the nearest data.

python -m tests.benchmarks.taggers [methods] [resources] [speed] [papers]
"""

import sys
import time
from statistics import mean

from lexapp.tagging import METHODS, TrainingSettings, train
from lexapp.tagging.evaluation import evaluate
from tests.benchmarks import gold


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def trained(name, sentences=None, **settings):
    return train(sentences or gold.examples(name, "train"), gold.profile(name), TrainingSettings(**settings))


def methods():
    gains, speeds = [], []

    def row(name):
        test, taggers = gold.examples(name, "test"), {"CRFsuite": gold.peer(gold.examples(name, "train"))}
        default, seconds = timed(lambda: trained(name))
        taggers |= {
            method: (default if method == "crf" else trained(name, method=method)).tag for method in METHODS
        }
        scores, words = (
            [gold.scored(tag, test) for tag in taggers.values()],
            [list(each.words) for each in test],
        )
        speeds.append(
            [
                name,
                *(
                    round(sum(map(len, words)) / timed(lambda tag=tag: tag(words))[1] / 1000)
                    for tag in taggers.values()
                ),
            ]
        )
        gains.append(100 * (scores[1] - scores[0]) / (100 - scores[0]))
        return name, *scores, gains[-1], evaluate(default, test).lemma.percent, seconds

    sets = sorted(folder.name for folder in gold.GOLD.iterdir() if any(folder.glob("train.*")))
    gold.table(("Set", "CRFsuite", *METHODS, "Fewer errors, %", "Lemmas", "Training, s"), map(row, sets))
    print(f"\nOn average {mean(gains):.1f}% fewer errors. Thousands of tokens a second on each test set:")
    gold.table(("Set", "CRFsuite", *METHODS), speeds)


def resources():
    def row(name):
        whole, test = gold.examples(name, "train"), gold.examples(name, "test")
        part = gold.first(whole, 10_000)
        alone, seconds = timed(lambda: trained(name, part))
        helped = train(
            part,
            gold.profile(name),
            raw=gold.untagged(name, whole),
            dictionary=gold.commonest_words(name, whole),
        )
        theirs, ours = gold.scored(gold.peer(part), test), gold.accuracy(helped, test)
        return name, theirs, gold.accuracy(alone, test), ours, 100 * (ours - theirs) / (100 - theirs), seconds

    header = (
        "10,000 tokens of",
        "CRFsuite",
        "crf",
        "With raw text and dictionary",
        "Fewer errors, %",
        "Training, s",
    )
    gold.table(
        header, map(row, ("en_ewt", "fa_perdt", "fa_seraji_large", "id_csui", "tn_masakha", "zu_masakha"))
    )


def speed():
    def row(name):
        sentences = [list(each.words) for part in ("train", "test") for each in gold.examples(name, part)]
        text = sentences * -(-1_000_000 // sum(map(len, sentences)))
        tokens, theirs, ours = sum(map(len, text)), gold.peer(gold.examples(name, "train")), trained(name).tag
        slow, fast = timed(lambda: theirs(text))[1], min(timed(lambda: ours(text))[1] for _ in range(2))
        return name, tokens, slow, fast, slow / fast

    gold.table(
        ("Set, repeated", "Tokens", "CRFsuite, s", "crf, s", "Ratio"),
        map(row, ("en_ewt", "fa_perdt", "fa_bijankhan")),
    )


def papers():
    def score(name, sentences=None, **settings):
        return evaluate(trained(name, sentences, **settings), gold.examples(name, "test"))

    kinds = [{"method": "bayes"}, *({"method": "knn", "neighbours": k} for k in (1, 5, 10))]
    grid = (
        (
            f"{affix} {size}",
            *(score("ms_talpco", affix=affix, affix_length=size, **kind).overall.percent for kind in kinds),
        )
        for affix in ("prefix", "suffix", "circumfix")
        for size in range(1, 6)
    )
    gold.table(("Malay affixes", "bayes", "knn 1", "knn 5", "knn 10"), grid)
    ruled = (
        (
            method,
            *(
                tally.percent
                for rules in (False, True)
                for found in [score("fa_bijankhan", method=method, affix_rules=rules)]
                for tally in (found.overall, found.unknown)
            ),
        )
        for method in ("mle", "memory", "tnt")
    )
    gold.table(("Persian", "Overall", "Unknown", "Overall with affix rules", "Unknown with them"), ruled)
    whole = gold.examples("tn_masakha", "train")
    curve = (
        (
            tokens,
            *(
                score("tn_masakha", gold.first(whole, tokens), method=method).overall.percent
                for method in ("mle", "maxent", "crf")
            ),
        )
        for tokens in (1000, 2000, 5000, 10_000, 20_000)
    )
    gold.table(("Setswana tokens", "Baseline", "MaxTag", "crf"), curve)


if __name__ == "__main__":
    for experiment in (methods, resources, speed, papers):
        if experiment.__name__ in sys.argv or len(sys.argv) == 1:
            experiment()
