"""From tagged sentences to a Tagger."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import numpy as np

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.tagging.learning import one_thread
from lexapp.tagging.lemmas import Lemmatiser
from lexapp.tagging.lexicon import word_lexicon
from lexapp.tagging.methods import method_class
from lexapp.tagging.rules import AffixRules
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tagger import About, Tagger, encode
from lexapp.tagging.tokens import Example, Gold, Tokens, fingerprints, flatten, number
from lexapp.text.profile import Profile

MOST_TAGS = 2000
MOST_TOKENS = 5_000_000


def train(
    examples: Sequence[Example],
    profile: Profile,
    settings: TrainingSettings | None = None,
    *,
    raw: Tokens | None = None,
    dictionary: Mapping[str, Collection[str]] | None = None,
    name: str = "",
    progress: Progress = silent,
) -> Tagger:
    """The same input always gives the same tagger.

    raw: untagged text, from `encode`. dictionary: word -> its parts of speech, under any names.
    These two, sets of possible tags and weights serve `crf`; other methods learn from single tags.
    `progress` is given a share only for learning the tags, which is nearly all the work, so it only rises.
    """
    settings = settings or TrainingSettings()
    examples = [example for example in examples if example.words and example.weight > 0]
    for example in examples:
        if {len(example.tags), len(example.lemmas or example.tags)} != {len(example.words)}:
            raise LexappError(
                tr(
                    "“{words}” has more or fewer tags or lemmas than words.",
                    words=" ".join(example.words[:8]),
                )
            )
    words, ids, bounds = flatten([example.words for example in examples])
    if len(ids) > MOST_TOKENS:
        raise LexappError(
            tr(
                "A tagger can learn from up to {most_tokens:,} tagged words. Choose fewer texts.",
                most_tokens=MOST_TOKENS,
            )
        )
    reduced, tags, answers, choices = _answers(examples, settings)
    if settings.affix_rules and not AffixRules(profile, tags):
        raise LexappError(
            tr("The {name} profile has no affix rules for these tags. Train without them.", name=profile.name)
        )
    listed: dict[str, set[str]] = {}
    for word, labels in (dictionary or {}).items():
        if labels:
            listed.setdefault(profile.fold(word), set()).update(labels)
    weights = np.repeat(np.array([example.weight for example in examples], np.float32), np.diff(bounds))
    raw = raw if raw and len(raw.ids) else None
    gold = Gold(encode(words, ids, bounds, profile), tags, answers, choices, weights, raw, listed)
    if settings.method != "crf" and not gold.sure.any():
        raise LexappError(
            tr("The method {method} needs words that have one tag each.", method=settings.method)
        )
    with one_thread(len(ids) * 100):
        method = method_class(settings.method).train(gold, settings, progress)
    return Tagger(
        name or profile.name,
        profile,
        settings,
        method,
        tags,
        words,
        word_lexicon(gold, gold.tokens.folded_keys),
        train_lemmatiser(examples, gold, profile, progress),
        reduced,
        About(len(ids), meanings=tag_meanings(profile, tags)),
        studied=np.unique(fingerprints(examples)),
    )


def tag_meanings(profile: Profile, tags: Sequence[str]) -> dict[str, str]:
    """By the exact tag, else by the longest pattern such as "N*"; the rest of the tag fills the * of
    its meaning."""
    listed = profile.section("tagging").get("meanings", {})
    meanings = {}
    for tag in tags:
        heads = [tag[:size] for size in range(len(tag), 0, -1) if f"{tag[:size]}*" in listed]
        if tag in listed:
            meanings[tag] = listed[tag]
        elif heads:
            meanings[tag] = listed[f"{heads[0]}*"].replace("*", tag.removeprefix(heads[0]).lstrip("0"))
    return meanings


def _answers(
    examples: Sequence[Example], settings: TrainingSettings
) -> tuple[dict[str, str], list[str], np.ndarray, np.ndarray]:
    """The reduction table, the tags, and the `answers` and `choices` of Gold."""
    given, ids = number(chain.from_iterable(example.tags for example in examples))
    sets = [[answer] if isinstance(answer, str) else sorted(answer or ()) for answer in given]
    counts: Counter[str] = Counter()
    for members, times in zip(sets, np.bincount(ids).tolist(), strict=True):
        counts.update(dict.fromkeys(members, times))
    reduced = settings.reduction.table(counts)
    totals: Counter[str] = Counter()
    for tag, new in reduced.items():
        totals[new] += counts[tag]
    tags = [tag for tag, _ in totals.most_common()]
    if not tags:
        raise LexappError(tr("There are no tagged words. A tagger needs examples of at least two tags."))
    if len(tags) == 1:
        raise LexappError(
            tr(
                "Every word has the same tag, {tag}. A tagger needs examples of at least two tags.",
                tag=tags[0],
            )
        )
    if len(tags) > MOST_TAGS:
        raise LexappError(
            tr(
                "There are {count:,} different tags, such as “{tags}”, and a tagger can have "
                "{most_tags:,}. Check that the tags are in the second column, or reduce the tag set.",
                count=len(tags),
                tags=tags[-1],
                most_tags=MOST_TAGS,
            )
        )
    places = {tag: place for place, tag in enumerate(tags)}
    singles = [frozenset([place]) for place in range(len(tags))]
    possible = [
        frozenset(places[reduced[tag]] for tag in members) or frozenset(places.values()) for members in sets
    ]
    rows, row_ids = number(singles + possible)
    choices = np.zeros((len(rows), len(tags)), np.bool_)
    for row, allowed in enumerate(rows):
        choices[row, list(allowed)] = True
    return reduced, tags, row_ids[len(tags) :][ids], choices


def train_lemmatiser(
    examples: Sequence[Example], gold: Gold, profile: Profile, progress: Progress
) -> Lemmatiser | None:
    lemmas = list(chain.from_iterable(example.lemmas or [None] * len(example.words) for example in examples))
    given = np.flatnonzero(np.fromiter(map(bool, lemmas), np.bool_) & gold.sure)
    if not len(given):
        return None
    written, ids, bounds = flatten([[lemmas[position] or "" for position in given.tolist()]])
    return Lemmatiser.train(gold, encode(written, ids, bounds, profile), written, given, progress)
