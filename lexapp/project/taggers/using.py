"""What is done with a project's taggers: tagging its corpus, limiting words, and passing files in and out."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from lexapp.corpus import Corpus, Keys, corpus_batches
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.corpora import changing
from lexapp.project.corpora.building import BuildResult
from lexapp.project.corpora.links import CorpusLink
from lexapp.project.opened import OpenProject
from lexapp.project.taggers.model_files import Model, read_model, source_corpus
from lexapp.project.taggers.models import (
    KeptTagger,
    as_tagger,
    find_tagger,
    keep_tagger,
    kept_model,
    model_for_building,
)
from lexapp.project.taggers.sentences import apply_checked
from lexapp.readers.writing import write_texts
from lexapp.tagging import Tagger


def required_link(project: OpenProject, language: str) -> CorpusLink:
    if not (link := project.corpora.current(language)):
        raise LexappError(tr("The project has no corpus in this language. Add texts first."))
    return link


def open_tagger(source: str | Path) -> Tagger:
    """As `Tagger.load`, but also a file in a project's tagger folder, unless that is sealed."""
    if Path(source).is_file():
        return Tagger.from_bytes(read_model(None, Path(source)).content, str(source))
    return Tagger.load(source)


def tag_corpus(
    project: OpenProject, language: str, name: str | None = None, progress: Progress = silent
) -> BuildResult:
    """Tag the language's corpus afresh, by default with the chosen tagger. Tags given by hand prevail."""
    link = required_link(project, language)
    corpus = project.corpora.open(link)
    corpus.require_owner("change_texts")
    model = model_for_building(project, language, find_tagger(project, language, name).name)
    apply_checked(corpus)
    return changing.retag(project.corpora, link, model, progress=progress)


def limit_word(project: OpenProject, language: str, word: str, tags: list[str]) -> KeptTagger:
    """Let the chosen tagger give a word only these tags, or any if there are none."""
    kept = find_tagger(project, language)
    model = kept_model(project, kept)
    tagger = as_tagger(kept, model).corrected({word.strip(): tags})
    name = tr("{name} + your limits", name=tagger.name) if kept.bundled else kept.name
    # The word is likely to be the corpus's.
    limited = Model(tagger.to_bytes(), model.corpora or open_corpus_ids(project, language))
    return keep_tagger(project, language, name, limited, advance=not kept.bundled)


def open_corpus_ids(project: OpenProject, language: str) -> list[str]:
    """That of the language's corpus, if it can be opened. If not, it adopts the tagger when it is."""
    try:
        corpus = project.corpus(language)
    except LexappError:
        return []
    return [corpus.id] if corpus else []


def import_tagger(project: OpenProject, language: str, path: Path, name: str = "") -> KeptTagger:
    """Keep a copy, and use it. It may have learnt from the language's corpus, so it is as secret as that."""
    model = read_model(project, path)
    # Its sentences may be a colleague's, from which it cannot be made again here.
    tagger = replace(Tagger.from_bytes(model.content, str(path)), annotation="")
    copy = Model(tagger.to_bytes(), model.corpora or open_corpus_ids(project, language))
    return keep_tagger(project, language, name or path.stem, copy)


def export_tagger(project: OpenProject, language: str, path: Path, name: str | None = None) -> None:
    """As a file that anyone can read, so only the owner of the corpora that it learnt from may."""
    kept = find_tagger(project, language, name)
    model = kept_model(project, kept)
    for corpus_id in model.corpora:
        if corpus := source_corpus(project, corpus_id):
            corpus.require_owner("export")
    as_tagger(kept, model).save(path)


def export_tagged(project: OpenProject, language: str, output: Path, progress: Progress = silent) -> None:
    """The language's corpus with its tags, in the format that the name's ending calls for."""
    corpus = project.corpora.open(required_link(project, language))
    corpus.require_owner("export")
    project.run(partial(_write_corpus, corpus.path, corpus.keys, output), progress)


def _write_corpus(path: Path, keys: Keys | None, output: Path, progress: Progress) -> None:
    with Corpus.open(path, keys=keys) as corpus:
        write_texts(output, corpus_batches(corpus, progress=progress))
