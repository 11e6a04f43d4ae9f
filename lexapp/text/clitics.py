"""Cutting clitics from a word: do|n't, ماتم|ش, l'|homme."""

from collections.abc import Mapping
from typing import Any

import regex

from lexapp.text.affixes import HALF_SPACE
from lexapp.text.folding import Folding, Memo
from lexapp.text.rules import PATTERN_TIMEOUT, Rules, too_slow

_LONGEST_WORD = 60


class Clitics:
    def __init__(self, rules: Rules, folding: Folding, morphology: Mapping[str, Any]) -> None:
        def letter(code: int) -> str:
            return key if len(key := folding.fold(chr(code))) == 1 else chr(code)

        self._fold = folding.fold
        # Lower case and the language's own letters, character for character so that offsets hold.
        self._letters = Memo(letter)
        self._front = regex.compile(f"(?:{'|'.join(rules.proclitics)})(?=.)") if rules.proclitics else None
        # Matched backwards from the end of the word, so the first listed that fits is taken.
        self._end = regex.compile(f"(?r)(?<=.)(?:{'|'.join(rules.clitics)})") if rules.clitics else None
        self._on_stems = [regex.compile(f"(?r)(?:{pattern})") for pattern in rules.stem_clitics]
        self._stems = frozenset(str(morphology.get("stems", "")).split())
        plain = str(morphology.get("plain_words", "")).split()
        self._plain = frozenset([*plain, *map(folding.fold, rules.whole_words)])

    def split(self, word: str) -> tuple[str, ...]:
        if not (self._front or self._end or self._on_stems) or len(word) > _LONGEST_WORD:
            return (word,)
        key = word.lower() if word.isascii() else word.translate(self._letters)
        try:
            front = self._front and self._front.match(key, timeout=PATTERN_TIMEOUT)
            cut = front.end() if front else self._last_cut(key)
        except TimeoutError as error:
            raise too_slow(word) from error
        if not 0 < cut < len(word) or self._fold(word) in self._plain:
            return (word,)
        if front:
            return (word[:cut], *self.split(word[cut:]))
        stem = word[:cut].rstrip(HALF_SPACE)
        # Only clitics marked by an apostrophe pile up: would|n't|'ve.
        return (*(self.split(stem) if key[cut] == "'" else (stem,)), word[cut:])

    def _last_cut(self, key: str) -> int:
        for pattern in self._on_stems:
            found = pattern.match(key, timeout=PATTERN_TIMEOUT)
            if found and self._fold(key[: found.start()]) in self._stems:
                return found.start()
        found = self._end.match(key, timeout=PATTERN_TIMEOUT) if self._end else None
        return found.start() if found else 0
