"""Learning from what has been tagged by hand, and keeping the result among the project's taggers."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from lexapp.corpus import Corpus, Keys
from lexapp.errors import LexappError
from lexapp.messages import Message, plural, tr
from lexapp.progress import Progress, silent
from lexapp.project.opened import OpenProject
from lexapp.project.taggers.model_files import Model
from lexapp.project.taggers.models import (
    KeptTagger,
    as_tagger,
    choose_tagger,
    keep_tagger,
    kept_model,
    list_taggers,
    now_in_use,
    numbered_names,
    previous_name,
)
from lexapp.project.taggers.sentences import (
    Sentence,
    checked,
    corrected_examples,
    fixed_words,
    next_sentences,
    record_accuracy,
    unchallenged_examples,
    unrepeated,
)
from lexapp.project.taggers.tag_sets import DictionaryWords, dictionary_lemmas, knowledge_of, working_tags
from lexapp.project.taggers.training import corpus_tokens
from lexapp.project.taggers.using import required_link
from lexapp.tagging import Tagger
from lexapp.tagging.adaptation import Teaching
from lexapp.tagging.evaluation import Score, evaluate
from lexapp.tagging.improvement import improve
from lexapp.text import Profile

_RAW_TOKENS = 500_000
UPCOMING = 40


@dataclass(frozen=True)
class Learnt:
    # The tagger in use now, and whether this learning made it.
    tagger: KeptTagger
    new: bool
    # The percentage right of the held-out words, if there are any.
    accuracy: float | None
    # The sentences that are most worth tagging next.
    upcoming: list[Sentence]

    @property
    def message(self) -> Message:
        if self.new:
            return now_in_use(self.tagger)
        return tr("Your sentences show no gain over “{name}” yet, so that is in use.", name=self.tagger.name)


@dataclass(frozen=True)
class _Task:
    corpus: Path
    keys: Keys | None
    profile: Profile
    words: DictionaryWords
    lemmas: Mapping[str, str]
    at_hand: Sequence[tuple[KeptTagger, Model]]


@dataclass(frozen=True)
class _Result:
    # The tagger that it started from, and the new model with the name of its series, if there is one.
    start: KeptTagger | None
    content: bytes | None
    series: str
    # The names of those at hand that were made from this corpus's sentences.
    own: list[str]
    tokens: int
    accuracy: float | None
    upcoming: list[Sentence]


def learn(project: OpenProject, language: str, progress: Progress = silent) -> Learnt:
    """Start from the best of the language's taggers, or else from the dictionary, and end no worse.

    No tagger is lost by it, and the corpus is not retagged.
    """
    dictionary, link = project.dictionary, required_link(project, language)
    corpus = project.corpora.open(link)
    progress(tr("Reading the dictionary"), None)
    at_hand = _at_hand(project, language)
    task = _Task(
        corpus.path,
        corpus.keys,
        dictionary.profile(language),
        DictionaryWords.of(dictionary, language),
        dictionary_lemmas(dictionary, language),
        list(at_hand.items()),
    )
    result = project.run(partial(_learn, task), progress)
    # A tagger that the user chose meanwhile stays in use.
    now = list_taggers(project, language)
    undisturbed = [kept.name for kept in now[:1]] == [kept.name for kept in at_hand if kept.chosen]
    if result.content:
        others = {kept.name.casefold() for kept in now if kept.name not in result.own}
        name = next(each for each in numbered_names(result.series) if each.casefold() not in others)
        inherited = at_hand[result.start].corpora if result.start else ()
        model = Model(result.content, [corpus.id, *inherited])
        keep_tagger(project, language, name, model, advance=True, choose=undisturbed)
    elif undisturbed and result.start and not result.start.chosen:
        choose_tagger(project, language, result.start.name)
    if result.accuracy is not None:
        record_accuracy(project.corpora.open(link), result.tokens, result.accuracy)
    in_use = list_taggers(project, language)[0]
    return Learnt(in_use, bool(result.content) and undisturbed, result.accuracy, result.upcoming)


def _at_hand(project: OpenProject, language: str) -> dict[KeptTagger, Model]:
    """The chosen one, which must be readable, then those others that are."""
    taggers = list_taggers(project, language)
    superseded = {previous_name(kept.name) for kept in taggers}
    models = {kept: kept_model(project, kept) for kept in taggers[:1]}
    for kept in taggers[1:]:
        if kept.name not in superseded:
            with suppress(LexappError, OSError):
                models[kept] = kept_model(project, kept)
    return models


def _learn(task: _Task, progress: Progress) -> _Result:
    taggers: dict[KeptTagger, Tagger] = {}
    for kept, model in task.at_hand:
        try:
            taggers[kept] = as_tagger(kept, model)
        except LexappError:
            if kept.chosen:
                raise
    with Corpus.open(task.corpus, keys=task.keys, profile=task.profile) as corpus:
        teaching = _teaching(task, corpus, next(iter(taggers.values()), None))
        raw = partial(corpus_tokens, corpus, _RAW_TOKENS)
        found = improve(list(taggers.values()), teaching, raw, corpus.id, progress)
        tagger = found.tagger
        studied = tagger.may_have_studied(teaching.held)
        score = evaluate(
            tagger, [each for each, seen in zip(teaching.held, studied, strict=True) if not seen]
        )
        series = (
            tr("{name} + your tagging", name=tagger.base.name)
            if tagger.base
            else tr("From your dictionary and tagging")
        )
        return _Result(
            None if found.start is None else list(taggers)[found.start],
            _measured(replace(tagger, name=series), score).to_bytes() if found.new else None,
            series,
            [kept.name for kept, each in taggers.items() if each.annotation == corpus.id],
            sum(len(each.words) for each in teaching.taught),
            score.overall.percent,
            next_sentences(corpus, tagger, UPCOMING),
        )


def _teaching(task: _Task, corpus: Corpus, in_use: Tagger | None) -> Teaching:
    sentences, fixed = checked(corpus), fixed_words(corpus)
    knowledge = knowledge_of(task.words, task.profile, working_tags(task.profile, in_use, sentences))
    listed = {**knowledge.listed, **{word: [tag] for word, tag in fixed.items()}}
    corrected = [*corrected_examples(corpus), *unchallenged_examples(corpus, listed)]
    return Teaching(
        task.profile,
        knowledge,
        taught=[each.example() for each in sentences if not each.held],
        held=[each.example() for each in sentences if each.held],
        corrected=unrepeated(corrected, sentences),
        fixed=fixed,
        lemmas=task.lemmas,
    )


def _measured(tagger: Tagger, score: Score) -> Tagger:
    if not score.overall.total:
        return tagger
    measured_on = plural(
        "{count:,} word that you tagged and it never learnt from",
        "{count:,} words that you tagged and it never learnt from",
        score.overall.total,
    )
    return replace(tagger, about=replace(tagger.about, accuracy=score.summary(), measured_on=measured_on))
