"""Training, measuring and using taggers on files. Everything here can be sent to a child process."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from lexapp.arrays import offsets_of, ranges
from lexapp.corpus import Corpus, Keys
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.opened import OpenProject
from lexapp.project.tags import word_classes
from lexapp.readers import TaggedSentence, conform, read_tagged, read_texts
from lexapp.readers.batch import Batch
from lexapp.readers.tables import read_rows
from lexapp.tagging import Example, Tagger, TrainingSettings, train
from lexapp.tagging.evaluation import (
    Score,
    Trainer,
    evaluate,
    folds,
    learning_curve,
    random_splits,
    step_of,
    validate,
)
from lexapp.tagging.tagger import encode
from lexapp.tagging.tokens import Tokens, compact, number
from lexapp.text import Profile
from lexapp.text.languages import base_language

# Word vectors gain little from more untagged text than this.
MOST_RAW_TOKENS = 10_000_000
# The first of these that a text has names its type; failing that, its file does.
TEXT_TYPE_FIELDS = ("genre", "type", "text_type", "register", "domain", "file")
# Ways to hold text out: a tenth once, ten-fold cross-validation, and five random 85/15 splits.
TESTS = ("quick", "folds", "splits")


@dataclass(frozen=True)
class RawText:
    """Untagged text: files, or a corpus with its keys."""

    paths: Sequence[Path] = ()
    keys: Keys | None = None

    def __bool__(self) -> bool:
        return bool(self.paths)

    def tokens(self, profile: Profile, progress: Progress = silent) -> Tokens | None:
        if len(self.paths) == 1 and self.paths[0].suffix.lower() == ".lexcorpus":
            with Corpus.open(self.paths[0], keys=self.keys, profile=profile) as corpus:
                return corpus_tokens(corpus, MOST_RAW_TOKENS)
        return read_raw(self.paths, profile, progress) if self.paths else None


def corpus_tokens(corpus: Corpus, most: int) -> Tokens:
    """About so many, in stretches from all over the corpus."""
    index = corpus.index
    pieces = 1 if corpus.token_count <= most else 50
    bounds = index.sentence_bounds
    firsts = np.arange(pieces) * corpus.sentence_count // pieces
    lasts = np.maximum(
        np.minimum(bounds.searchsorted(bounds[firsts] + most // pieces, "right") - 1, corpus.sentence_count),
        firsts + 1,
    )
    word = index.attribute("word")
    used, ids = compact(index.ids_at("word", ranges(bounds[firsts], bounds[lasts])), len(word.lexicon))
    return encode(
        word.lexicon.values.some(used),
        ids,
        offsets_of(np.diff(bounds)[ranges(firsts, lasts)]),
        corpus.profile,
    )


@dataclass(frozen=True)
class Plan:
    """What to train a tagger from, and how."""

    gold: Sequence[Path]
    profile: Profile
    settings: TrainingSettings = field(default_factory=TrainingSettings)
    raw: RawText = RawText()
    # Word -> parts of speech.
    dictionary: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Word -> the only tags it may get.
    corrections: Mapping[str, Sequence[str]] = field(default_factory=dict)
    name: str = ""
    # Further sentences to learn from, such as those corrected in a corpus.
    more: Sequence[Example] = ()

    def __post_init__(self) -> None:
        if not self.gold:
            raise LexappError(tr("Choose the tagged texts to learn from first."))
        if (self.raw or self.dictionary) and self.settings.method != "crf":
            raise LexappError(
                tr(
                    "The method {method} cannot use untagged text or a dictionary. Leave them out, or use "
                    "the default method.",
                    method=self.settings.method,
                )
            )


def read_examples(
    paths: Sequence[Path], profile: Profile, type_field: str | None = None, progress: Progress = silent
) -> list[Example]:
    progress(tr("Reading the tagged texts"), None)
    return [_example(sentence, type_field) for sentence in read_tagged(paths, profile)]


def _example(sentence: TaggedSentence, type_field: str | None = None) -> Example:
    """An empty cell or a lone underscore is a tag or lemma that was not given."""
    metadata = sentence.text.metadata if sentence.text else {}
    kinds = (
        metadata[name] for name in ([type_field] if type_field else TEXT_TYPE_FIELDS) if name in metadata
    )
    pairs = zip(sentence.words, sentence.lemmas or (), strict=False)
    lemmas = [None if lemma == "_" != word else lemma for word, lemma in pairs] or None
    tags = [None if tag in ("", "_") else tag for tag in sentence.tags]
    return Example(sentence.words, tags, lemmas, text_type=next(kinds, ""))


def examples_for_raw_text(sentences: Sequence[TaggedSentence], profile: Profile) -> list[Example]:
    """The gold sentences, each followed by itself as the profile splits it, where that differs. A treebank
    may cut words that raw text leaves whole, and the tagger has to meet both."""
    examples = []
    for sentence, split in zip(sentences, conform(sentences, profile), strict=True):
        if split.words == sentence.words or not set(sentence.tags).issuperset(split.tags):
            examples.append(_example(sentence))
        else:
            examples += [replace(_example(version), weight=0.5) for version in (sentence, split)]
    return examples


def read_raw(paths: Sequence[Path], profile: Profile, progress: Progress = silent) -> Tokens | None:
    words: list[str] = []
    ids, lengths = [], []
    for batch in read_texts(paths, profile, progress):
        column = batch.columns["word"]
        ids.append(column.ids + len(words))
        words += column.values
        lengths.append(np.diff(batch.bounds))
        if sum(map(len, ids)) >= MOST_RAW_TOKENS:
            break
    if not words:
        return None
    distinct, places = number(words)
    return encode(distinct, places[np.concatenate(ids)], offsets_of(np.concatenate(lengths)), profile)


def _word_rows(path: Path) -> Iterator[list[str]]:
    for place, row in enumerate(read_rows(path), 1):
        cells = [cell.strip() for cell in row if cell.strip()]
        cells = cells[0].split() if len(cells) == 1 else cells
        if len(cells) == 1:
            raise LexappError(
                tr(
                    "{path}, row {place}: “{cells}” needs a tag in the next column.",
                    path=path,
                    place=place,
                    cells=cells[0],
                )
            )
        if cells and cells[1].lower() not in ("tag", "tags", "pos", "new", "new tag"):
            yield cells


def read_word_tags(path: Path) -> dict[str, list[str]]:
    """A table of a word and its tags a row; a word may have several rows."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for word, *cells in _word_rows(path):
        found[word] += [tag for cell in cells for tag in cell.split() if tag not in found[word]]
    return dict(found)


