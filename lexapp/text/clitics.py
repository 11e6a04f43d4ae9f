"""Cutting clitics from the end of a word: do|n't, ماتم|ش."""

from collections.abc import Mapping
from typing import Any

import regex

from lexapp.text.affixes import HALF_SPACE
from lexapp.text.folding import Folding, Memo
from lexapp.text.rules import PATTERN_TIMEOUT, Rules, too_slow

_LONGEST_WORD = 60


class Clitics:
    def __init__(self, rules: Rules, folding: Folding, morphology: Mapping[str, Any]) -> None:
        self._fold = folding.fold
        # Lower case and the language's own letters, character for character so that offsets hold.
        self._letters = Memo[int, str](
            lambda code: key if len(key := folding.fold(chr(code))) == 1 else chr(code)
        )
        self._pattern = regex.compile(f"(?<=.)(?:{'|'.join(rules.clitics)})$") if rules.clitics else None
        self._stem_clitics = tuple(sorted(map(folding.fold, rules.stem_clitics), key=len, reverse=True))
        self._stems = frozenset(str(morphology.get("stems", "")).split())
        self._plain = frozenset(
            [*str(morphology.get("plain_words", "")).split(), *map(folding.fold, rules.whole_words)]
        )

    def split(self, word: str) -> tuple[str, ...]:
        cut = self._cut(word)
        if not cut:
            return (word,)
        stem = word[:cut].rstrip(HALF_SPACE)
        # Only clitics marked by an apostrophe pile up: would|n't|'ve.
        before = self.split(stem) if self._fold(word[cut]) == "'" else (stem,)
        return (*before, word[cut:])

    def _cut(self, word: str) -> int:
        """Where the clitic starts; 0 if there is none."""
        if not (self._pattern or self._stem_clitics) or len(word) > _LONGEST_WORD:
            return 0
        if self._fold(word) in self._plain:
            return 0
        key = word.translate(self._letters)
        try:
            if self._pattern and (found := self._pattern.search(key, timeout=PATTERN_TIMEOUT)) and found[0]:
                return found.start()
        except TimeoutError as error:
            raise too_slow(word) from error
        for clitic in self._stem_clitics:
            if key.endswith(clitic) and self._fold(key[: -len(clitic)]) in self._stems:
                return len(key) - len(clitic)
        return 0
