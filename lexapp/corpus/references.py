"""Short strings that name a stretch of text, whatever the corpus is rebuilt or retagged into.

A reference holds the text's id, the sentence's hash, which of the text's identical sentences it is,
and the stretch in letters from the sentence's start. From an encrypted corpus it is itself encrypted.
"""

import base64
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from lexapp.corpus.index import Index
from lexapp.corpus.letters import letters_of
from lexapp.corpus.texts import Texts
from lexapp.corpus.vectors import pick

_PLAIN, _ENCRYPTED = "1:", "1e:"


class _Place(NamedTuple):
    text: int
    sentence_hash: int
    occurrence: int
    first_letter: int
    letters: int


class References:
    """`keys` can all be read. New references are encrypted with the first, if `encrypted`."""

    def __init__(self, index: Index, texts: Texts, keys: Sequence[bytes], encrypted: bool) -> None:
        self._index, self._texts, self._keys, self._encrypted = index, texts, keys, encrypted
        # The number of letters in the word of each row that has been met.
        self._lengths: dict[int, int] = {}

    def name(self, start: int, end: int, *, plain: bool = False) -> str:
        index, text = self._index, self._texts.number_at(start)
        first, sentence = index.sentences_at(np.array([self._texts.bounds[text], start])).tolist()
        hashes, origin = index.sentence_hashes, int(index.sentence_bounds[sentence])
        offsets = self._letter_offsets(origin, end)
        place = _Place(
            int(self._texts.ids[text]),
            int(hashes[sentence]),
            int(np.count_nonzero(hashes[first:sentence] == hashes[sentence])),
            offsets[start - origin],
            offsets[-1] - offsets[start - origin],
        )
        spelled = ".".join(f"{number:x}" for number in place)
        if plain or not self._encrypted:
            return _PLAIN + spelled
        from cryptography.hazmat.primitives.ciphers.aead import AESSIV

        sealed = AESSIV(self._keys[0]).encrypt(spelled.encode(), None)
        return _ENCRYPTED + base64.urlsafe_b64encode(sealed).decode()

    def resolve(self, references: Iterable[str]) -> list[tuple[int, int] | None]:
        places = list(map(self._read, references))
        sentences = self._sentences_by_hash({place.sentence_hash for place in places if place})
        return [place and self._find(place, sentences.get(place.sentence_hash, {})) for place in places]

    def is_one(self, text: str) -> bool:
        return self._read(text) is not None

    def _read(self, reference: str) -> _Place | None:
        spelled = self._decrypt(reference) if reference.startswith(_ENCRYPTED) else reference
        with suppress(ValueError, TypeError):
            place = _Place(*[int(number, 16) for number in spelled.removeprefix(_PLAIN).split(".")])
            if min(place) >= 0 and max(place) < 1 << 64:
                return place
        return None

    def _decrypt(self, reference: str) -> str:
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESSIV

        for key in self._keys:
            with suppress(InvalidTag, ValueError):
                return (
                    AESSIV(key).decrypt(base64.urlsafe_b64decode(reference[len(_ENCRYPTED) :]), None).decode()
                )
        return ""

    def _sentences_by_hash(self, wanted: set[int]) -> dict[int, dict[int, list[int]]]:
        """Hash -> text id -> sentence numbers."""
        found: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        if not wanted:
            return found
        # Sixteen bits of the hash rule out most sentences in one cheap pass.
        hashes, sieve = self._index.sentence_hashes, np.zeros(1 << 16, np.bool_)
        sieve[[value >> 48 for value in wanted]] = True
        numbers = np.flatnonzero(pick(sieve, hashes.view("<u2")[3::4]))
        numbers = numbers[np.isin(hashes[numbers], np.array(list(wanted), np.uint64))]
        texts = self._texts.bounds.searchsorted(self._index.sentence_bounds[numbers], "right") - 1
        for number, value, text in zip(
            numbers.tolist(), hashes[numbers].tolist(), self._texts.ids[texts].tolist(), strict=True
        ):
            found[value][text].append(number)
        return found

    def _find(self, place: _Place, by_text: dict[int, list[int]]) -> tuple[int, int] | None:
        # A renamed text is recognised by being the only one with the sentence.
        renamed = len(by_text) == 1 and place.text not in by_text and place.text not in self._texts.ids
        sentences = next(iter(by_text.values())) if renamed else by_text.get(place.text, [])
        if place.occurrence >= len(sentences):
            return None
        sentence = sentences[place.occurrence]
        origin, end = self._index.sentence_bounds[sentence : sentence + 2].tolist()
        last_letter = place.first_letter + max(place.letters, 1) - 1
        offsets = self._letter_offsets(origin, end)
        if last_letter >= offsets[-1]:  # the stretch runs on into later sentences
            text_end = int(self._texts.bounds[self._texts.number_at(origin) + 1])
            offsets = self._letter_offsets(origin, min(origin + last_letter + 1, text_end))
        if last_letter >= offsets[-1]:
            return None
        return origin + bisect(offsets, place.first_letter) - 1, origin + bisect(offsets, last_letter)

    def _letter_offsets(self, start: int, end: int) -> list[int]:
        rows, lengths = self._index.rows_between(start, end).tolist(), self._lengths
        if new := [row for row in rows if row not in lengths]:
            word = self._index.attribute("word")
            words = word.lexicon.values.some(word.ids[new])
            lengths.update(zip(new, map(len, letters_of(words)), strict=True))
        return list(accumulate(map(lengths.__getitem__, rows), initial=0))