def read_renames(path: Path) -> dict[str, str]:
    """A table of an old tag and its new name a row."""
    renames: dict[str, str] = {}
    for old, new, *_ in _word_rows(path):
        if renames.setdefault(old, new) != new:
            raise LexappError(
                tr(
                    "{path}: {old} is renamed to both {renames} and {new}. Keep one of the rows.",
                    path=path,
                    old=old,
                    renames=renames[old],
                    new=new,
                )
            )
    return renames


def dictionary_words(path: Path, language: str | None) -> tuple[Profile, dict[str, list[str]]]:
    """A project's profile for the language (by default, of its headwords) and its words' parts of speech."""
    with OpenProject.open(path) as project:
        dictionary = project.dictionary
        wanted = base_language(language or dictionary.languages[0])
        code = next((code for code in dictionary.languages if base_language(code) == wanted), None)
        if not code or not (words := word_classes(dictionary, code)):
            raise LexappError(
                tr(
                    "{path}: this dictionary has no headwords in the language “{wanted}” that have a part of "
                    "speech.",
                    path=path,
                    wanted=wanted,
                )
            )
        return dictionary.profile(code), words


def score_tagger(
    tagger: Tagger, gold: Sequence[Path], type_field: str | None = None, progress: Progress = silent
) -> Score:
    examples = read_examples(gold, tagger.profile, type_field, progress)
    progress(tr("Tagging"), None)
    score = evaluate(tagger, examples)
    if type_field and not score.text_types:
        raise LexappError(
            tr(
                "{gold}: no text has a metadata field called “{type_field}”.",
                gold=gold[0],
                type_field=type_field,
            )
        )
    return score


def _trainer(plan: Plan, progress: Progress) -> Trainer:
    raw = plan.raw.tokens(plan.profile, progress)

    def trainer(examples: Sequence[Example], report: Progress) -> Tagger:
        return train(
            [*examples, *plan.more],
            plan.profile,
            plan.settings,
            raw=raw,
            dictionary=plan.dictionary,
            name=plan.name,
            progress=report,
        )

    return trainer


