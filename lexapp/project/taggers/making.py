"""Training a tagger for a project's language, or projecting one onto it. Each adds a named tagger."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.document_kinds import PAIR
from lexapp.project.opened import OpenProject
from lexapp.project.taggers.model_files import Model
from lexapp.project.taggers.models import KeptTagger, keep_tagger
from lexapp.project.taggers.sentences import checked, corrected_examples, unrepeated
from lexapp.project.taggers.tag_sets import DictionaryWords, tag_set
from lexapp.project.taggers.training import Plan, RawText, compare_methods, measure_curve, train_tagger
from lexapp.project.taggers.transfer import Transfer, transfer_tagger, words_to_translate
from lexapp.project.taggers.using import open_corpus_ids, required_link
from lexapp.project.tags import word_classes
from lexapp.tagging import METHODS, TrainingSettings
from lexapp.tagging.evaluation import Score
from lexapp.tagging.projection import Pair
from lexapp.text import Profile

_CURVE_POINTS = 8


@dataclass(frozen=True)
class Recipe:
    """What to train a project's tagger from. Only `crf` can use the corpus and the dictionary."""

    language: str
    gold: Sequence[Path]
    settings: TrainingSettings = field(default_factory=TrainingSettings)
    with_corpus: bool = True
    with_dictionary: bool = True


def _plan(project: OpenProject, recipe: Recipe) -> tuple[Plan, list[str]]:
    """With the ids of the corpora that it is as secret as."""
    dictionary, language, is_crf = project.dictionary, recipe.language, recipe.settings.method == "crf"
    profile = dictionary.profile(language)
    words = word_classes(dictionary, language) if is_crf and recipe.with_dictionary else {}
    corpus = project.corpus(language) if is_crf and recipe.with_corpus else None
    if not corpus:
        # Tagged texts are often the corpus's own.
        return Plan(recipe.gold, profile, recipe.settings, dictionary=words), open_corpus_ids(
            project, language
        )
    done = checked(corpus)
    more = [
        *(each.example() for each in done if not each.held),
        *unrepeated(corrected_examples(corpus), done),
    ]
    raw = RawText([corpus.path], corpus.keys)
    return Plan(recipe.gold, profile, recipe.settings, raw, words, more=more), [corpus.id]


def _trained(plan: Plan, progress: Progress) -> tuple[bytes, Score | None]:
    tagger, score = train_tagger(plan, True, progress)
    return tagger.to_bytes(), score


def train(
    project: OpenProject, recipe: Recipe, name: str = "", progress: Progress = silent
) -> tuple[KeptTagger, Score | None]:
    """The new tagger, which is in use now, and its score on held-out text if there was enough."""
    plan, corpora = _plan(project, recipe)
    content, score = project.run(partial(_trained, plan), progress)
    name = name or tr("Trained on {file} ({method})", file=recipe.gold[0].stem, method=recipe.settings.method)
    return keep_tagger(project, recipe.language, name, Model(content, corpora)), score


def compare(project: OpenProject, recipe: Recipe, test: str, progress: Progress = silent) -> dict[str, Score]:
    return project.run(partial(compare_methods, _plan(project, recipe)[0], METHODS, test), progress)


def curve(project: OpenProject, recipe: Recipe, progress: Progress = silent) -> list[tuple[int, Score]]:
    return project.run(partial(measure_curve, _plan(project, recipe)[0], _CURVE_POINTS), progress)


def stored_pair(project: OpenProject, language: str) -> Pair:
    """What the project knows of how a related language differs, or else what lexapp does."""
    stored = project.dictionary.read(PAIR, language)
    return Pair.from_stored(stored) if stored else Pair.bundled("", project.dictionary.profile(language).code)


def store_pair(project: OpenProject, language: str, pair: Pair) -> None:
    """What a newer version has added to it stays."""
    dictionary = project.dictionary
    with dictionary.transaction(tr("Edit the language pair")):
        dictionary.write(PAIR, language, (dictionary.read(PAIR, language) or {}) | pair.to_data())


def _transfer(project: OpenProject, language: str, gold: Sequence[Path], pair: Pair) -> Transfer:
    corpus = project.corpora.open(required_link(project, language))
    profile = project.dictionary.profile(language)
    shortlists = DictionaryWords.of(project.dictionary, language).shortlists(profile, tag_set(profile))
    lexicon = {
        word: list(filter(None, map(profile.universal_tag, tags))) for word, tags in shortlists.items()
    }
    source = Profile.for_language(pair.source or "und")
    return Transfer(gold, source, profile, RawText([corpus.path], corpus.keys), pair, lexicon)


def common_words(
    project: OpenProject, language: str, gold: Sequence[Path], pair: Pair, progress: Progress = silent
) -> list[tuple[str, str, str]]:
    """The related language's commonest words, each with its tags and a translation to check."""
    return project.run(partial(words_to_translate, _transfer(project, language, gold, pair)), progress)


def _projected(plan: Transfer, progress: Progress) -> bytes:
    return transfer_tagger(plan, progress).to_bytes()


def transfer(
    project: OpenProject,
    language: str,
    gold: Sequence[Path],
    pair: Pair,
    name: str = "",
    progress: Progress = silent,
) -> KeptTagger:
    """From a related language's tagged texts, and this language's corpus and dictionary."""
    plan, corpora = _transfer(project, language, gold, pair), open_corpus_ids(project, language)
    content = project.run(partial(_projected, plan), progress)
    name = name or tr("Projected from {file}", file=gold[0].stem)
    return keep_tagger(project, language, name, Model(content, corpora))
