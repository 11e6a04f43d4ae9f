"""Alphabetical order: letters by longest match over the user's alphabet, then accents, then case."""

import re
import sys
from unicodedata import category, decimal, normalize

from lexapp.text.folding import Folding, Memo, is_accent
from lexapp.text.rules import MAX_ALPHABET, Rules

# A letter's weight is a character: space, digits, the alphabet, then all other letters by code point.
_FIRST_LETTER = 0x40
_OTHER_LETTERS = _FIRST_LETTER + MAX_ALPHABET
# Digraphs are first replaced by characters from here, a private-use plane.
_DIGRAPHS = 0x100000


class Collation:
    def __init__(self, rules: Rules, folding: Folding) -> None:
        self._folding = folding
        self._letters = [letter for letter in dict.fromkeys(map(folding.fold, rules.alphabet)) if letter]
        self._weights = Memo(self._weigh)
        self._digraphs: dict[str, str] = {}
        for place, letter in enumerate(self._letters):
            if len(letter) > 1:
                self._digraphs[letter] = chr(_DIGRAPHS + place)
            self._weights[ord(self._digraphs.get(letter, letter))] = chr(_FIRST_LETTER + place)
        self._digraph = re.compile("|".join(map(re.escape, sorted(self._digraphs, key=len, reverse=True))))

    def sort_key(self, text: str) -> bytes:
        folded = self._folding.fold(text)
        # Words with no letters at all, such as punctuation, come first.
        key = f"{self._primary(folded)}\1{folded}\1{text.swapcase()}"
        return key.encode("utf-8", "surrogatepass")

    def initial(self, text: str) -> str:
        weight = self._primary(self._folding.fold(text))[:1]
        if not weight or ord(weight) < _FIRST_LETTER:
            return "#"
        if ord(weight) < _OTHER_LETTERS:
            return self._letters[ord(weight) - _FIRST_LETTER]
        return chr(ord(weight) - _OTHER_LETTERS)

    def _primary(self, folded: str) -> str:
        if self._digraphs:
            folded = self._digraph.sub(lambda found: self._digraphs[found[0]], folded)
        return folded.translate(self._weights).lstrip(" ")

    def _weigh(self, code: int) -> str:
        character = chr(code)
        kind = category(character)
        if character.isspace():
            return " "
        if kind == "Nd":
            return str(decimal(character))
        if kind[0] not in "LM" or is_accent(character):
            return ""
        # ệ files under ê where the alphabet has that, else under e.
        parts = normalize("NFD", character)
        for mark in parts[1:]:
            nearer = normalize("NFC", parts[0] + mark)
            if nearer != character and nearer in self._letters:
                return self._weights[ord(nearer)]
        return "".join(map(self._weigh_bare, self._folding.loose(character)))

    def _weigh_bare(self, letter: str) -> str:
        if letter in self._letters:
            return chr(_FIRST_LETTER + self._letters.index(letter))
        return chr(min(_OTHER_LETTERS + ord(letter), sys.maxunicode))
