"""Editing a project's corpus, each change as one step for Undo."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from lexapp.corpus.errors import ReplacedError
from lexapp.messages import Message, tr
from lexapp.project.corpora.links import Corpora, CorpusLink

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Selection


@contextmanager
def undoable(corpora: Corpora, link: CorpusLink, label: Message) -> Iterator["Corpus"]:
    """All that the block edits in the corpus is one step. The label is stored in clear: quote nothing."""
    corpus = corpora.open(link)
    batches: list[str] = []
    try:
        with corpus.edits.recording() as batches:
            yield corpus
    finally:
        if batches:
            corpora.dictionary.add_outside_step(label, {"corpus": link.id, "batches": batches})
            corpora.tell_watchers("edited", link)


def correct(
    corpora: Corpora,
    link: CorpusLink,
    positions: Iterable[int],
    tag: str | None = None,
    lemma: str | None = None,
    *,
    found_in: "Corpus | None" = None,
) -> None:
    """`found_in` is the open corpus that the positions come from, if it may have been rebuilt since."""
    with undoable(corpora, link, tr("Correct tags")) as corpus:
        if found_in not in (None, corpus):
            raise ReplacedError(tr("The corpus has changed meanwhile. Select the lines again."))
        corpus.correct(positions, tag=tag, lemma=lemma)


def edit_texts(corpora: Corpora, link: CorpusLink, changes: Mapping[str, Mapping[str, str]]) -> None:
    with undoable(corpora, link, tr("Edit source and metadata")) as corpus:
        corpus.edit_texts(changes)


def set_subcorpus(corpora: Corpora, link: CorpusLink, name: str, selection: "Selection | None") -> None:
    """None removes it."""
    label = tr("Remove a subcorpus") if selection is None else tr("Save a subcorpus")
    with undoable(corpora, link, label) as corpus:
        corpus.set_subcorpus(name, selection)
