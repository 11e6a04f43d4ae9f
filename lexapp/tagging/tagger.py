"""A trained tagger of any method: tagging, correcting, saving and loading."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np

from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.readers.batch import Column
from lexapp.tagging import storage
from lexapp.tagging.hashing import Floats, Ints, Spellings, combine
from lexapp.tagging.learning import one_thread
from lexapp.tagging.lemmas import Lemmatiser
from lexapp.tagging.lexicon import TagLexicon
from lexapp.tagging.methods import Allowed, Guesses, Method, method_class
from lexapp.tagging.rules import AffixRules
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Tokens, compact, cut, flatten, number
from lexapp.text.languages import base_language
from lexapp.text.profile import Profile

SUFFIX = ".lextagger"
# Text is tagged in parts whose forms × (tags + 100) stay below this, which bounds memory.
MOST_CELLS = 8_000_000
# A longer sentence may be divided between parts.
LONGEST_SENTENCE = 2000


def bundled_models() -> list[str]:
    """The codes of the languages that come with a tagger."""
    names = (file.name for file in files("lexapp.resources").joinpath("models").iterdir())
    return sorted(name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX) and name[0] != ".")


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
    method: Method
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

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """From a file, or the bundled model of a language code."""
        path = Path(source)
        if not path.is_file() and not path.suffix and path.name == str(source):
            code = base_language(str(source))
            if code not in bundled_models():
                raise LexappError(
                    tr(
                        "There is no tagger “{source}”. Give a {suffix} file, or one of the "
                        "bundled languages: "
                        "{join}.",
                        source=source,
                        suffix=SUFFIX,
                        join=", ".join(bundled_models()),
                    )
                )
            return cls.from_bytes(
                files("lexapp.resources").joinpath("models", code + SUFFIX).read_bytes(), code
            )
        with path.open("rb") as file:
            return cls.from_bytes(file.read(storage.LARGEST) if file.peek(2)[:2] == b"PK" else b"", str(path))

    @classmethod
    def from_bytes(cls, data: bytes, source: str = "The tagger") -> Self:
        try:
            package = storage.ModelFile(data)
            parts = {part.name: package.parts[part.name] for part in fields(cls)}
            parts["profile"] = Profile.from_data(parts["profile"])
            kinds: dict[str, type] = {
                "settings": TrainingSettings,
                "lexicon": TagLexicon,
                "lemmatiser": Lemmatiser,
            }
            kinds |= {"about": About, "method": method_class(parts["settings"]["method"])}
            tagger = cls(
                **parts | {name: parts[name] and package.build(k, parts[name]) for name, k in kinds.items()}
            )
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

    def to_bytes(self) -> bytes:
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        return storage.pack(parts | {"profile": self.profile.to_data()})

    def save(self, path: str | Path) -> None:
        with replacing(Path(path)) as draft:
            draft.write_bytes(self.to_bytes())

    @cached_property
    def universal_tags(self) -> Mapping[str, str]:
        """Of the tags that have one."""
        return {tag: universal for tag in self.tags if (universal := self.profile.universal_tag(tag))}

    def word_tags(self, word: str) -> dict[str, int]:
        """How often the training text gave a word each tag, commonest first."""
        row = self.lexicon.find(combine(0, Spellings.of([self.profile.fold(word)]).whole))[0]
        members = range(self.lexicon.starts[row], self.lexicon.starts[row + 1])
        return {self.tags[self.lexicon.tags[i]]: int(self.lexicon.counts[i]) for i in members}

    def corrected(self, corrections: Mapping[str, Collection[str]]) -> Self:
        """A tagger that gives these words only these tags. No tags takes a word's correction away."""
        for word, tags in corrections.items():
            if missing := sorted(set(tags) - set(self.tags)):
                raise LexappError(
                    tr(
                        "“{word}” cannot be given the tag {missing}, which this tagger does "
                        "not have. Its tags "
                        "are: {join}.",
                        word=word,
                        missing=missing[0],
                        join=", ".join(sorted(self.tags)),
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
        tokens = encode(*flatten(sentences), self.profile)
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
                for positions, probabilities in self.method.guess(part, self._allowed(part)):
                    yield positions + start, probabilities

    def _parts(self, tokens: Tokens, start: int) -> Iterator[tuple[int, Tokens]]:
        if len(tokens.forms) * (len(self.tags) + 100) > MOST_CELLS and len(tokens.bounds) > 2:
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
        if self.lemmatiser is None:
            return None
        pairs, places = np.unique(tokens.ids.astype(np.int64) * len(self.tags) + tags, return_inverse=True)
        forms, pair_tags = np.divmod(pairs, len(self.tags))
        values, ids = number(self.lemmatiser.lemmatise(tokens, written, forms, pair_tags, self.profile.fold))
        return Column(values, ids[places])
