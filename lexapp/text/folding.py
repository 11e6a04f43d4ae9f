"""Search keys: which differences of spelling count."""

from collections.abc import Callable
from typing import TypeVar
from unicodedata import category, decimal, normalize

from lexapp.text.rules import Rules

Key = TypeVar("Key")
Value = TypeVar("Value")

# Glyph variants that old software and PDFs store in place of letters: ligatures, positional forms
# of Arabic letters, full-width Latin.
_PRESENTATION_FORMS = (
    range(0xFB00, 0xFDF0),
    range(0xFE70, 0xFEFD),
    range(0xFF01, 0xFF5F),
    range(0x132, 0x134),
)
_OPTIONAL_ARABIC_MARKS = (range(0x640, 0x641), range(0x64B, 0x653), range(0x670, 0x671), range(0x6D6, 0x6DD))
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)
# Marks that are accents. The vowel signs of Indic and South-East Asian scripts are not.
_ACCENTS = (
    range(0x300, 0x370),
    range(0x591, 0x5C8),
    range(0x653, 0x660),
    range(0x1AB0, 0x1B00),
    range(0x1DC0, 0x1E00),
)


class Memo(dict[Key, Value]):
    """A table that works out each value the first time it is asked for."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._compute(key)
        return value


class Folding:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._normal = Memo(self._normal_character)
        self._lower = Memo(self._lower_character)
        # The characters met so far that `str.lower` folds rightly, wherever they stand.
        self._lowered_as_usual: set[str] = set()
        self._loose = Memo(self._loose_character)
        changed = "".join([*rules.same_letters, *rules.case_pairs, rules.ignored_characters])
        self._plain_ascii = not any(character.isascii() for character in changed)

    def normalise(self, text: str) -> str:
        if self._plain_ascii and text.isascii():
            return text
        return normalize("NFC", normalize("NFC", text).translate(self._normal))

    def fold(self, text: str) -> str:
        if self._plain_ascii and text.isascii():
            return text.lower()
        text = normalize("NFC", text)
        # Looking characters up in a set is three times as quick as translating them.
        if self._lowered_as_usual.issuperset(text):
            return normalize("NFC", text.lower())
        return normalize("NFC", text.translate(self._lower))

    def loose(self, text: str) -> str:
        return self.fold(text).translate(self._loose)

    def _normal_character(self, code: int) -> str:
        letters = normalize("NFKC", chr(code)) if _among(code, _PRESENTATION_FORMS) else chr(code)
        return "".join(map(self._normal_letter, letters))

    def _normal_letter(self, letter: str) -> str:
        if letter in self._rules.same_letters:
            return self._rules.same_letters[letter]
        if (
            letter in self._rules.ignored_characters
            or category(letter) == "Cf"
            or _among(ord(letter), (*_OPTIONAL_ARABIC_MARKS, _VARIATION_SELECTORS))
        ):
            return ""
        return " " if category(letter) == "Zs" else letter

    def _lower_character(self, code: int) -> str:
        lower = "".join(self._rules.case_pairs.get(letter) or letter.lower() for letter in self._normal[code])
        lower = lower.translate(self._normal)
        # A capital sigma is lowered by its place in the word.
        if lower == chr(code).lower() and chr(code) != "Σ":
            self._lowered_as_usual.add(chr(code))
        return lower

    def _loose_character(self, code: int) -> str:
        variants = self._rules.variant_letters
        if chr(code) in variants:
            return variants[chr(code)]
        if category(chr(code)) == "Nd":
            return str(decimal(chr(code)))
        bare = (part for part in normalize("NFD", chr(code)) if not is_accent(part))
        return normalize("NFC", "".join(variants.get(part, part) for part in bare)).translate(self._normal)


def is_accent(character: str) -> bool:
    return _among(ord(character), _ACCENTS) and category(character) == "Mn"


def _among(code: int, ranges: tuple[range, ...]) -> bool:
    return any(code in codes for codes in ranges)
