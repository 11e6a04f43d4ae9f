"""What a related language's tagged text tells of one that has none.

Reordered sentences give the sequences of tags; translations, affixes and cognates give the words' tags.
"""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from fnmatch import fnmatchcase
from importlib.resources import files
from itertools import pairwise
from typing import Any

import numpy as np

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.tagging.induction import Knowledge, Odds, ranked_odds
from lexapp.tagging.tokens import Example, Tokens
from lexapp.text import Profile

VERSION = 1
STEPS = ("rules", "translations", "closed", "affixes", "cognates")
COMMONEST = 200
_MOST_COMPARED = 40_000
Sentence = list[tuple[str, str]]


@dataclass(frozen=True)
class Pair:
    """All that is known of how two languages differ. resources/pairs/fa-ps.toml explains each part."""

    source: str = ""
    tags: Mapping[str, str] = field(default_factory=dict)
    rules: str = ""
    translations: Mapping[str, str] = field(default_factory=dict)
    closed: Mapping[str, str] = field(default_factory=dict)
    affixes: Mapping[str, str] = field(default_factory=dict)
    letters: Mapping[str, str] = field(default_factory=dict)
    distance: float = 0.28

    @classmethod
    def from_stored(cls, data: Mapping[str, Any]) -> "Pair":
        """A project's document, in which a colleague's newer version may have put keys of its own."""
        return cls.from_data({part.name: data[part.name] for part in fields(cls) if part.name in data})

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Pair":
        if data.get("version", VERSION) > VERSION:
            raise LexappError(tr("This language pair is from a newer version of lexapp. Update lexapp."))
        try:
            pair = cls(**{name: value for name, value in data.items() if name != "version"})
            "".join(
                [
                    pair.rules,
                    *(
                        text
                        for table in (pair.tags, pair.translations, pair.closed, pair.affixes, pair.letters)
                        for text in table.values()
                    ),
                ]
            )
            float(pair.distance)
        except (TypeError, ValueError, AttributeError) as error:
            raise LexappError(
                tr(
                    "This is not a language pair. It has tags, rules, translations, closed, affixes, letters "
                    "and distance."
                )
            ) from error
        return pair

    def to_data(self) -> dict[str, Any]:
        return {"version": VERSION, **asdict(self)}

    @classmethod
    def bundled(cls, source: str, target: str) -> "Pair":
        """An empty one if none comes with lexapp. With no source, any that leads to the target."""
        for file in sorted(files("lexapp.resources").joinpath("pairs").iterdir(), key=str):
            if fnmatchcase(file.name, f"{source or '*'}-{target}.toml"):
                return cls.from_data(tomllib.loads(file.read_text("utf-8")))
        return cls(source)


def _parsed(rules: str) -> Iterator[tuple[list[tuple[str, str]], list[tuple[str, str]]]]:
    for number, line in enumerate(map(str.strip, rules.splitlines()), 1):
        if line and not line.startswith("#"):
            left, arrow, right = line.partition("->")
            pattern = [(word or "*", tag) for word, _, tag in (item.rpartition("/") for item in left.split())]
            result = [(word, tag) for word, _, tag in (item.partition("/") for item in right.split())]
            if (
                not arrow
                or not pattern
                or any(
                    not 0 < int(word) <= len(pattern) if word.isdecimal() else not tag for word, tag in result
                )
            ):
                raise LexappError(
                    tr(
                        "Rule on line {number}: write it as NOUN ADJ -> 2 1, with word/TAG for "
                        "a word to insert.",
                        number=number,
                    )
                )
            yield pattern, result


def rewritten(sentences: Iterable[Sentence], rules: str) -> list[Sentence]:
    """Each rule goes once through each sentence, from its start."""
    result = list(sentences)
    for pattern, replacement in _parsed(rules):
        for place, sentence in enumerate(result):
            new, at = list[tuple[str, str]](), 0
            while at < len(sentence):
                part = sentence[at : at + len(pattern)]
                if len(part) == len(pattern) and all(
                    tag in wanted.split("|") and fnmatchcase(word, like)
                    for (word, tag), (like, wanted) in zip(part, pattern, strict=True)
                ):
                    new += [
                        (part[int(word) - 1][0], tag or part[int(word) - 1][1])
                        if word.isdecimal()
                        else (word, tag)
                        for word, tag in replacement
                    ]
                    at += len(pattern)
                else:
                    new.append(sentence[at])
                    at += 1
            result[place] = new
    return result


def in_shared_tags(source: Sequence[Example], pair: Pair, profile: Profile) -> list[Sentence]:
    """`profile` is the source's, and gives the universal tags of those that the pair does not map."""
    shared = {
        tag: pair.tags.get(tag) or profile.universal_tag(tag) or tag
        for example in source
        for tag in example.tags
        if isinstance(tag, str)
    }
    return [
        [
            (profile.fold(word), shared[tag])
            for word, tag in zip(each.words, each.tags, strict=True)
            if isinstance(tag, str)
        ]
        for each in source
    ]