def train_tagger(
    plan: Plan, measure: bool = False, progress: Progress = silent
) -> tuple[Tagger, Score | None]:
    """Learns from all the text. To `measure`, it first learns from nine tenths and is scored on the rest."""
    progress(tr("Reading the tagged texts"), None)
    sentences = read_tagged(plan.gold, plan.profile)
    trainer = _trainer(plan, progress)
    # Only a source that records its spacing shows how its words were written.
    spaced = any(sentence.wholes or not all(sentence.space_after[:-1]) for sentence in sentences)
    examples = list(map(_example, sentences))
    measure = measure and len(examples) >= 10
    tagger = trainer(
        examples_for_raw_text(sentences, plan.profile) if spaced else examples,
        step_of(progress, 0, 2, tr("Training")) if measure else progress,
    ).corrected(plan.corrections)
    if not measure:
        return tagger, None
    score = validate(trainer, folds(examples)[:1], step_of(progress, 1, 2, tr("Measuring")))
    about = replace(
        tagger.about, accuracy=score.summary(), measured_on=tr("a held-out tenth of its training text")
    )
    return replace(tagger, about=about), score


def compare_methods(
    plan: Plan, methods: Sequence[str], test: str = "quick", progress: Progress = silent
) -> dict[str, Score]:
    """The baseline and these methods, on the same held-out text."""
    if test not in TESTS:
        raise LexappError(
            tr("There is no test called “{test}”. Choose from: {tests}.", test=test, tests=", ".join(TESTS))
        )
    examples = read_examples(plan.gold, plan.profile, progress=progress)
    splits = (
        random_splits(examples) if test == "splits" else folds(examples)[: 1 if test == "quick" else None]
    )
    plans = {
        method: replace(plan, settings=replace(plan.settings, method=method), raw=RawText(), dictionary={})
        if method != "crf"
        else replace(plan, settings=replace(plan.settings, method=method))
        for method in ("mle", *methods)
    }
    return {
        method: validate(
            _trainer(own, progress),
            splits,
            step_of(progress, step, len(plans), tr("Testing {method}", method=method)),
        )
        for step, (method, own) in enumerate(plans.items())
    }


def measure_curve(plan: Plan, points: int = 10, progress: Progress = silent) -> list[tuple[int, Score]]:
    examples = read_examples(plan.gold, plan.profile, progress=progress)
    return learning_curve(_trainer(plan, progress), examples, points, progress)


def tagged_batches(paths: Sequence[Path], tagger: Tagger, progress: Progress = silent) -> Iterator[Batch]:
    """The texts with this tagger's tags and lemmas in place of any they had."""
    for batch in read_texts(paths, tagger.profile, progress):
        words = batch.columns["word"]
        yield replace(batch, columns={"word": words} | tagger.annotate(words, batch.bounds))


def plan_from_files(
    gold: Sequence[Path],
    language: str | None,
    settings: TrainingSettings,
    raw: Sequence[Path] = (),
    dictionary: Path | None = None,
) -> Plan:
    """`dictionary` is a project, which then also gives the language's profile."""
    if dictionary is None:
        return Plan(gold, Profile.for_language(language or "und"), settings, RawText(raw))
    profile, words = dictionary_words(dictionary, language)
    return Plan(gold, profile, settings, RawText(raw), words)


def train_to_file(
    plan: Plan, output: Path, measure: bool = False, progress: Progress = silent
) -> tuple[Tagger, Score | None]:
    # A folder that cannot be written is found before the training, not after it.
    with replacing(output) as draft:
        tagger, score = train_tagger(replace(plan, name=output.stem), measure, progress)
        draft.write_bytes(tagger.to_bytes())
    return tagger, score


def correct_to_file(tagger: Tagger, lexicon: Path, output: Path) -> None:
    """Write a copy that gives the table's words only the table's tags."""
    corrections = read_word_tags(lexicon)
    try:
        corrected = tagger.corrected(corrections)
    except LexappError as error:
        raise LexappError(tr("{path}: {error}", path=lexicon, error=error)) from error
    corrected.save(output)
