"""A corpus as arrays: what queries and statistics compute on.

A token is the id of a row: one distinct (word, lemma, tag). A condition on a token is evaluated once
for each row, and the stream and the postings do the rest. Row 0 and value 0 stand for no token.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexapp.arrays import ranges
from lexapp.corpus.container import Container
from lexapp.corpus.lexicon import Lexicon, lexicon_arrays
from lexapp.corpus.strings import Strings
from lexapp.corpus.vectors import Array, Mask, narrowest, pick
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.text import Profile

_ALIASES = {"pos": "tag"}
# Runs of postings up to this long are gathered all at once; longer ones are cheaper to copy one by one.
_SHORT_RUN = 100


@dataclass(frozen=True)
class Attribute:
    """`ids` holds ids in `lexicon`: one for each row if `by_row`, or else one for each token."""

    lexicon: Lexicon
    ids: Array
    by_row: bool = True
    of_tags: Array | None = None  # the id for each tag, if the tag decides it


class Index:
    def __init__(self, container: Container, profile: Profile) -> None:
        self.arrays, self.profile = container, profile
        self.size: int = container.info["tokens"]
        # Three rows: the positions that have been corrected, sorted; the file's row at each; the row now.
        self._corrected: Array = np.empty((3, 0), np.int32)
        self._added_rows: dict[tuple[int, int, int], int] = {}

    @property
    def stream(self) -> Array:
        """The row of each token, closed by row 0."""
        return self.arrays["stream"]

    def rows_between(self, start: int, end: int) -> Array:
        """`stream[start:end]`, without reading the whole stream."""
        return self.arrays.stretch("stream", start, end)

    @cached_property
    def marks(self) -> Array:
        """For each token, twice its tag's id, plus 1 if it starts a sentence. Closed by a 1."""
        return self.arrays["marks"]

    @property
    def sentence_bounds(self) -> Array:
        """The position at which each sentence starts, closed by the number of tokens."""
        return self.arrays["sentences.bounds"]

    @property
    def sentence_hashes(self) -> Array:
        """Equal for sentences with the same letters."""
        return self.arrays["sentences.hashes"]

    @property
    def wholes(self) -> tuple[Array, Array, Array]:
        """Start, end and form id of each run of tokens that is written as one word."""
        return self.arrays["wholes.starts"], self.arrays["wholes.ends"], self.arrays["wholes.forms"]

    @cached_property
    def gaps(self) -> tuple[Array, Array, list[str]]:
        """Positions followed by something other than a space or nothing, its id, and what each id is."""
        return self.arrays["gaps.positions"], self.arrays["gaps.ids"], Strings.load(self.arrays, "gaps").all()

    @cached_property
    def row_counts(self) -> Array:
        """The number of tokens of each row."""
        return np.diff(self.arrays["rows.offsets"])

    @cached_property
    def tag_counts(self) -> Array:
        return self.frequencies("tag")

    @property
    def attribute_names(self) -> list[str]:
        return list(dict.fromkeys(["word", "lemma", "tag", "upos", *self.arrays.info["columns"]]))

    def attribute(self, name: str) -> Attribute:
        """word, lemma, tag (or pos), upos (the universal tag), or a further column of the source."""
        name = name if name in self.attribute_names else _ALIASES.get(name, name)
        if name not in self.attribute_names:
            raise LexappError(
                tr(
                    "This corpus has no “{name}”. It has: {names}.",
                    name=name,
                    names=", ".join(self.attribute_names),
                )
            )
        if name not in self._attributes:
            self._attributes[name] = self._further(name)
        return self._attributes[name]

    def ids_at(self, name: str, positions: Array) -> Array:
        """The attribute's value id at each position."""
        attribute = self.attribute(name)
        return pick(attribute.ids, pick(self.stream, positions) if attribute.by_row else positions)

    def frequencies(self, name: str) -> Array:
        """The number of tokens with each value id of the attribute."""
        attribute = self.attribute(name)
        if attribute.by_row:
            return np.bincount(attribute.ids, self.row_counts, len(attribute.lexicon)).astype(np.int64)
        counts = np.zeros(len(attribute.lexicon), np.int64)
        np.add.at(counts, attribute.ids[:-1], 1)
        return counts

    def sentences_at(self, positions: Array) -> Array:
        return self.sentence_bounds.searchsorted(positions.astype(np.int32, copy=False), "right") - 1

    def spaces(self, start: int, end: int) -> Mask:
        """Whether a space follows each token of a stretch."""
        bits = np.unpackbits(self.arrays["spaces"][start // 8 : end // 8 + 1])
        return bits[start % 8 :][: end - start].view(np.bool_)

    def universal_tag(self, tag: str) -> str | None:
        stored: str | None = self.arrays.info["universal_tags"].get(tag)
        return self.profile.universal_tag(tag) or stored if tag else None

    def positions(self, rows: Mask) -> Array:
        """Where the chosen rows occur, in order, as 32-bit integers."""
        offsets = self.arrays["rows.offsets"]
        chosen = np.flatnonzero(rows[: len(offsets) - 1])
        starts, ends = pick(offsets, chosen), pick(offsets[1:], chosen)
        postings = self.arrays.partly("postings", starts, ends)
        long = (ends - starts > _SHORT_RUN) | (len(chosen) < 20)
        runs = [
            postings[start:end] for start, end in zip(starts[long].tolist(), ends[long].tolist(), strict=True)
        ]
        if not long.all():
            runs.append(np.sort(pick(postings, ranges(starts[~long], ends[~long]))))
        found = _merged(runs)
        corrected, built, given = self._corrected
        if len(corrected):
            stale, fresh = corrected[rows[built]], corrected[pick(rows, given)]
            if len(stale) or len(fresh):
                found = np.delete(found, found.searchsorted(stale))
                found = np.insert(found, found.searchsorted(fresh), fresh)
        return found

    def correct(self, corrections: Mapping[int, tuple[str | None, str | None]]) -> None:
        """Give these positions a (tag, lemma) in memory. None stands for what the file has."""
        positions = np.array(sorted(corrections), np.int32)
        stream = self.arrays.partly("stream", positions, positions)
        places = self._corrected[0].searchsorted(positions)
        new = places == self._corrected[0].searchsorted(positions, "right")
        built = stream[positions]
        built[~new] = self._corrected[1, places[~new]]
        rows = self._rows_for(built, [corrections[position] for position in positions.tolist()])
        self._corrected[2, places[~new]] = rows[~new]
        self._corrected = np.insert(
            self._corrected, places[new], np.stack([positions, built, rows])[:, new], 1
        )
        np.subtract.at(self.row_counts, stream[positions], 1)
        np.add.at(self.row_counts, rows, 1)
        stream[positions] = rows
        self.marks[positions] = self.marks[positions] & 1 | self._attributes["tag"].ids[rows] << 1
        self._attributes.pop("upos", None)
        vars(self).pop("tag_counts", None)

    def _rows_for(self, built: Array, corrections: list[tuple[str | None, str | None]]) -> Array:
        """The row of each corrected token. Rows and values are only ever added, so ids stay good."""
        word, lemma, tag = (self._attributes[name] for name in ("word", "lemma", "tag"))
        new_tags, new_lemmas = ({pair[side] or "" for pair in corrections} for side in (0, 1))
        tags, forms = tag.lexicon.including(list(new_tags)), word.lexicon.including(list(new_lemmas))
        tag_ids = {value: tags.id_of(value) for value in new_tags}
        lemma_ids = {value: forms.id_of(value) for value in new_lemmas}
        first = len(word.ids) - len(self._added_rows)
        rows, triples = [], []
        for row, (new_tag, new_lemma) in zip(built.tolist(), corrections, strict=True):
            triple = (
                word.ids[row],
                lemma_ids[new_lemma or ""] or lemma.ids[row],
                tag_ids[new_tag or ""] or tag.ids[row],
            )
            if not new_tag and not new_lemma:
                rows.append(row)
                continue
            if triple not in self._added_rows:
                self._added_rows[triple] = first + len(self._added_rows)
                triples.append(triple)
            rows.append(self._added_rows[triple])
        added = np.array(triples, np.int32).reshape(-1, 3)
        self.marks = self.marks.astype(narrowest(2 * len(tags)), copy=False)
        self.row_counts = np.concatenate([self.row_counts, np.zeros(len(added), np.int32)])
        self._attributes.update(
            word=Attribute(forms, np.concatenate([word.ids, added[:, 0]])),
            lemma=Attribute(forms, np.concatenate([lemma.ids, added[:, 1]])),
            tag=Attribute(tags, np.concatenate([tag.ids, added[:, 2]]).astype(self.marks.dtype)),
        )
        return np.array(rows, np.int32)

    @cached_property
    def _attributes(self) -> dict[str, Attribute]:
        forms = self._lexicon("forms")
        return {
            "word": Attribute(forms, self.arrays["rows.word"]),
            "lemma": Attribute(forms, self.arrays["rows.lemma"]),
            "tag": Attribute(self._lexicon("tags"), self.arrays["rows.tag"]),
        }

    def _further(self, name: str) -> Attribute:
        if name in self.arrays.info["columns"]:
            stored = f"columns.{self.arrays.info['columns'].index(name)}"
            return Attribute(self._lexicon(stored), self.arrays[f"{stored}.stream"], by_row=False)
        tag, ids = self._attributes["tag"], {"": 0}
        universal = [ids.setdefault(self.universal_tag(t) or "", len(ids)) for t in tag.lexicon.values.all()]
        lexicon = Lexicon(lexicon_arrays(name, list(ids), self.profile), name, self.profile)
        of_tags: Array = np.array(universal, narrowest(len(ids)))
        return Attribute(lexicon, pick(of_tags, tag.ids), of_tags=of_tags)

    def _lexicon(self, name: str) -> Lexicon:
        if self.profile.fingerprint == self.arrays.info["fingerprint"]:
            return Lexicon(self.arrays, name, self.profile)
        values = Strings.load(self.arrays, name).all()
        return Lexicon(lexicon_arrays(name, values, self.profile), name, self.profile)


def _merged(runs: list[Array]) -> Array:
    """Sorted runs as one new sorted array."""
    if not runs:
        return np.empty(0, np.int32)
    merged = np.concatenate(runs)
    if len(runs) > 1:
        # The stable sort merges, which wins only if one run is nearly everything.
        lopsided = max(map(len, runs)) > 0.9 * len(merged)
        merged.sort(kind="stable" if lopsided else None)
    return merged
