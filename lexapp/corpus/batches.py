"""A corpus back into batches: as the source of a new build, or to be written out or trained on."""

from collections.abc import Collection, Iterator
from itertools import pairwise

import numpy as np

from lexapp.corpus.contents import Contents
from lexapp.corpus.index import Index
from lexapp.corpus.texts import KeptText, Tagging, Text
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.readers.batch import Batch, Column

_BATCH_TOKENS = 1 << 20


def corpus_batches(
    corpus: Contents,
    *,
    without: Collection[str] = (),
    untag: Collection[Tagging] = (),
    progress: Progress = silent,
) -> Iterator[Batch]:
    """All texts but those with the ids `without`. Texts tagged in one of the ways `untag` lose their tags."""
    corpus.require_owner("change_texts")
    runs: list[list[Text]] = []  # neighbouring texts that were tagged in the same way
    for text in corpus.texts:
        if text.id not in without:
            before = runs[-1][-1] if runs else None
            if not before or before.number + 1 != text.number or before.tagging != text.tagging:
                runs.append([])
            runs[-1].append(text)
    index, bounds = corpus.index, corpus.texts.bounds
    for run in runs:
        names = ["word", *index.arrays.info["columns"]]
        if run[0].tagging not in untag:
            if run[0].tagging != Tagging.NONE:
                names.append("tag")
            if corpus.has_lemmas:
                names.append("lemma")
        edges = bounds[run[0].number : run[-1].number + 2]
        firsts = index.sentences_at(edges)  # each text's first sentence, and the one after the last text
        cuts = {*index.sentences_at(np.arange(edges[0], edges[-1], _BATCH_TOKENS)).tolist(), int(firsts[-1])}
        for first, last in pairwise(sorted(cuts)):
            progress(tr("Reading the corpus"), first / corpus.sentence_count)
            texts = [
                KeptText(
                    int(firsts[at]) - first, run[at].name, _metadata(run[at]), run[at].id, run[at].tagging
                )
                for at in range(*firsts.searchsorted([first, last]).tolist())
            ]
            yield _batch(index, names, first, last, texts)


def _metadata(text: Text) -> dict[str, str]:
    return dict(text.metadata) | ({"source": text.source} if text.source != text.name else {})


def _batch(index: Index, names: list[str], first: int, last: int, texts: list[KeptText]) -> Batch:
    bounds = index.sentence_bounds[first : last + 1].astype(np.int64)
    start, end = int(bounds[0]), int(bounds[-1])
    edges, columns = np.array([start, end], np.int32), {}
    for name in names:
        ids, lexicon = index.ids_at(name, np.arange(start, end)), index.attribute(name).lexicon
        present = np.zeros(len(lexicon), np.bool_)
        present[ids] = True
        numbers = np.cumsum(present, dtype=np.int32) - 1
        columns[name] = Column(lexicon.values.some(np.flatnonzero(present)), numbers[ids])
    if columns.get("lemma") and np.array_equal(
        index.ids_at("word", np.arange(start, end)), index.ids_at("lemma", np.arange(start, end))
    ):
        del columns["lemma"]  # these texts had none
    positions, gap_ids, gap_texts = index.gaps
    here = slice(*positions.searchsorted(edges).tolist())
    gaps = zip(positions[here].tolist(), gap_ids[here].tolist(), strict=True)
    here = slice(*index.wholes[0].searchsorted(edges).tolist())
    wholes = zip(*(array[here].tolist() for array in index.wholes), strict=True)
    forms = index.attribute("word").lexicon.values
    return Batch(
        columns,
        bounds - start,
        index.spaces(start, end),
        texts,
        {position - start: gap_texts[gap] for position, gap in gaps},
        {first - start: (last - start, forms[form]) for first, last, form in wholes},
    )
