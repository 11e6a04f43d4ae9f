"""Making and changing a project's corpora. Each function returns when the project has the new file open."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from lexapp.corpus.keys import Keys
from lexapp.progress import Progress, silent
from lexapp.project.corpora import building, encrypting
from lexapp.project.corpora.building import BUNDLED, BuildResult, TaggerChoice
from lexapp.project.corpora.links import Corpora, CorpusLink


def new_corpus(
    corpora: Corpora,
    sources: Sequence[Path],
    language: str,
    name: str,
    *,
    tagger: TaggerChoice = BUNDLED,
    keys: Keys | None = None,
    metadata_table: Path | None = None,
    progress: Progress = silent,
) -> BuildResult:
    """Its file lies beside the project, and it becomes the language's current corpus."""
    path = corpora.new_path(name)
    result = building.build(
        sources,
        path,
        corpora.dictionary.profile(language),
        tagger=tagger,
        keys=keys,
        metadata_table=metadata_table,
        holder=corpora,
        progress=progress,
    )
    corpora.open(corpora.attach(path, language, name, keys))
    return result


def add_texts(
    corpora: Corpora,
    link: CorpusLink,
    sources: Sequence[Path],
    *,
    tagger: TaggerChoice = BUNDLED,
    metadata_table: Path | None = None,
    progress: Progress = silent,
) -> BuildResult:
    return _rebuild(corpora, link, progress, add=sources, tagger=tagger, metadata_table=metadata_table)


def remove_texts(
    corpora: Corpora, link: CorpusLink, text_ids: Collection[str], progress: Progress = silent
) -> BuildResult:
    return _rebuild(corpora, link, progress, remove=text_ids)


def retag(
    corpora: Corpora,
    link: CorpusLink,
    tagger: TaggerChoice = BUNDLED,
    *,
    everything: bool = False,
    progress: Progress = silent,
) -> BuildResult:
    """Texts that came with tags keep them, unless `everything` is to be tagged. Corrections stay."""
    return _rebuild(corpora, link, progress, retag="all" if everything else True, tagger=tagger)


def encrypt(
    corpora: Corpora,
    link: CorpusLink,
    password: str,
    reader_password: str | None = None,
    progress: Progress = silent,
) -> None:
    encrypting.encrypt(corpora.open(link).path, password, reader_password, holder=corpora, progress=progress)
    corpora.open(link)


def decrypt(corpora: Corpora, link: CorpusLink, progress: Progress = silent) -> None:
    corpus = corpora.open(link)
    encrypting.decrypt(corpus.path, corpus.keys, holder=corpora, progress=progress)
    corpora.open(link)


def change_passwords(
    corpora: Corpora,
    link: CorpusLink,
    *,
    owner: str | None = None,
    reader: str | None = None,
    no_reader: bool = False,
    progress: Progress = silent,
) -> None:
    """None keeps a password as it is."""
    corpus = corpora.open(link)
    encrypting.change_passwords(
        corpus.path,
        corpus.keys,
        owner=owner,
        reader=reader,
        no_reader=no_reader,
        holder=corpora,
        progress=progress,
    )
    corpora.open(link)


def _rebuild(corpora: Corpora, link: CorpusLink, progress: Progress, **what: Any) -> BuildResult:
    corpus = corpora.open(link)
    result = building.rebuild(
        corpus.path, keys=corpus.keys, profile=corpus.profile, holder=corpora, progress=progress, **what
    )
    corpora.open(link)
    return result
