"""Running text into batches. Each distinct space-separated chunk is analysed once; the rest is arrays."""

from array import array
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexapp.readers.assembly import Numbering, sentence_bounds, texts_at
from lexapp.readers.batch import Batch
from lexapp.readers.interning import Interner
from lexapp.readers.source import Prose
from lexapp.text import Profile
from lexapp.text.sentences import SentenceRules, Trait, sentence_starts

_LINE_END = 0
# The table is emptied when it holds this many tokens, which bounds memory.
_MOST_REMEMBERED = 1_000_000


class _Chunks(Interner):
    """Chunk -> its number. Chunk c has the rows first[c] to first[c + 1] of a table of tokens."""

    def __init__(self, profile: Profile) -> None:
        self._split = profile.tokeniser.split
        self.words = Numbering()
        self.traits = array("i")  # of each of `words`
        self.first = array("i", [0, 0])
        self.word_ids = array("i")
        # Chunk -> the blanks it starts with; row -> the blanks after it; row -> length and form of a whole.
        self.before: dict[int, str] = {}
        self.after: dict[int, str] = {}
        self.wholes: dict[int, tuple[int, str]] = {}
        self["\n"] = _LINE_END

    def __missing__(self, chunk: str) -> int:
        number = self[chunk] = len(self)
        before, words = self._split(chunk)
        if before or not words:
            self.before[number] = before
        for written, tokens, after in words:
            if tokens != (written,):
                self.wholes[len(self.word_ids)] = (len(tokens), written)
            self.word_ids.extend(map(self.words.__getitem__, tokens))
            if after:
                self.after[len(self.word_ids) - 1] = after
        self.first.append(len(self.word_ids))
        return number


class ProseSplitter:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._rules = SentenceRules(profile)
        self._chunks = _Chunks(profile)

    def split(self, pieces: Sequence[Prose]) -> Batch | None:
        """None if the pieces hold no tokens."""
        if len(self._chunks.word_ids) > _MOST_REMEMBERED:
            self._chunks = _Chunks(self._profile)
        table = self._chunks
        by_piece = [self._chunk_ids(piece.text) for piece in pieces]
        chunks = np.concatenate(by_piece)
        first = np.array(table.first)
        counts = np.diff(first)[chunks]
        # positions: of each chunk's first token; rows: each token's row in the table
        positions = np.cumsum(counts) - counts
        total = int(positions[-1])
        if not total:
            return None
        rows = np.repeat(first[chunks] - positions, counts) + np.arange(total)
        word_ids = np.array(table.word_ids, np.int32)[rows]

        spaces = np.zeros(total, np.bool_)
        spaces[positions[positions > 0] - 1] = True
        opens = np.zeros(total + 1, np.bool_)
        opens[positions[chunks == _LINE_END]] = opens[0] = True
        gaps = self._gaps(chunks, positions, rows, spaces, opens)

        table.traits.extend(map(self._rules.traits, table.words.strings[len(table.traits) :]))
        traits = np.array(table.traits, np.int32)[word_ids]
        edges = [*positions[np.cumsum([0, *map(len, by_piece[:-1])])].tolist(), total]
        for piece, start, end in zip(pieces, edges, edges[1:], strict=False):
            if piece.text.islower():  # a small letter then says nothing against a new sentence
                traits[start:end] &= ~Trait.LOWER.value
        bounds = sentence_bounds(sentence_starts(traits, spaces, opens[:-1]))

        found = _among(rows, table.wholes, len(table.word_ids))
        wholes = {}
        for position, row in zip(found.tolist(), rows[found].tolist(), strict=True):
            length, written = table.wholes[row]
            wholes[position] = (position + length, written)
        bounds = _outside_wholes(bounds, wholes)
        starts = [(edge, piece.start) for piece, edge in zip(pieces, edges, strict=False) if piece.start]
        return Batch(
            {"word": table.words.column(word_ids)}, bounds, spaces, texts_at(starts, bounds), gaps, wholes
        )

    def _chunk_ids(self, text: str) -> NDArray[np.int32]:
        joined = self._profile.tokeniser.affixes.join(text)
        return self._chunks.numbers(joined.replace("\n", " \n ") + " \n ", " ")

    def _gaps(
        self,
        chunks: NDArray[np.int32],
        positions: NDArray[np.int64],
        rows: NDArray[np.int64],
        spaces: NDArray[np.bool_],
        opens: NDArray[np.bool_],
    ) -> dict[int, str]:
        """What stands between tokens, where it is not one space or nothing. Brings `spaces` in line."""
        table = self._chunks
        gaps: dict[int, list[str]] = {}
        found = _among(rows, table.after, len(table.word_ids))
        for position, row in zip(found.tolist(), rows[found].tolist(), strict=True):
            gaps[position] = [table.after[row], " " if spaces[position] else ""]
        found = _among(chunks, table.before, len(table))
        for position, chunk in zip((positions[found] - 1).tolist(), chunks[found].tolist(), strict=True):
            blank = table.first[chunk] == table.first[chunk + 1]
            gaps.setdefault(position, [" "]).append(table.before[chunk] + (" " if blank else ""))
        joined = {position: "".join(gap) for position, gap in gaps.items() if not opens[position + 1]}
        spaces[list(joined)] = [any(map(str.isspace, gap)) for gap in joined.values()]
        return dict(sorted(joined.items()))


def _among(
    numbers: NDArray[np.integer], wanted: dict[int, str] | dict[int, tuple[int, str]], size: int
) -> NDArray[np.intp]:
    mask = np.zeros(size, np.bool_)
    mask[list(wanted)] = True
    return np.flatnonzero(mask[numbers])


def _outside_wholes(bounds: NDArray[np.int64], wholes: dict[int, tuple[int, str]]) -> NDArray[np.int64]:
    """An overlong sentence is cut by count, which may have fallen inside a word."""
    inside = np.zeros(bounds[-1] + 1, np.bool_)
    inside[[position for start, (end, _) in wholes.items() for position in range(start + 1, end)]] = True
    kept: NDArray[np.int64] = bounds[~inside[bounds]]
    return kept
