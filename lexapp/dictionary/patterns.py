"""What a user searches for, and where it stands in a text as written."""

import time
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import regex

from lexapp.dictionary.dictionary import Dictionary
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent

How = Literal["contains", "words", "is", "begins", "ends", "wildcards", "regex"]

MAX_LENGTH = 2000
MAX_REPEATS = 100_000
# Seconds for one pattern on one text.
TIMEOUT = 1.0
# Many texts that each take longer than this stop a search too.
_SLOW = 0.05

_START = r"(?<=^ *)"
_END = r"(?= *$)"
_BEFORE_WORD = r"(?<!\w)"
_AFTER_WORD = r"(?!\w)"
_AROUND = {
    "contains": ("", ""),
    "words": (_BEFORE_WORD, _AFTER_WORD),
    "wildcards": (_BEFORE_WORD, _AFTER_WORD),
    "is": (_START, _END),
    "begins": (_START, ""),
    "ends": ("", _END),
}
_WILDCARDS = {"*": r"(\w*)", "?": r"(\w\p{M}*)"}
_WILDCARD_PARTS = regex.compile(r"\\.|\*+|\?|[^*?\\]+|\\", regex.S)
_CLUSTER = regex.compile(r"\P{M}\p{M}*|\p{M}+")
_composed = partial(unicodedata.normalize, "NFC")


@dataclass(frozen=True)
class Pattern:
    text: str
    how: How = "contains"
    # Otherwise case is ignored, with whatever else the language's profile folds.
    exact: bool = False


@dataclass(frozen=True)
class Hit:
    start: int
    end: int
    # What each bracket or wildcard matched, as written; the whole hit is first.
    groups: tuple[str, ...]


class Matcher:
    def __init__(self, dictionary: Dictionary, pattern: Pattern) -> None:
        if len(pattern.text) > MAX_LENGTH:
            raise LexappError(
                tr("The search is longer than {max_length:,} characters. Shorten it.", max_length=MAX_LENGTH)
            )
        self.pattern = pattern
        self._profile = dictionary.profile
        self._compiled: dict[str, regex.Pattern[str]] = {}
        first = dictionary.languages[0]
        # Someone who searches for a character that folding drops, such as a half-space, means just that.
        unseen = (not self._profile(first).fold(character) for character in pattern.text)
        self.exact = pattern.exact or (any if pattern.how == "regex" else all)(unseen)
        # Without repeats nothing can run away, and a timeout would cost more than the match.
        self._harmless = pattern.how not in ("regex", "wildcards") or not set(pattern.text) & set("*+{(?")
        self._wasted = 0.0
        self.group_count = self.compiled(first).groups

    def _key(self, language: str) -> Callable[[str], str]:
        if self.exact:
            return _composed
        return (
            self._profile(language).normalise if self.pattern.how == "regex" else self._profile(language).fold
        )

    def source(self, language: str) -> str:
        """The regular expression for the keys of one language's texts."""
        text = self._key(language)(self.pattern.text)
        how = self.pattern.how
        if how == "regex":
            return text
        if how == "wildcards":
            body = "".join(
                _WILDCARDS.get(part[0]) or _literal(part) for part in _WILDCARD_PARTS.findall(text)
            )
        else:
            body = regex.escape(_one_line(text if how == "contains" else text.strip()))
        before, after = _AROUND[how]
        return before + body + after

    def compiled(self, language: str) -> "regex.Pattern[str]":
        if language not in self._compiled:
            source = self.source(language)
            loose = self.pattern.how == "regex" and not self.exact
            try:
                _check_repeats(source)
                self._compiled[language] = regex.compile(source, regex.I if loose else 0)
            except (regex.error, RecursionError, OverflowError) as error:
                raise LexappError(
                    tr("“{text}” is not a regular expression: {error}.", text=self.pattern.text, error=error)
                ) from error
        return self._compiled[language]

    def required(self, language: str) -> list[str]:
        """Folded texts that every match holds; perhaps none."""
        text = self.pattern.text
        how = self.pattern.how
        runs = [text if how == "contains" else text.strip()]
        if how == "regex":
            runs = _literal_runs(text)
        elif how == "wildcards":
            runs = [part for part in _WILDCARD_PARTS.findall(text) if part[0] not in "*?\\"]
        return [key for run in runs if (key := self._profile(language).fold(_one_line(run)))]

    def matches(self, text: str, language: str) -> bool:
        return self.matches_key(self._key(language)(text), language=language)

    def matches_key(self, key: str, progress: Progress = silent, language: str = "und") -> bool:
        compiled = self._compiled.get(language) or self.compiled(language)
        key = _one_line(key)
        if self._harmless:
            return compiled.search(key) is not None
        began = time.monotonic()
        try:
            found = compiled.search(key, timeout=TIMEOUT)
        except TimeoutError as error:
            raise self._runaway() from error
        if (spent := time.monotonic() - began) > _SLOW:
            progress(tr("Searching entries"), None)
            self._wasted += spent
            if self._wasted > 10 * TIMEOUT:
                raise self._runaway()
        return found is not None

    def hits(self, text: str, language: str) -> Iterator[Hit]:
        make_key = self._key(language)
        line = _one_line(text)
        key = make_key(line)
        try:
            found = list(self.compiled(language).finditer(key, timeout=None if self._harmless else TIMEOUT))
        except TimeoutError as error:
            raise self._runaway() from error
        if not found:
            return
        same = key == line or (len(key) == len(line) and key == line.lower())
        starts, ends = (range(len(key) + 1),) * 2 if same else _offsets(line, make_key)
        reached = 0
        for match in found:
            if match.end() >= len(starts) or (start := starts[match.start()]) < reached:
                continue
            reached = max(start, ends[match.end()])
            groups = [text[starts[a] : ends[b]] if a >= 0 else "" for a, b in match.regs]
            yield Hit(start, reached, tuple(groups))

    def _runaway(self) -> LexappError:
        return LexappError(
            tr(
                "The search for “{text}” was stopped because it would take too long. Use fewer repeats, "
                "above all one inside another, as in (a+)+.",
                text=self.pattern.text,
            )
        )


