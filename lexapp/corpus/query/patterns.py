"""Regular expressions over a lexicon.

Trying one on every value takes a third of a second for 700,000 values. So its literal parts are
looked for first, with array operations, and often they decide alone.
"""

import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from lexapp.corpus.errors import QueryError
from lexapp.corpus.lexicon import Level, Lexicon
from lexapp.corpus.query.tree import DEEPEST_NESTING, MOST_REPEATS, Value
from lexapp.corpus.strings import Strings
from lexapp.corpus.vectors import Array, union
from lexapp.messages import tr
from lexapp.progress import Progress

if TYPE_CHECKING:
    import regex

CHARACTER_CLASS = r"\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\]"
_ESCAPE = r"\\[pPNgL][{<][^}>]*[}>]|\\[pP].|\\x..|\\u.{4}|\\U.{8}|\\[A-Za-z0-9]"
_PIECE = re.compile(
    rf"""(?P<escape>{_ESCAPE}) | (?P<set>{CHARACTER_CLASS})
    | (?P<open>\((?:\?:)?(?![?*])) | (?P<special>\([?*](?:P?<\w+>|P=\w+|[\w-]+:?|<?[=!]|.)?)
    | (?P<repeat>(?:[*+?]|\{{[^{{}}]*\}})[?+]?) | (?P<sign>[|).^$\[]|\\\Z) | (?P<letter>\\?.)""",
    re.VERBOSE | re.DOTALL,
)
_SET_PIECE = re.compile(rf"({_ESCAPE}|\[:\^?\w+:\]|\\.|[\[\]^-])|.", re.DOTALL)
_CASED = re.compile(r"\\p\{L[ut]\}|\[:upper:\]")

# A shape is a string that a match must look like. In it these stand for what is not literal:
_ANYTHING, _SOMETHING = "\0", "\1"  # exactly .*; and whatever else, which the expression must check
_HOLES = re.compile("[\0\1]+")
_MOST_SHAPES = 5000
_MOST_SEARCHED_SHAPES = 40
_SECONDS_A_VALUE = 0.5
_TOO_SLOW = tr("this regular expression takes too long. Avoid a repeat inside a repeat, such as (a+)+.")


def escape(text: str) -> str:
    """A regular expression for exactly this text."""
    return re.sub(r"[.^$*+?{}\[\]()|\\]", r"\\\g<0>", text)


def matching(value: Value, lexicon: Lexicon, progress: Progress) -> Array:
    """The ids of the lexicon's values that match, in order."""
    level, pattern = value.level, value.pattern
    if pattern.startswith("(?i)"):
        level = Level.ignoring(case=True, accents=level in (Level.LOOSE, Level.UNACCENTED))
        pattern = pattern.removeprefix("(?i)")
    found = _PIECE.finditer(unicodedata.normalize("NFC", pattern))
    pieces = [(piece.lastgroup or "", piece[0]) for piece in found]
    _check_size(pieces, value.position)
    keyed = list(_keyed(pieces, level, level.key_function(lexicon.profile)))
    shapes = _Shapes(keyed).all()
    words = [shape for shape in shapes if not _HOLES.search(shape)]
    searched = [shape for shape in shapes if _HOLES.search(shape)]
    parts = [np.array(sorted({n for word in words for n in lexicon.find(word, level)}), np.int64)]
    if searched:
        keys = lexicon.keys(level)
        if len(searched) > _MOST_SEARCHED_SHAPES:
            searched = [_SOMETHING]
        candidates = union([_candidates(shape, keys) for shape in searched])
        if any(_SOMETHING in shape or _ANYTHING in shape.strip(_ANYTHING) for shape in searched):
            expression = _compile(value, "".join(_spelled(kind, text) for kind, text in keyed))
            candidates = _verified(expression, candidates, keys, value.position, progress)
        parts = [candidates, *parts] if words else [candidates]
    return union(parts)


def _check_size(pieces: list[tuple[str, str]], position: int) -> None:
    """The regex library unrolls counted repeats, so nested ones could fill the memory."""
    sizes = [[1]]  # for each open group, the unrolled size of each of its items
    for kind, text in pieces:
        if kind in ("open", "special"):
            sizes.append([1])
        elif (kind, text) == ("sign", ")") and len(sizes) > 1:
            inner = sum(sizes.pop())
            sizes[-1].append(inner)
        elif kind == "repeat":
            sizes[-1][-1] *= prod(max(1, int(count)) for count in re.findall(r"\d{1,9}", text)[:1])
        else:
            sizes[-1].append(1)
        if len(sizes) > DEEPEST_NESTING:
            raise QueryError(
                tr("brackets can be nested at most {deepest_nesting} deep.", deepest_nesting=DEEPEST_NESTING),
                position,
            )
    if sum(map(sum, sizes)) > len(pieces) + 10 * MOST_REPEATS:
        raise QueryError(tr("this regular expression repeats too much. Use smaller numbers."), position)


