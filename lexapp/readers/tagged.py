"""Tagged text as sentences, for training and evaluating taggers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.readers.assembly import strings_of
from lexapp.readers.batch import Batch, TextStart
from lexapp.readers.reading import read_texts
from lexapp.text import Profile
from lexapp.text.folding import Memo


@dataclass(frozen=True)
class TaggedSentence:
    words: list[str]
    tags: list[str]
    lemmas: list[str] | None = None
    text: TextStart | None = None
    # How the words were joined in writing, as in a Batch but counting from the sentence's first word.
    space_after: Sequence[bool] = ()
    wholes: Mapping[int, tuple[int, str]] = field(default_factory=dict)


def read_tagged(paths: Iterable[Path], profile: Profile) -> list[TaggedSentence]:
    """The sentences with the source's own tokens. A file without tags is an error."""
    sentences: list[TaggedSentence] = []
    text = TextStart(0, "")
    for batch in read_texts(paths, profile):
        if "tag" not in batch.columns:
            raise LexappError(
                tr(
                    "{file}: this text has no tags. Use CoNLL-U, word_TAG text, or a word, a tab and its "
                    "tag on each line.",
                    file=(batch.texts[0] if batch.texts else text).metadata["file"],
                )
            )
        sentences += _sentences(batch, text)
        text = batch.texts[-1] if batch.texts else text
    return sentences


def _sentences(batch: Batch, text: TextStart) -> Iterator[TaggedSentence]:
    words, tags = strings_of(batch.columns["word"]), strings_of(batch.columns["tag"])
    lemmas = strings_of(batch.columns["lemma"]) if "lemma" in batch.columns else None
    spaces = batch.space_after.tolist()
    texts = {start.sentence: start for start in batch.texts}
    for index, (start, end) in enumerate(pairwise(batch.bounds.tolist())):
        text = texts.get(index, text)
        found = filter(batch.wholes.__contains__, range(start, end))
        wholes = {first - start: (batch.wholes[first][0] - start, batch.wholes[first][1]) for first in found}
        yield TaggedSentence(
            words[start:end], tags[start:end], lemmas and lemmas[start:end], text, spaces[start:end], wholes
        )


def conform(sentences: Sequence[TaggedSentence], profile: Profile) -> list[TaggedSentence]:
    """Gold sentences with their words split as the profile splits raw text, to train a tagger for such text.

    A word that the profile keeps whole takes the tag and lemma of its longest gold part. Where the profile
    cuts a gold word, the longest piece keeps its tag and lemma, and the others take those they usually have.
    """
    counts = Counter(
        token
        for s in sentences
        for token in zip(profile.fold_all(s.words), s.tags, s.lemmas or s.words, strict=True)
    )
    usual = {word: (tag, lemma) for (word, tag, lemma), _ in reversed(counts.most_common())}
    split = Memo(profile.words)
    conformed = []
    for sentence in sentences:
        gold = list(zip(sentence.words, sentence.tags, sentence.lemmas or sentence.words, strict=True))
        tokens: list[tuple[str, str, str]] = []
        for start, end, written in _written_words(sentence):
            tokens += _relabelled(split[written], gold[start:end], usual, profile)
        words, tags, lemmas = map(list, zip(*tokens, strict=True))
        conformed.append(
            replace(
                sentence, words=words, tags=tags, lemmas=sentence.lemmas and lemmas, space_after=(), wholes={}
            )
        )
    return conformed


def _written_words(sentence: TaggedSentence) -> Iterator[tuple[int, int, str]]:
    """The stretches between spaces: first token, end and text."""
    start = position = 0
    written = ""
    while position < len(sentence.words):
        position, form = sentence.wholes.get(position, (position + 1, sentence.words[position]))
        written += form
        if position == len(sentence.words) or not sentence.space_after or sentence.space_after[position - 1]:
            yield start, position, written
            start, written = position, ""


def _relabelled(
    words: list[str], gold: list[tuple[str, str, str]], usual: Mapping[str, tuple[str, str]], profile: Profile
) -> list[tuple[str, str, str]]:
    if not words or words == [word for word, _, _ in gold]:
        return gold
    own, theirs = (
        _spans(profile.fold_all(words)),
        _spans([profile.fold(word).replace(" ", "") for word, _, _ in gold]),
    )
    overlaps = [[min(end, last) - max(start, first) for first, last in theirs] for start, end in own]
    tokens = []
    for word, shared in zip(words, overlaps, strict=True):
        index = shared.index(max(shared))
        gold_word, tag, lemma = gold[index]
        pieces = [row[index] for row in overlaps if row[index] > 0]
        if len(pieces) > 1:
            if shared[index] < max(pieces) or not any(map(str.isalnum, word)):
                tag, lemma = usual.get(profile.fold(word), (tag, word))
            elif profile.fold(lemma) not in profile.fold(word) and (
                lemma == gold_word or not lemma.isalpha()
            ):
                lemma = word
        elif sum(length > 0 for length in shared) > 1 and not word.replace("\u200c", "").isalpha():
            lemma = word
        tokens.append((word, tag, lemma))
    return tokens


def _spans(words: Sequence[str]) -> list[tuple[int, int]]:
    ends = [0]
    for word in words:
        ends.append(ends[-1] + len(word))
    return list(pairwise(ends))