def _one_line(text: str) -> str:
    return text.replace("\n", " ").replace("\t", " ")


def _literal(part: str) -> str:
    return regex.escape(_one_line(part[1:] if part[0] == "\\" and part[1:] else part))


def _offsets(text: str, make_key: Callable[[str], str]) -> tuple[list[int], list[int]]:
    """For each place in the key, its place in the text as the start of a hit, and as the end of one."""
    starts: list[int] = []
    ends = [0]
    for cluster in _CLUSTER.finditer(text):
        (start, end), length = cluster.span(), len(make_key(cluster[0]))
        aligned = length == end - start
        starts += range(start, end) if aligned else [start] * length
        ends += range(start + 1, end + 1) if aligned else [end] * length
    return [*starts, len(text)], ends


def _check_repeats(source: str) -> None:
    # Counted repeats are written out in memory before any timeout applies.
    total = 1
    for count in regex.findall(r"(?<!\\)\{(\d{1,12})", source):
        if (total := total * max(int(count), 1)) > MAX_REPEATS:
            raise LexappError(
                tr("The search repeats something too many times. Use smaller counts in braces.")
            )


def _literal_runs(source: str) -> list[str]:
    """Stretches of plain letters outside all brackets. Syntax that could change their meaning gives none."""
    if regex.search(r"\(\?[^:=!<]|\\[^bBdDsSwW\W]|\[[^\]]*\[|\[\^?\]|\{[^}]*[^\d,}]", source):
        return []
    bare = regex.sub(r"\\.|\[(?:\\.|[^\]\\])*\]", "\0", source)
    bare = regex.sub(r"\((?:[^()]|(?R))*+\)", "\0", bare)
    if "|" in bare:
        return []
    return regex.findall(r"[\w ]+", regex.sub(r".(?:[?*]|\{[\d,]*\})", "\0", bare))
