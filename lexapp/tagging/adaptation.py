"""Teaching a tagger of any method from sentences tagged by hand, and scoring it fairly on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.tagging.adapter import Adapter, Lessons, listed_tags
from lexapp.tagging.bootstrap import inflected_words, lemma_examples
from lexapp.tagging.evaluation import step_of
from lexapp.tagging.hashing import Floats, Ints
from lexapp.tagging.induction import Knowledge
from lexapp.tagging.learning import one_thread
from lexapp.tagging.lemmas import Lemmatiser
from lexapp.tagging.lexicon import TagLexicon
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tagger import About, Tagger, encode
from lexapp.tagging.tokens import Example, Gold, Tokens, fingerprints, flatten, number
from lexapp.tagging.training import tag_meanings, train_lemmatiser
from lexapp.text import Profile

Mask = NDArray[np.bool_]
# How many standard errors a lead must reach to count. A lead by chance does so about one time in twenty.
_CONVINCING = 1.6
# Headings and signatures say little of running text, so shorter sentences are not judged on.
_SHORTEST = 4
# Few sentences are divided into more folds, so that each adapter sees nearly all of them.
_FEW_TOKENS, _FOLDS_OF_FEW, _FOLDS = 2000, 10, 4


@dataclass(frozen=True)
class Teaching:
    """All that the user has said of a language's tags."""

    profile: Profile
    # The tag set, and the tags that the dictionary gives its words.
    knowledge: Knowledge
    taught: Sequence[Example] = ()
    # Never learnt from.
    held: Sequence[Example] = ()
    # Learnt from but never judged on: people correct only mistakes, so any change would seem a gain.
    corrected: Sequence[Example] = ()
    # Folded word -> its only tag; and its lemma in the dictionary.
    fixed: Mapping[str, str] = field(default_factory=dict)
    lemmas: Mapping[str, str] = field(default_factory=dict)

    @property
    def judged(self) -> list[Example]:
        return [*self.taught, *self.held]

    @cached_property
    def answers(self) -> NDArray[np.object_]:
        """The tag of each token of `judged`, or None."""
        return np.array([tag for example in self.judged for tag in example.tags], object)

    @cached_property
    def words(self) -> list[str]:
        """Each token of `judged`, folded."""
        return self.profile.fold_all(chain.from_iterable(example.words for example in self.judged))

    def fair_to(self, tagger: Tagger) -> Mask:
        """The tokens of `judged` that can show how good a tagger is."""
        lengths = np.array([len(example.words) for example in self.judged], np.int64)
        studied = np.array(tagger.may_have_studied(self.judged), np.bool_)
        fresh = np.repeat(~studied & (lengths >= _SHORTEST), lengths)
        open_to_doubt = [
            isinstance(tag, str) and word not in self.fixed
            for word, tag in zip(self.words, self.answers, strict=True)
        ]
        return fresh & np.array(open_to_doubt, np.bool_)


@dataclass(frozen=True)
class Verdicts:
    """For each token of the judged sentences: whether a tagger got it right, and whether that counts."""

    right: Mask
    fair: Mask
    # Each token's folded word, as a number.
    words: Ints

    def beat(self, other: "Verdicts") -> bool:
        """Whether they are better by more than chance, on the tokens that are fair to both."""
        return _convincing(self._leads(other))

    def beat_on_many_words(self, other: "Verdicts") -> bool:
        """As `beat`, but a word's tokens are one witness: a name that keeps coming says little of others."""
        return _convincing(np.bincount(self.words, self._leads(other)))

    def _leads(self, other: "Verdicts") -> Ints:
        return (self.right.astype(np.int64) - other.right) * (self.fair & other.fair)


def _convincing(leads: np.ndarray) -> bool:
    return bool(leads.sum() > _CONVINCING * np.linalg.norm(leads))


def _tags_for(tagger: Tagger, tag: str, knowledge: Knowledge) -> list[str]:
    """What one of a tagger's tags is called in the user's tag set, going by its universal tag."""
    universal = tagger.universal_tags.get(tag)
    if tag in knowledge.tags or not universal:
        return [tag]
    if universal in knowledge.tags:
        return [universal]
    alike = [own for own in knowledge.tags if knowledge.universal.get(own) == universal]
    return [own for own in alike if own not in tagger.tags] or alike or [tag]


