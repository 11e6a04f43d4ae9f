"""A trained tagger of any method: tagging, correcting, saving and loading."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np

from lexapp.bundled_taggers import SUFFIX, bundled_model, bundled_models
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.readers.batch import Column
from lexapp.tagging import storage
from lexapp.tagging.adapter import Adapter
from lexapp.tagging.hashing import Floats, Ints, Spellings, combine
from lexapp.tagging.learning import one_thread
from lexapp.tagging.lemmas import Lemmatiser
from lexapp.tagging.lexicon import TagLexicon
from lexapp.tagging.methods import Allowed, Guesses, Method, method_class, softmax
from lexapp.tagging.rules import AffixRules
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Example, Tokens, compact, cut, fingerprints, flatten, number
from lexapp.text.profile import Profile

# Text is tagged in parts whose forms × (tags + 100) stay below this, which bounds memory.
MOST_CELLS = 8_000_000
# A longer sentence may be divided between parts.
LONGEST_SENTENCE = 2000


def encode(words: Sequence[str], ids: Ints, bounds: Ints, profile: Profile) -> Tokens:
    return Tokens(profile.normalise_all(words), profile.fold_all(words), ids, bounds)


@dataclass(frozen=True)
class About:
    """What a user is told of a tagger."""

    tokens: int = 0
    credit: str = ""
    licence: str = ""
    # "overall", "known", "unknown" and "lemma" in percent, and the text they were measured on.
    accuracy: Mapping[str, float | None] = field(default_factory=dict)
    measured_on: str = ""
    meanings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class TaggedWord:
    word: str
    tag: str
    lemma: str | None
    # The method's own estimate, from 0 to 1, that the tag is right.
    confidence: float


@dataclass(frozen=True, eq=False, repr=False)
class Tagger:
    name: str
    profile: Profile
    settings: TrainingSettings
    method: Method | Adapter
    # Commonest first.
    tags: list[str]
    # The forms of the training text as written, and the tags of its folded words.
    vocabulary: list[str]
    lexicon: TagLexicon
    lemmatiser: Lemmatiser | None
    # Each tag of the training text -> its name after reduction.
    reduced: Mapping[str, str]
    about: About
    # Word -> the only tags it may get. A word in small letters stands for its other cases too.
    corrections: Mapping[str, list[str]] = field(default_factory=dict)
    # The fingerprints of the sentences whose tags it was shown. None where its file does not say.
    studied: Ints | None = None
    # The tagger whose probabilities an Adapter revises, and whose lemmas serve if this one has no lemmatiser.
    base: "Tagger | None" = None
    # Tag -> folded word -> its lemma, whatever the lemmatiser says.
    given_lemmas: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Names the body of hand-tagged sentences that it was made from, and can be made from again.
    annotation: str = ""

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """From a file, or the bundled model of a language code."""
        path = Path(source)
        if not path.is_file() and not path.suffix and path.name == str(source):
            if not (bundled := bundled_model(str(source))):
                raise LexappError(
                    tr(
                        "There is no tagger “{source}”. Give a {suffix} file, or one of the bundled "
                        "languages: {languages}.",
                        source=source,
                        suffix=SUFFIX,
                        languages=", ".join(bundled_models()),
                    )
                )
            # No user's sentences are among those that it learnt from.
            return replace(cls.from_bytes(bundled.read_bytes(), bundled.name), studied=fingerprints([]))
        with path.open("rb") as file:
            return cls.from_bytes(file.read(storage.LARGEST) if file.peek(2)[:2] == b"PK" else b"", str(path))

    @classmethod
    def from_bytes(cls, data: bytes, source: str = "") -> Self:
        """`source` names the file in a message."""
        source = source or tr("The tagger")
        try:
            package = storage.ModelFile(data)
            tagger = cls._unpacked(package, package.parts)
            # Parts that do not fit together fail here, where the file can be named.
            tagger.analyse([[tagger.vocabulary[0], "Unheard-of"]])
        except LexappError as error:
            raise LexappError(tr("{source}: {error}", source=source, error=error)) from error
        except storage.DAMAGE as error:
            raise LexappError(
                tr(
                    "{source}: this is not a lexapp tagger, or it is damaged. Use another copy, or train it "
                    "again.",
                    source=source,
                )
            ) from error
        return tagger

    @classmethod
    def _unpacked(cls, package: storage.ModelFile, stored: dict[str, Any]) -> Self:
        parts = {part.name: stored[part.name] for part in fields(cls) if part.name in stored}
        parts["profile"] = Profile.from_data(parts["profile"])
        if parts.get("base"):
            parts["base"] = cls._unpacked(package, parts["base"])
        if parts.get("studied"):
            parts["studied"] = package.array(parts["studied"])
        kinds: dict[str, type] = {
            "settings": TrainingSettings,
            "lexicon": TagLexicon,
            "lemmatiser": Lemmatiser,
            "about": About,
            "method": Adapter if parts.get("base") else method_class(parts["settings"]["method"]),
        }
        built = {name: parts[name] and package.build(kind, parts[name]) for name, kind in kinds.items()}
        return cls(**parts | built)

    def _stored(self) -> dict[str, Any]:
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        return parts | {"profile": self.profile.to_data(), "base": self.base and self.base._stored()}

    def to_bytes(self) -> bytes:
        return storage.pack(self._stored(), 2 if self.base else 1)

    def save(self, path: str | Path) -> None:
        with replacing(Path(path)) as draft:
            draft.write_bytes(self.to_bytes())

    @cached_property
    def universal_tags(self) -> Mapping[str, str]:
        """Of the tags that have one."""
        return {tag: universal for tag in self.tags if (universal := self.profile.universal_tag(tag))}

    @property
    def lemmatises(self) -> bool:
        return bool(self.lemmatiser or (self.base and self.base.lemmatises))

    def may_have_studied(self, examples: Sequence[Example]) -> list[bool]:
        """For each sentence, whether it may have learnt from it, and so must not be judged on it."""
        if self.studied is None:
            word_tags = cache(self.word_tags)
            # Had it learnt from a sentence, it would know each word with its tag there.
            return [
                all(
                    self.reduced.get(tag, tag) in word_tags(word)
                    for word, tag in zip(example.words, example.tags, strict=True)
                    if isinstance(tag, str)
                )
                for example in examples
            ]
        own = np.isin(fingerprints(examples), self.studied)
        return (own | self.base.may_have_studied(examples) if self.base and examples else own).tolist()

    def knows(self, word: str) -> bool:
        """Whether its training text has exactly this form."""
        return word in self._known

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.vocabulary)

    def word_tags(self, word: str) -> dict[str, int]:
        """How often the training text gave a word each tag, commonest first."""
        row = self.lexicon.find(combine(0, Spellings.of([self.profile.fold(word)]).whole))[0]
        members = range(self.lexicon.starts[row], self.lexicon.starts[row + 1])
        counts = Counter({self.tags[self.lexicon.tags[i]]: int(self.lexicon.counts[i]) for i in members})
        if self.base:
            counts.update({tag: n for tag, n in self.base.word_tags(word).items() if tag in self.tags})
        return dict(counts.most_common())

    def corrected(self, corrections: Mapping[str, Collection[str]]) -> Self:
        """A tagger that gives these words only these tags. No tags takes a word's correction away."""
        for word, tags in corrections.items():
            if not word.strip():
                raise LexappError(tr("Type the word."))
            if missing := sorted(set(tags) - set(self.tags)):
                raise LexappError(
                    tr(
                        "“{word}” cannot be given the tag {missing}, which this tagger does not have. Its "
                        "tags are: {tags}.",
                        word=word,
                        missing=missing[0],
                        tags=", ".join(sorted(self.tags)),
                    )
                )
        merged = {**self.corrections, **corrections}
        return replace(self, corrections={word: sorted(tags) for word, tags in merged.items() if tags})

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """The tags of sentences that are already split into words."""
        words, ids, bounds = flatten(sentences)
        names = (
            np.array(self.tags, object).take(self._best(encode(words, ids, bounds, self.profile))).tolist()
        )
        return [names[start:end] for start, end in pairwise(bounds.tolist())]

    def annotate(self, words: Column, bounds: Ints) -> dict[str, Column]:
        """The Annotator of the corpus builder: "tag" and, if there is a lemmatiser, "lemma"."""
        tokens = encode(words.values, words.ids, bounds, self.profile)
        tags = self._best(tokens)
        used, ids = compact(tags, len(self.tags))
        columns = {"tag": Column([self.tags[tag] for tag in used], ids.astype(np.int32))}
        lemmas = self._lemmas(tokens, words.values, tags)
        return columns | {"lemma": lemmas} if lemmas else columns

    def analyse(self, sentences: Sequence[Sequence[str]]) -> list[list[TaggedWord]]:
        """Tags with lemmas and confidence."""
        words, ids, bounds = flatten(sentences)
        tokens, confidence = encode(words, ids, bounds, self.profile), np.zeros(len(ids), np.float32)
        tags = self._best(tokens, confidence)
        column = self._lemmas(tokens, words, tags)
        lemmas = [column.values[i] for i in column.ids.tolist()] if column else [None] * len(ids)
        rows = zip(ids.tolist(), tags.tolist(), lemmas, confidence.clip(0, 1).tolist(), strict=True)
        tagged = [TaggedWord(words[word], self.tags[tag], lemma, sure) for word, tag, lemma, sure in rows]
        return [tagged[start:end] for start, end in pairwise(bounds.tolist())]

    def probabilities(self, sentences: Sequence[Sequence[str]]) -> Floats:
        """All the sentences' tokens × `tags`."""
        return self._table(encode(*flatten(sentences), self.profile))

    def _table(self, tokens: Tokens) -> Floats:
        table = np.zeros((len(tokens.ids), len(self.tags)), np.float32)
        for positions, probabilities in self._guess(tokens):
            table[positions] = probabilities
        return table

    def _best(self, tokens: Tokens, confidence: Floats | None = None) -> Ints:
        tags = np.zeros(len(tokens.ids), np.int32)
        for positions, probabilities in self._guess(tokens):
            tags[positions] = best = probabilities.argmax(axis=1)
            if confidence is not None:
                confidence[positions] = probabilities[np.arange(len(best)), best]
        return tags

    def _guess(self, tokens: Tokens) -> Guesses:
        with one_thread(len(tokens.ids)):
            for start, part in self._parts(replace(tokens, bounds=cut(tokens.bounds, LONGEST_SENTENCE)), 0):
                for positions, probabilities in self._ask_method(part):
                    yield positions + start, probabilities

    def _ask_method(self, tokens: Tokens) -> Guesses:
        if isinstance(self.method, Adapter):
            assert self.base
            scores = self.method.revise(tokens, self.base._table(tokens))
            yield np.arange(len(scores)), softmax(scores, self._allowed(tokens), tokens.ids)
        else:
            yield from self.method.guess(tokens, self._allowed(tokens))

    def _parts(self, tokens: Tokens, start: int) -> Iterator[tuple[int, Tokens]]:
        cells = len(tokens.forms) * (len(self.tags) + 100)
        if self.base:
            # An adapter holds several tables with a row for every token.
            cells = max(cells, len(tokens.ids) * (len(self.tags) + len(self.base.tags) + 30))
        if cells > MOST_CELLS and len(tokens.bounds) > 2:
            middle = len(tokens.bounds) // 2
            for bounds in (tokens.bounds[: middle + 1], tokens.bounds[middle:]):
                yield from self._parts(tokens.within(bounds)[0], start + int(bounds[0]))
        elif len(tokens.ids):
            yield start, tokens

    @cached_property
    def _rules(self) -> AffixRules:
        return AffixRules(self.profile, self.tags)

    @cached_property
    def _corrections(self) -> TagLexicon:
        pairs = [(word, self.tags.index(tag)) for word, tags in self.corrections.items() for tag in tags]
        words = Spellings.of(self.profile.normalise_all(word for word, _ in pairs))
        return TagLexicon.count(combine(0, words.whole), np.array([tag for _, tag in pairs]))

    def _allowed(self, tokens: Tokens) -> Allowed:
        if not (self.corrections or self.settings.affix_rules):
            return None
        allowed = np.ones((len(tokens.forms), len(self.tags)), np.bool_)
        if self.settings.affix_rules:
            tags = self._rules.tags(tokens.plain)
            ruled = (tags >= 0) & (self.lexicon.find(tokens.folded_keys) == 0)
            allowed[ruled] = tags[ruled, None] == np.arange(len(self.tags))
        if self.corrections:
            for keys in (tokens.folded_keys, tokens.keys):
                rows = self._corrections.find(keys)
                allowed[rows > 0] = self._corrections.table(rows[rows > 0], len(self.tags)) > 0
        return allowed

    def _lemmas(self, tokens: Tokens, written: Sequence[str], tags: Ints) -> Column | None:
        if not self.lemmatises:
            return None
        if self.lemmatiser:
            forms, pair_tags, places = _pairs(tokens.ids, tags, len(self.tags))
            lemmas = self.lemmatiser.lemmatise(tokens, written, forms, pair_tags, self.profile.fold)
            values, ids = number(lemmas)
            column = Column(values, ids[places])
        else:
            column = self._base_lemmas(tokens, written, tags)
        return self._with_given_lemmas(column, tokens, tags) if self.given_lemmas else column

    def _base_lemmas(self, tokens: Tokens, written: Sequence[str], tags: Ints) -> Column:
        """Its lemmatiser is asked in its own tags: the one that ours came from, or else its own guess."""
        assert self.base and isinstance(self.method, Adapter)
        came_from = self.method.carry > 0
        origins = came_from.sum(axis=0)[tags]
        base_tags = came_from.argmax(axis=0)[tags]
        if (origins != 1).any():
            guessed = self.base._best(tokens)
            base_tags = np.where(came_from[guessed, tags] | (origins == 0), guessed, base_tags)
        column = self.base._lemmas(tokens, written, base_tags)
        assert column
        return column

    def _with_given_lemmas(self, column: Column, tokens: Tokens, tags: Ints) -> Column:
        forms, pair_tags, places = _pairs(tokens.ids, tags, len(self.tags))
        values = list(column.values)
        given = np.full(len(forms), -1)
        for pair, (form, tag) in enumerate(zip(forms.tolist(), pair_tags.tolist(), strict=True)):
            if lemma := self.given_lemmas.get(self.tags[tag], {}).get(tokens.folded[form]):
                given[pair] = len(values)
                values.append(lemma)
        used, ids = compact(np.where(given[places] < 0, column.ids, given[places]), len(values))
        distinct, renumbered = number(values[place] for place in used.tolist())
        return Column(distinct, renumbered[ids])


def _pairs(forms: Ints, tags: Ints, tag_count: int) -> tuple[Ints, Ints, Ints]:
    """The form and the tag of each distinct pair of them, and each token's pair."""
    pairs, places = np.unique(forms.astype(np.int64) * tag_count + tags, return_inverse=True)
    return pairs // tag_count, pairs % tag_count, places
