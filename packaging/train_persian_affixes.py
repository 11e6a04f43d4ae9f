"""Learns resources/profiles/fa/morphology.toml from UD Persian PerDT and Seraji, and measures it on test.

    python packaging/train_persian_affixes.py ../shared/data/gold

The treebanks write affixes joined, so the examples of an affix are real words with a space put in. They
hardly ever have the look-alike words (می "wine", تر "wet"), so those are also put in the place of real
words of their part of speech.
"""

import json
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from math import log
from pathlib import Path
from typing import Any

from lexapp.readers import TaggedSentence, read_tagged
from lexapp.text import Profile
from lexapp.text.affixes import HALF_SPACE

OUTPUT = Path(__file__).parents[1] / "resources/profiles/fa/morphology.toml"
TREEBANKS = ("fa_perdt", "fa_seraji")
# Affix -> the part of speech whose places its look-alike word can take.
LOOK_ALIKES = {"می": "NOUN", "تر": "ADJ", "تری": "ADJ", "ای": "DET", "ام": "PROPN", "بی": ""}
CLASSES = {"stems": ("NOUN", "ADP", "PRON"), "adjectives": ("ADJ", "ADV"), "verbs": ("VERB", "AUX")}
# Affixes are commoner than their look-alikes: all made-up examples together weigh this share of the real.
MADE_UP_WEIGHT = 0.25
DEPTH = 8
HEADER = """\
# Written by packaging/train_persian_affixes.py from the Universal Dependencies treebanks Persian-PerDT
# (Rasooli, Safari, Moloodi, Nourian) and Persian-Seraji (Mojgan Seraji). Licence: CC BY-SA 4.0.
"""

# The features of the context, whether the affix attaches, and whether the example is a real one.
Example = tuple[frozenset[str], bool, bool]
Weighted = tuple[frozenset[str], bool, float]


def written_words(sentence: TaggedSentence) -> Iterator[tuple[str, str, str]]:
    """Each word as written, its tag, and its stem if the treebank cuts a pronoun from it."""
    position = 0
    while position < len(sentence.words):
        end, form = sentence.wholes.get(position, (position + 1, sentence.words[position]))
        has_pronoun = "PRON" in sentence.tags[position + 1 : end]
        yield form.rstrip(".،؟!"), sentence.tags[position], sentence.words[position] if has_pronoun else ""
        position = end


def word_lists(sentences: list[TaggedSentence], profile: Profile) -> dict[str, str]:
    lists: dict[str, set[str]] = {name: set() for name in CLASSES}
    for sentence in sentences:
        for word, tag in zip(profile.fold_all(sentence.words), sentence.tags, strict=True):
            for name, tags in CLASSES.items():
                if tag in tags and word.isalpha() and len(word) > 1:
                    lists[name].add(word.removeprefix("نمی").removeprefix("می") if name == "verbs" else word)
            if tag == "ADJ" and word.endswith(("تر", "ترین")):
                lists["adjectives"].add(word.removesuffix("ین").removesuffix("تر"))
    # A past stem used as a noun would part ساختم into a noun and a pronoun.
    lists["stems"] -= {verb for verb in lists["verbs"] if verb.endswith(("ت", "د"))}
    votes: Counter[str] = Counter()
    for sentence in sentences:
        for form, _, stem in written_words(sentence):
            votes[profile.fold(form)] += -1 if stem else 1
    endings = ("ش", "م", "ت", "شان", "مان", "تان")
    lists["plain_words"] = {word for word, vote in votes.items() if vote > 0 and word.endswith(endings)}
    # Seraji leaves some clitics on their word.
    lists["plain_words"] -= {word for word in votes if word.endswith(("هایش", "هایشان", "هایم", "هایمان"))}
    return {name: " ".join(sorted(word for word in words if word.isalpha())) for name, words in lists.items()}


def spaced(form: str, tag: str, affix: str, is_prefix: bool) -> tuple[str, str] | None:
    """The word as it would be typed with a space, if it has this affix."""
    if is_prefix and form.startswith(affix + HALF_SPACE):
        return affix, form[len(affix) + 1 :]
    comparative = affix.startswith("تر") and tag in ("ADJ", "ADV") and len(form) > len(affix) + 1
    if not is_prefix and form.endswith(affix if comparative else HALF_SPACE + affix):
        return form.removesuffix(affix).rstrip(HALF_SPACE), affix
    return None


