"""Batches of tokens into a corpus file. Everything is gathered in memory, so nothing is staged on disk."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from lexapp.arrays import offsets_of
from lexapp.corpus.container import contents_of, write_container
from lexapp.corpus.header import new_corpus_id
from lexapp.corpus.keys import Heritage, Keys
from lexapp.corpus.letters import hash_runs, hash_words
from lexapp.corpus.lexicon import lexicon_arrays
from lexapp.corpus.strings import Strings, encode
from lexapp.corpus.texts import KeptText, Tagging, text_arrays
from lexapp.corpus.vectors import Array, changes, group, joined, narrowest, pick, stable_order
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.readers.batch import Annotator, Batch, Column, TextStart
from lexapp.text import Profile

MOST_TOKENS = 2_000_000_000
ROW_ATTRIBUTES = ("word", "lemma", "tag")


def build_corpus(
    batches: Iterable[Batch],
    path: Path,
    profile: Profile,
    annotator: Annotator | None = None,
    *,
    tagger_name: str | None = None,
    universal_tags: Mapping[str, str] | None = None,
    keys: Keys | None = None,
    heritage: Heritage | None = None,
    progress: Progress = silent,
) -> None:
    """Write a corpus, encrypted if there are `keys`. A file already at `path` stays until this succeeds.

    The annotator supplies the tags and lemmas that a batch lacks. `universal_tags` maps the tags that
    the profile does not. `heritage` is that of the corpus that this one replaces.
    """
    if keys:
        keys.require_owner("change_texts")
    heritage = heritage or Heritage(new_corpus_id())
    tokens = _Tokens()
    # One batch is indexed, mostly inside numpy, while the next is read and tagged.
    with ThreadPoolExecutor(1) as indexer:
        indexing: Future[None] = indexer.submit(lambda: None)
        for batch in batches:
            tagging = Tagging.SOURCE if "tag" in batch.columns else Tagging.NONE
            if annotator and len(batch.space_after) and _lacks_annotation(batch):
                annotation = annotator(batch.columns["word"], batch.bounds)
                batch = replace(batch, columns={**annotation, **batch.columns})
                tagging = tagging or Tagging.TAGGER
            indexing.result()
            indexing = indexer.submit(tokens.add, batch, tagging)
        indexing.result()
    if not tokens.size:
        raise LexappError(tr("There are no words to make a corpus of. Choose files that contain text."))
    mapped = {tag: profile.universal_tag(tag) or (universal_tags or {}).get(tag) for tag in tokens.tags}
    info: dict[str, Any] = {
        "tokens": tokens.size,
        "sentences": sum(map(len, tokens.hashes)),
        "columns": list(tokens.further),
        "lemmas": tokens.has_lemmas,
        "profile": profile.to_data(),
        "fingerprint": profile.fingerprint,
        "tagger": tagger_name if any(text.tagging == Tagging.TAGGER for text in tokens.texts) else None,
        "universal_tags": {tag: universal for tag, universal in mapped.items() if tag and universal},
        **heritage.info,
    }
    write_container(path, heritage.id, info, contents_of(tokens.arrays(profile, progress)), keys, progress)


def _lacks_annotation(batch: Batch) -> bool:
    return "tag" not in batch.columns or "lemma" not in batch.columns


class _Ids(defaultdict[Any, int]):
    """Numbers values as they are first seen."""

    def __init__(self, *first: Any) -> None:
        super().__init__(count().__next__)
        self.of(first)

    def of(self, values: Sequence[Any]) -> Array:
        return np.fromiter(map(self.__getitem__, values), np.int32, len(values))


class _Tokens:
    """The corpus so far. Each list of arrays has one for each batch."""

    def __init__(self) -> None:
        self.size = 0
        self.has_lemmas = False
        self.forms, self.tags, self.gaps = _Ids(""), _Ids(""), _Ids()
        self.rows = _Ids(0)  # word << 64 | lemma << 32 | tag; row 0 is no token
        # One block that grows in place: the allocator would not give back the memory of many small ones.
        self.stream = bytearray()
        self.spaces: list[Array] = []
        self.sentence_starts: list[Array] = []
        self.hashes: list[Array] = []
        self.further: dict[str, tuple[_Ids, list[tuple[int, Array]]]] = {}
        self.sparse: dict[str, list[Array]] = defaultdict(list)
        self.texts: list[KeptText] = []
        self.text_starts: list[int] = []
        self._names: Counter[str] = Counter()
        self._text_ids: set[str] = set()

    def add(self, batch: Batch, tagging: Tagging) -> None:
        size = len(batch.space_after)
        if self.size + size > MOST_TOKENS:
            raise LexappError(
                tr(
                    "A corpus holds up to {most_tokens:,} tokens. Make several of these texts.",
                    most_tokens=MOST_TOKENS,
                )
            )
        if size and not self.texts and not (batch.texts and batch.bounds[batch.texts[0].sentence] == 0):
            self._add_text(TextStart(0, ""), 0, tagging)
        for text in batch.texts:
            self._add_text(text, self.size + int(batch.bounds[text.sentence]), tagging)
        if not size:
            return
        words = batch.columns["word"]
        self.has_lemmas |= "lemma" in batch.columns
        tags = batch.columns.get("tag") or Column([""], np.zeros(size, np.int32))
        self._add_rows(words, batch.columns.get("lemma", words), tags)
        bounds = batch.bounds.compress(changes(batch.bounds))
        hashes, lengths = hash_words(words.values)
        self.hashes.append(hash_runs(pick(hashes, words.ids), pick(lengths, words.ids), bounds))
        self.sentence_starts.append((bounds[:-1] + self.size).astype(np.int32))
        self.spaces.append(batch.space_after)
        for name, column in batch.columns.items():
            if name not in ROW_ATTRIBUTES:
                ids, pieces = self.further.setdefault(name, (_Ids(""), []))
                pieces.append(
                    (self.size, pick(ids.of(column.values).astype(narrowest(len(ids))), column.ids))
                )
        self._add_spelling(batch)
        self.size += size

    def _add_text(self, text: TextStart, start: int, tagging: Tagging) -> None:
        if self.text_starts and self.text_starts[-1] == start:  # the one before is empty
            self.text_starts.pop()
            self.texts.pop()
        text_id = ""
        if isinstance(text, KeptText):
            text_id, tagging = text.id, text.tagging if tagging == Tagging.SOURCE else tagging
        while not text_id or text_id in self._text_ids:
            self._names[text.name] += 1
            text_id = hashlib.sha256(encode(f"{text.name}\0{self._names[text.name]}")).hexdigest()[:10]
        self._text_ids.add(text_id)
        self.texts.append(KeptText(0, text.name, text.metadata, text_id, tagging))
        self.text_starts.append(start)

    def _add_rows(self, words: Column, lemmas: Column, tags: Column) -> None:
        # Most words have one lemma and tag, so only tokens unlike their word's last one are sorted out.
        last = np.zeros(len(words.values), np.int64)
        last[words.ids] = np.arange(len(words.ids))
        usual = pick(pick(tags.ids, last), words.ids) == tags.ids
        usual &= pick(pick(lemmas.ids, last), words.ids) == lemmas.ids
        others = np.flatnonzero(~usual)
        numbers, firsts = group([pick(column.ids, others) for column in (words, lemmas, tags)])
        examples = np.concatenate([last, others[firsts]])
        triples = (
            ids.of(column.values)[column.ids[examples]].tolist()
            for ids, column in ((self.forms, words), (self.forms, lemmas), (self.tags, tags))
        )
        rows = self.rows.of(
            [word << 64 | lemma << 32 | tag for word, lemma, tag in zip(*triples, strict=True)]
        )
        stream = pick(rows, words.ids)
        stream[others] = pick(rows[len(last) :], numbers)
        self.stream += stream.tobytes()

    def _add_spelling(self, batch: Batch) -> None:
        gaps, wholes = sorted(batch.gaps), sorted(batch.wholes)
        self.sparse["gaps.positions"].append(np.array(gaps, np.int32) + self.size)
        self.sparse["gaps.ids"].append(self.gaps.of([batch.gaps[position] for position in gaps]))
        self.sparse["wholes.starts"].append(np.array(wholes, np.int32) + self.size)
        self.sparse["wholes.ends"].append(
            np.array([batch.wholes[s][0] for s in wholes], np.int32) + self.size
        )
        self.sparse["wholes.forms"].append(self.forms.of([batch.wholes[start][1] for start in wholes]))

    def arrays(self, profile: Profile, progress: Progress) -> dict[str, Array]:
        """The file's arrays. What has been gathered is let go on the way, to save memory."""
        if self.text_starts[-1] == self.size:
            self.text_starts.pop()
            self.texts.pop()
        arrays = {name: joined(pieces, np.int32) for name, pieces in self.sparse.items()}
        arrays["spaces"] = np.packbits(np.concatenate(self.spaces))
        arrays["sentences.bounds"] = joined([*self.sentence_starts, np.array([self.size])], np.int32)
        arrays["sentences.hashes"] = np.concatenate(self.hashes)
        arrays["rows.word"] = np.array([row >> 64 for row in self.rows], np.int32)
        arrays["rows.lemma"] = np.array([row >> 32 & 0xFFFFFFFF for row in self.rows], np.int32)
        arrays["rows.tag"] = np.array([row & 0xFFFFFFFF for row in self.rows], narrowest(2 * len(self.tags)))
        for gathered in (self.spaces, self.sentence_starts, self.hashes, self.rows):
            gathered.clear()
        arrays |= text_arrays(self.texts, [*self.text_starts, self.size])
        arrays |= Strings.of(self.gaps).arrays("gaps")
        arrays |= lexicon_arrays("tags", list(self.tags), profile)
        arrays |= lexicon_arrays("forms", list(self.forms), profile, progress)
        self.forms.clear()
        for number, (ids, pieces) in enumerate(self.further.values()):
            arrays |= lexicon_arrays(f"columns.{number}", list(ids), profile, progress)
            stream = arrays[f"columns.{number}.stream"] = np.zeros(self.size + 1, narrowest(len(ids)))
            while pieces:
                start, piece = pieces.pop()
                stream[start : start + len(piece)] = piece
        arrays |= self._streams(arrays["rows.tag"], progress)
        arrays["marks"][arrays["sentences.bounds"]] |= 1
        return arrays

    def _streams(self, row_tags: Array, progress: Progress) -> dict[str, Array]:
        counts = np.zeros(len(row_tags), np.int64)
        self.stream += bytes(4)
        stream, marks = np.frombuffer(self.stream, np.int32), np.zeros(self.size + 1, row_tags.dtype)
        step = 1 << 20
        for start in range(0, self.size, step):
            piece = stream[start : min(start + step, self.size)]
            marks[start : start + len(piece)] = pick(row_tags, piece) << 1
            np.add.at(counts, piece, 1)
        offsets = offsets_of(counts)
        # A counting sort, a block at a time: one sort of everything would need three times the memory.
        postings, free = np.empty(self.size, np.int32), offsets[:-1].copy()
        for start in range(0, self.size, step):
            progress(tr("Indexing"), start / self.size)
            piece = stream[start : min(start + step, self.size)]
            order = stable_order([piece])
            in_order = pick(piece, order)
            firsts = np.flatnonzero(changes(in_order))
            rows, sizes = in_order[firsts], np.diff(firsts, append=len(piece))
            postings[np.repeat(free[rows] - firsts, sizes) + np.arange(len(piece))] = order + start
            free[rows] += sizes
        return {
            "stream": stream,
            "marks": marks,
            "postings": postings,
            "rows.offsets": offsets.astype(np.int32),
        }