def _keyed(
    pieces: list[tuple[str, str]], level: Level, key: Callable[[str], str]
) -> Iterator[tuple[str, str]]:
    """The pieces with their letters spelled as the lexicon's keys are."""

    def in_set(piece: re.Match[str]) -> str:
        return piece[1] or re.escape(key(piece[0]))

    for kind, text in pieces:
        if kind == "letter":
            text = key(text[-1])
        elif kind == "set" and (letters := _SET_PIECE.sub(in_set, text)) not in ("[]", "[^]"):
            text = letters
        if kind != "letter" and level in (Level.FOLDED, Level.LOOSE):
            text = _CASED.sub(r"\\p{L}", text)
        yield kind, text


def _spelled(kind: str, text: str) -> str:
    if kind != "letter":
        return text
    return escape(text) if len(text) == 1 else f"(?:{escape(text)})"


class _Shapes:
    """Whatever it does not understand, errors included, it leaves to the regex library."""

    def __init__(self, pieces: list[tuple[str, str]]) -> None:
        self._pieces = pieces[::-1]
        self._understood = not any(
            kind == "special" or text in ("\0", "\1") or (kind == "repeat" and re.search(r"[a-z]|.\+", text))
            for kind, text in pieces
        )

    def all(self) -> list[str]:
        shapes = self._choice()
        return shapes if self._understood and not self._pieces else [_SOMETHING]

    def _choice(self) -> list[str]:
        shapes = self._series()
        while self._take(("sign", "|")):
            shapes += self._series()
        return list(dict.fromkeys(shapes)) if len(shapes) <= _MOST_SHAPES else [_SOMETHING]

    def _series(self) -> list[str]:
        shapes = [""]
        while self._pieces and self._pieces[-1] not in (("sign", "|"), ("sign", ")")):
            following = self._repeat()
            if len(shapes) > 1 and len(shapes) * len(following) > _MOST_SHAPES // 10:
                following = [_SOMETHING]
            shapes = [shape + more for shape in shapes for more in following]
        return shapes

    def _repeat(self) -> list[str]:
        kind, text = piece = self._pieces.pop()
        shapes = [text] if kind == "letter" else [_SOMETHING]
        if kind == "open":
            shapes = self._choice()
            self._understood &= self._take(("sign", ")"))
        elif kind == "set" and text[1:-1].isalnum() and len(text) < 10:
            shapes = list(text[1:-1])
        elif kind == "repeat" or piece in (("sign", "["), ("sign", "\\")):
            self._understood = False
        if self._take(("repeat", "?")):
            return [*shapes, ""]
        if piece == ("sign", ".") and self._take(("repeat", "*")):
            return [_ANYTHING]
        if self._pieces and self._pieces[-1][0] == "repeat":
            self._pieces.pop()
            return [_SOMETHING]
        return shapes

    def _take(self, piece: tuple[str, str]) -> bool:
        return self._pieces[-1:] == [piece] and bool(self._pieces.pop())


def _candidates(shape: str, keys: Strings) -> Array:
    literals = _HOLES.split(shape)
    longest = sorted((place for place, text in enumerate(literals) if text), key=lambda p: -len(literals[p]))
    found = [
        keys.containing(literals[p], at_start=p == 0, at_end=p == len(literals) - 1) for p in longest[:2]
    ]
    if len(found) == 2:
        return np.intersect1d(found[0], found[1], assume_unique=True)
    return found[0] if found else np.arange(len(keys))


def _compile(value: Value, keyed: str) -> "regex.Pattern[str]":
    import regex

    # As typed first, since an error there has a place that the user can see.
    for pattern in (value.pattern, keyed):
        try:
            expression = regex.compile(pattern, regex.DOTALL)
        except (regex.error, OverflowError, ValueError, KeyError) as error:
            raise QueryError(
                tr(
                    "the regular expression is not valid: {getattr}. Put \\ before a sign that you mean "
                    "literally.",
                    getattr=getattr(error, "msg", error),
                ),
                value.position + min(getattr(error, "pos", None) or 0, len(value.pattern)),
            ) from error
    return expression


def _verified(
    expression: "regex.Pattern[str]", candidates: Array, keys: Strings, position: int, progress: Progress
) -> Array:
    # Ordinary expressions take under a microsecond a value. One that takes thirty is running away.
    started, matched, match = time.thread_time(), [], expression.fullmatch
    next_check = 0.0
    try:
        for done, text in enumerate(keys.some(candidates)):
            if time.monotonic() > next_check:
                progress(tr("Searching"), None)
                if time.thread_time() - started > 2 + done * 30e-6:
                    raise TimeoutError
                next_check = time.monotonic() + 0.05
            if match(text, concurrent=False, timeout=_SECONDS_A_VALUE):
                matched.append(done)
    except (TimeoutError, MemoryError) as error:
        raise QueryError(_TOO_SLOW, position) from error
    return candidates[np.array(matched, np.int64)]


def is_literal(value: Value) -> bool:
    return all(piece.lastgroup == "letter" for piece in _PIECE.finditer(value.pattern))
