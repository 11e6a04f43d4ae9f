"""Whether a line end closes a sentence or is only a space."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

import regex

_CLOSED = regex.compile(r"(?r)[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\"'“«\p{Cf}\s]{0,6}$")
_ANY_STOP = regex.compile(r"\p{Sentence_Terminal}")
_BLANK_LINES = regex.compile(r"\n(?:[^\S\n]*+\n)+|\u2029")
_BROKEN_WORD = regex.compile(r"(?r)(\p{L}[\p{L}\p{M}]{0,40})[-‐]$")
_FIRST_WORD = regex.compile(r"[\p{L}\p{M}]{1,40}")
_BULLET = regex.compile(r"[•▪◦●*]\s|\d{1,2}[.)]\s\p{Lu}")
# Lines of these scripts break anywhere, and join without a space.
_UNSPACED_JOIN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}，。、]{2}")
_WIDEST = 170


def unwrap(text: str) -> str:
    """The text with a line end only where a sentence must end, as after a paragraph or heading."""
    paragraphs = [
        list(filter(None, map(str.strip, block.splitlines()))) for block in _BLANK_LINES.split(text)
    ]
    layout = _Layout(text, paragraphs)
    return "\n".join(layout.join(lines) for lines in paragraphs if lines)


def is_closed(line: str) -> bool:
    return _CLOSED.match(line) is not None


class _Layout:
    def __init__(self, text: str, paragraphs: list[list[str]]) -> None:
        self._text = text
        # A text in which nothing is punctuated, or nothing has a capital, shows no sign of running on.
        self._punctuated = _ANY_STOP.search(text) is not None
        self._capitalised = not text.islower()
        breaks = [pair for lines in paragraphs for pair in pairwise(lines)]
        lengths = sorted(len(line) for line, _ in breaks)
        self._width = lengths[len(lengths) * 9 // 10] if lengths else 0
        self._wrapped = self._is_wrapped(breaks[:: len(breaks) // 500 + 1])

    def _is_wrapped(self, breaks: list[tuple[str, str]]) -> bool:
        if not breaks or not self._punctuated or self._width > _WIDEST:
            return False
        if self._running_on(breaks) >= 0.2:
            return True
        unclosed = [pair for pair in breaks if not is_closed(pair[0])]
        cased = any(following[0].isupper() for _, following in unclosed)
        full = sum(self._is_full(*pair, 0.8) for pair in unclosed)
        return self._width >= (40 if cased else 18) and full >= 0.7 * len(unclosed) >= 0.35 * len(breaks)

    def _running_on(self, breaks: list[tuple[str, str]]) -> float:
        """The share of the line ends that come in mid-sentence, going by a small letter after them."""
        if not (self._capitalised and self._punctuated):
            return 0
        return sum(following[0].islower() and not is_closed(line) for line, following in breaks) / len(breaks)

    def _is_full(self, line: str, following: str, share: float) -> bool:
        return len(line) + 1 + len(following[:20].split(" ", 1)[0]) > share * self._width

    def join(self, lines: list[str]) -> str:
        if len(lines) == 1 or not (self._wrapped or self._running_on(list(pairwise(lines[:50]))) >= 0.4):
            return "\n".join(lines)
        pieces = []
        for line, following in pairwise(lines):
            if _BULLET.match(following) or not (
                following[0].islower() or line[-1] in ",،-" or self._is_full(line, following, 0.65)
            ):
                pieces.append(line + "\n")
            elif broken := _BROKEN_WORD.match(line):
                pieces.append(line if self._has_hyphen(broken[1], following) else line[:-1])
            elif line[-1] == "\xad" or _UNSPACED_JOIN.match(line[-1] + following[0]):
                pieces.append(line.removesuffix("\xad"))
            else:
                pieces.append(line + " ")
        return "".join(pieces) + lines[-1]

    def _has_hyphen(self, first: str, following: str) -> bool:
        """Whether a word broken after a hyphen has one of its own, going by the rest of the text."""
        rest = _FIRST_WORD.match(following)
        if not rest or not rest[0].islower():
            return True
        first, second = first.lower(), rest[0]
        joined, hyphenated = self._words[first + second], self._words[f"{first}-{second}"]
        if joined or hyphenated:
            return hyphenated > joined
        return second.startswith(first) or (self._words[first] > 1 and self._words[second] > 1)

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(regex.findall(r"\w+(?:-\w+)*", self._text.lower()))