def examples(sentences: list[TaggedSentence], profile: Profile, affix: str) -> Iterator[Example]:
    """The features come from the tokeniser itself, so that it and its trees agree."""
    for sentence in sentences:
        words = [("", "", ""), *written_words(sentence), ("", "", "")]
        for (before, _, _), (form, tag, _), (after, _, _) in zip(words, words[1:], words[2:], strict=False):
            parts = spaced(form, tag, affix, affix in profile.rules.prefixes)
            if parts or form == affix or tag == LOOK_ALIKES[affix]:
                text = " ".join([before, *(parts or [affix]), after])
                for found, _, features in profile.tokeniser.affixes.candidates(text):
                    if found == affix:
                        yield frozenset(features), bool(parts), bool(parts) or form == affix


def grow(rows: list[Weighted], depth: int) -> Any:
    """Splits by information gain, and drops a question whose two answers agree."""
    totals = [0.0, 0.0]
    having: dict[str, list[float]] = {}
    for features, attaches, weight in rows:
        totals[attaches] += weight
        for feature in features:
            having.setdefault(feature, [0.0, 0.0])[attaches] += weight

    def entropy(weights: list[float]) -> float:
        return -sum(weight * log(weight / sum(weights)) for weight in weights if weight > 1e-9)

    def remaining(feature: str) -> float:
        rest = [total - weight for total, weight in zip(totals, having[feature], strict=True)]
        return entropy(having[feature]) + entropy(rest)

    best = min(sorted(having), key=remaining)
    if not depth or entropy(totals) - remaining(best) < 3:
        return totals[True] >= totals[False]
    present = grow([row for row in rows if best in row[0]], depth - 1)
    absent = grow([row for row in rows if best not in row[0]], depth - 1)
    return present if present == absent else [best, present, absent]


def train(sentences: list[TaggedSentence], profile: Profile) -> dict[str, Any]:
    # Each fifth of the sentences is seen through the word lists of the rest, as new text will be.
    untrained = {"trees": dict.fromkeys(LOOK_ALIKES, True)}
    found: dict[str, list[Example]] = {affix: [] for affix in LOOK_ALIKES}
    for fold in range(5):
        rest = [sentence for index, sentence in enumerate(sentences) if index % 5 != fold]
        seeing = profile.with_section("morphology", word_lists(rest, profile) | untrained)
        for affix, rows in found.items():
            rows += examples(sentences[fold::5], seeing, affix)
    trees = {}
    for affix, rows in found.items():
        real = sum(is_real for _, _, is_real in rows)
        weight = MADE_UP_WEIGHT * real / max(len(rows) - real, 1)
        trees[affix] = grow([(row[0], row[1], 1 if row[2] else weight) for row in rows], DEPTH)
    return word_lists(sentences, profile) | {"trees": trees}


def measure(sentences: list[TaggedSentence], profile: Profile) -> None:
    print("affix: joined when an affix; left apart when a real word; left apart when put in a word's place")
    for affix in LOOK_ALIKES:
        right: Counter[tuple[bool, bool]] = Counter()
        total: Counter[tuple[bool, bool]] = Counter()
        for features, attaches, real in examples(sentences, profile, affix):
            total[attaches, real] += 1
            right[attaches, real] += profile.tokeniser.affixes.attaches(affix, features) == attaches
        print(
            affix, *(f"{right[kind]}/{total[kind]}" for kind in ((True, True), (False, True), (False, False)))
        )
    cut = gold = agreed = 0
    for sentence in sentences:
        for form, _, stem in written_words(sentence):
            parts = profile.words(form) if form.replace(HALF_SPACE, "").isalpha() else []
            cut, gold = cut + (len(parts) > 1), gold + bool(stem)
            agreed += len(parts) > 1 and bool(stem)
    print(f"pronoun clitics: {agreed} of the {gold} in the treebanks are cut, among {cut} cuts")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    gold, profile = Path(sys.argv[1]), Profile.for_language("fa")
    learned = train(read_tagged([gold / name / "train.conllu" for name in TREEBANKS], profile), profile)
    lines = [
        f'{name} = """\n{textwrap.fill(words, 100)}"""' for name, words in learned.items() if name != "trees"
    ]
    lines += [
        "\n[trees]",
        *(f'"{affix}" = {json.dumps(tree, ensure_ascii=False)}' for affix, tree in learned["trees"].items()),
    ]
    OUTPUT.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8")
    measure(
        read_tagged([gold / name / "test.conllu" for name in TREEBANKS], profile), Profile.for_language("fa")
    )


if __name__ == "__main__":
    main()