def _carry(names: Mapping[str, Sequence[str]], tags: list[str]) -> Floats:
    carry = np.zeros((len(names), len(tags)), np.float32)
    for row, own in zip(carry, names.values(), strict=True):
        row[[tags.index(tag) for tag in own]] = 1 / len(own)
        # Of several names, the first wins a tie.
        row[tags.index(own[0])] *= 1.01 if len(own) > 1 else 1
    return carry


def renamed(tagger: Tagger, knowledge: Knowledge) -> Tagger:
    """The same tagger, answering in the user's tag set."""
    adaptation = Adaptation(tagger, Teaching(tagger.profile, knowledge))
    return adaptation.untaught() if adaptation.renames else tagger


class Adaptation:
    """One tagger, facing one Teaching."""

    def __init__(self, tagger: Tagger, teaching: Teaching) -> None:
        self.tagger, self.teaching = tagger, teaching
        # Its limits on words pass to the tagger that is made from it, where they can still be lifted.
        self._base = replace(tagger, corrections={})
        self._examples = [*teaching.judged, *teaching.corrected]
        self._probabilities = tagger.probabilities([example.words for example in self._examples])
        own_names = {tag: [tag] for tag in tagger.tags}
        users_names = {tag: _tags_for(tagger, tag, teaching.knowledge) for tag in tagger.tags}
        # The sentences show which tag set is really in use.
        self._names = max(users_names, own_names, key=lambda names: int(self._right_with(names).sum()))
        self.renames = self._names != own_names
        self.verdicts = Verdicts(
            self._right_with(self._names), teaching.fair_to(tagger), number(teaching.words)[1]
        )
        given = (tag for example in self._examples for tag in example.tags if isinstance(tag, str))
        self._tags = list(dict.fromkeys(chain(*self._names.values(), given, teaching.fixed.values())))
        self._carry = _carry(self._names, self._tags)

    def _right_with(self, names: Mapping[str, Sequence[str]]) -> Mask:
        tags, answers = list(dict.fromkeys(chain(*names.values()))), self.teaching.answers
        best = (self._probabilities[: len(answers)] @ _carry(names, tags)).argmax(axis=1)
        return np.array(tags, object)[best] == answers

    def _encoded(self, examples: Sequence[Example]) -> tuple[Tokens, Ints]:
        """With each token's place among the tags, or -1."""
        places: dict[object, int] = {tag: place for place, tag in enumerate(self._tags)}
        answers = np.array([places.get(tag, -1) for each in examples for tag in each.tags], np.int64)
        return encode(*flatten([each.words for each in examples]), self.tagger.profile), answers

    def untaught(self) -> Tagger:
        """With the user's tag names and fixed words, and otherwise as it was."""
        return replace(self._around(Adapter.blank(self._carry), []), about=self._about(measured=True))

    def taught(self, progress: Progress) -> tuple[Tagger, Verdicts]:
        """The verdicts for each taught sentence are those of an adapter that learnt from the others.

        It revises words that it has not met only if it has been seen to tag such words better.
        """
        teaching = self.teaching
        tokens, answers = self._encoded(self._examples)
        listed = {
            self.tagger.profile.fold(word): sorted(odds, key=odds.__getitem__, reverse=True)
            for word, odds in teaching.knowledge.listed.items()
        }
        lessons = Lessons(tokens, answers, self._probabilities, self._carry, listed_tags(listed, self._tags))
        count = _FOLDS_OF_FEW if len(answers) < _FEW_TOKENS else _FOLDS
        # A sentence that is there twice lies in one fold. Held ones are in fold `count`, corrections in none.
        of_taught = number(fingerprints(teaching.taught).tolist())[1] % count
        of_sentences = [*of_taught, *[count] * len(teaching.held), *[-1] * len(teaching.corrected)]
        folds = np.repeat(of_sentences, np.diff(tokens.bounds))
        words = tokens.folded_keys[tokens.ids]
        right, unmet = self.verdicts.right.copy(), np.zeros_like(self.verdicts.right)
        with one_thread(len(answers) * 100):
            for fold in [*np.unique(of_taught).tolist(), count]:
                learnt = np.flatnonzero((answers >= 0) & (folds != fold) & (folds != count))
                report = step_of(progress, fold, count + 1, tr("Learning from your sentences"))
                adapter = lessons.learn(learnt, report) if len(learnt) else Adapter.blank(self._carry)
                tested = np.flatnonzero(folds == fold)
                right[tested] = lessons.tags(adapter, tested) == answers[tested]
                unmet[tested] = ~np.isin(words[tested], words[learnt])
        if not replace(self.verdicts, right=right, fair=self.verdicts.fair & unmet).beat_on_many_words(
            self.verdicts
        ):
            adapter = replace(adapter, only=TagLexicon.count(words[learnt], answers[learnt]))
            right[unmet] = self.verdicts.right[unmet]
        tagger = self._around(adapter, [*teaching.taught, *teaching.corrected])
        return replace(tagger, lemmatiser=self._lemmatiser(progress)), replace(self.verdicts, right=right)

    def _around(self, adapter: Adapter, examples: Sequence[Example]) -> Tagger:
        base, profile = self._base, self._base.profile
        tokens, answers = self._encoded(examples)
        tagged = answers >= 0
        mapping = {
            tag: self.teaching.profile.universal_tag(tag) for tag in self._tags if tag not in base.tags
        }
        known = {tag: universal for tag, universal in mapping.items() if universal}
        words = (word for example in examples for word in example.words)
        return self._limited(
            Tagger(
                base.name,
                profile.with_rules(tag_mapping={**profile.tag_mapping, **known}),
                TrainingSettings(base.settings.method),
                adapter,
                self._tags,
                list(dict.fromkeys(chain(base.vocabulary, words))),
                TagLexicon.count(tokens.folded_keys[tokens.ids[tagged]], answers[tagged]),
                None,
                {
                    old: new
                    for old, new in base.reduced.items()
                    if old not in self._tags and new in self._tags
                },
                replace(self._about(measured=False), tokens=base.about.tokens + int(tagged.sum())),
                studied=np.unique(fingerprints(examples)),
                base=base,
                given_lemmas=_given_lemmas(examples, profile),
            )
        )

    def _about(self, *, measured: bool) -> About:
        about = self.tagger.about
        meanings = {**about.meanings, **tag_meanings(self.teaching.profile, self._tags)}
        about = replace(about, meanings={tag: meanings[tag] for tag in self._tags if tag in meanings})
        return about if measured else replace(about, accuracy={}, measured_on="")

    def _limited(self, tagger: Tagger) -> Tagger:
        inherited = {
            word: {name for tag in tags for name in self._names[tag]}
            for word, tags in self.tagger.corrections.items()
        }
        return tagger.corrected(inherited | {word: {tag} for word, tag in self.teaching.fixed.items()})

    def _lemmatiser(self, progress: Progress) -> Lemmatiser | None:
        """For a tagger that has none: from the dictionary, if that lists inflected forms."""
        lemmas, knowledge = self.teaching.lemmas, self.teaching.knowledge
        if self.tagger.lemmatises or not (inflected := inflected_words(lemmas, self.teaching.profile)):
            return None
        headwords = sorted(set(lemmas) - set(inflected))
        listed = [
            *lemma_examples(inflected, lemmas, knowledge),
            *lemma_examples(headwords, lemmas, knowledge),
        ]
        examples = [example for example in listed if example.tags[0] in self._tags]
        tokens, answers = self._encoded(examples)
        choices, weights = np.eye(len(self._tags), dtype=np.bool_), np.ones(len(answers), np.float32)
        gold = Gold(tokens, self._tags, answers, choices, weights, dictionary=knowledge.listed)
        return train_lemmatiser(examples, gold, self.tagger.profile, progress)


def _given_lemmas(examples: Sequence[Example], profile: Profile) -> dict[str, dict[str, str]]:
    given: dict[str, dict[str, str]] = {}
    for example in examples:
        for word, tag, lemma in zip(example.words, example.tags, example.lemmas or (), strict=False):
            if lemma and isinstance(tag, str):
                given.setdefault(tag, {})[profile.fold(word)] = lemma
    return given