def source_lexicon(sentences: Iterable[Sentence]) -> dict[str, Counter[str]]:
    """The commonest word first."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in (pair for sentence in sentences for pair in sentence):
        found[word][tag] += any(map(str.isalpha, word))
    return {
        word: +tags for word, tags in sorted(found.items(), key=lambda item: -item[1].total()) if tags.total()
    }


def target_words(raw: Tokens) -> list[str]:
    """The commonest first."""
    counts: Counter[str] = Counter()
    for word, count in zip(raw.folded, np.bincount(raw.ids, minlength=len(raw.folded)).tolist(), strict=True):
        counts[word] += count
    return [word for word, _ in counts.most_common() if word.isalpha()]


def cognates(
    words: Sequence[str], others: Sequence[str], pair: Pair, progress: Progress = silent
) -> dict[str, list[str]]:
    """For each word, the others within the pair's edit distance, divided by the longer one's length."""
    from rapidfuzz import process
    from rapidfuzz.distance import Levenshtein

    table = str.maketrans({letter: same for letter, same in pair.letters.items() if len(letter) == 1})
    words, others = words[:_MOST_COMPARED], others[:_MOST_COMPARED]
    theirs, found = [word.translate(table) for word in others], {}
    for start in range(0, len(words) if others else 0, 500):
        progress(tr("Looking for cognates"), start / len(words))
        part = words[start : start + 500]
        distances = process.cdist(
            [word.translate(table) for word in part],
            theirs,
            scorer=Levenshtein.normalized_distance,
            score_cutoff=pair.distance,
            workers=-1,
        )
        nearest = distances.min(axis=1)
        for row in np.flatnonzero(nearest <= pair.distance).tolist():
            found[part[row]] = [
                others[column] for column in np.flatnonzero(distances[row] == nearest[row]).tolist()
            ]
    return found


def affix_guesses(
    words: Sequence[str], affixes: Mapping[str, str], profile: Profile
) -> dict[str, Counter[str]]:
    """A word with an affix counts for its tag, the more so the more of that tag's affixes its stem takes."""
    known, guesses = set(words), defaultdict[str, Counter[str]](Counter)
    for tag, listed in affixes.items():
        shapes = [
            (affix.partition("-")[0], affix.partition("-")[2]) for affix in profile.fold_all(listed.split())
        ]
        stems: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for word in words:
            for head, tail in shapes:
                if word.startswith(head) and word.endswith(tail) and len(word) >= len(head + tail) + 2:
                    stems[word[len(head) : len(word) - len(tail)]].append((word, len(head + tail)))
        for stem, forms in stems.items():
            for word, size in [*forms, *([(stem, 0)] if stem in known and len(stem) > 2 else [])]:
                guesses[word][tag] = max(
                    guesses[word][tag], (len(forms) + (stem in known) - 1) * (1 + size) + (size > 2) * size
                )
    return {word: +tags for word, tags in guesses.items() if tags.total()}


def project(
    source: Sequence[Sentence],
    raw: Tokens,
    pair: Pair,
    profile: Profile,
    lexicon: Mapping[str, Sequence[str]],
    steps: Sequence[str] = STEPS,
    progress: Progress = silent,
) -> Knowledge:
    """`profile` is the target's; `lexicon` gives words their only tags."""
    theirs, words = source_lexicon(source), target_words(raw)
    sentences = rewritten(source, pair.rules) if "rules" in steps else source
    listed: dict[str, Odds] = {}
    for word, translations in pair.translations.items() if "translations" in steps else ():
        for translation in profile.fold_all(translations.split()) if word in theirs else ():
            listed[translation] = Counter(listed.get(translation, {})) + theirs[word]
    for tags, own in pair.closed.items() if "closed" in steps else ():
        listed |= dict.fromkeys(profile.fold_all(own.split()), ranked_odds(tags.split()))
    for word, allowed in lexicon.items():
        earlier = listed.get(profile.fold(word), {})
        listed[profile.fold(word)] = {
            tag: 0.2 + earlier.get(tag, 0) / max([*earlier.values(), 1e-9]) for tag in allowed
        }
    guessed: dict[str, Counter[str]] = defaultdict(Counter)
    sources = [affix_guesses(words, pair.affixes, profile)] if "affixes" in steps else []
    if "cognates" in steps:
        found = cognates(
            [word for word in words if word not in listed and len(word) > 2], list(theirs), pair, progress
        )
        sources.append(
            {word: sum((theirs[other] for other in others), Counter()) for word, others in found.items()}
        )
    for guesses in sources:
        for word, odds in guesses.items():
            guessed[word].update(
                {
                    tag: weight / odds.total()
                    for tag, weight in odds.items()
                    if profile.universal_tag(tag) in (None, "NOUN", "VERB", "ADJ", "ADV", "PROPN")
                }
            )
    names = sorted(
        {tag for sentence in sentences for _, tag in sentence}
        | {tag for odds in listed.values() for tag in odds}
        | set(pair.affixes)
    )
    sequences = np.zeros((len(names), len(names)), np.float32)
    for (before, after), count in Counter(
        (a[1], b[1]) for sentence in sentences for a, b in pairwise(sentence)
    ).items():
        sequences[names.index(before), names.index(after)] = count
    return Knowledge(
        names, {tag: profile.universal_tag(tag) or "" for tag in names}, listed, guessed, sequences
    )
