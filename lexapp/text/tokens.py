"""Words and punctuation. Text is cut at spaces into chunks, and a chunk is split without its context."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import regex

from lexapp.text.affixes import HALF_SPACE, JOINED_SPACE, Affixes
from lexapp.text.clitics import Clitics
from lexapp.text.folding import Folding
from lexapp.text.rules import Rules
from lexapp.text.unspaced import UNSPACED, unspaced_words

_BLANK = r"\s\p{Cf}\p{Cc}"
_DOMAINS = "com|org|net|edu|gov|info|io|za|uk|ir|af|my|id|tr|ke|tz|bw|html?|pdf|docx?|xlsx?|txt|jpg"
_ADDRESS = (
    rf"(?i:(?:https?://|ftp://|www\.)[^{_BLANK}<>\"“”«»]*[\w/]"
    r"|[a-z0-9][a-z0-9._+-]{0,63}@[a-z0-9-]+(?:\.[a-z0-9-]+)*)"
    rf"|[A-Za-z0-9-]{{1,63}}(?:\.[A-Za-z0-9-]{{1,63}}){{0,5}}\.(?:{_DOMAINS})\b"
)
_DATE_OR_TELEPHONE = regex.compile(r"\d+(?:-\d+){2,}|\d{1,3}-\d{4}")
_HYPHEN = regex.compile("([-‐‑])")


class WrittenWord(NamedTuple):
    """What is written as one word, the tokens it consists of, and the blanks that follow it in its chunk."""

    written: str
    tokens: tuple[str, ...]
    after: str = ""


class Tokeniser:
    def __init__(self, rules: Rules, folding: Folding, morphology: Mapping[str, Any]) -> None:
        self._fold = folding.fold
        self._split_hyphens = rules.split_hyphens
        self._hyphen_affixes = frozenset(map(folding.fold, rules.hyphen_affixes))
        self._whole_words = frozenset(map(folding.fold, rules.whole_words))
        self._abbreviations = frozenset(
            map(folding.normalise, rules.abbreviations + rules.final_abbreviations)
        )
        self._normalise = folding.normalise
        self.affixes = Affixes(rules, folding, morphology)
        self._clitics = Clitics(rules, folding, morphology)
        own = "".join(map(regex.escape, sorted(set(rules.word_characters.replace(" ", "")))))
        if "'" in own:
            own += "’‘"
        letter = rf"[\p{{L}}\p{{N}}\p{{Co}}{own}]"
        run = rf"{letter}(?:{letter}|\p{{M}})*"
        link = (
            rf"[[\p{{Cf}}{JOINED_SPACE}]--\u200b]+\p{{M}}*|[-‐‑'’‘´`_·׳״]"
            r"|(?<=\p{Lu})&(?=\p{Lu})|(?<=\d)[.,:/٫٬](?=\d)"
        )
        # Only listed words with signs in them need a pattern of their own: 'n, C++.
        signed = sorted((word for word in self._whole_words if not word.isalpha()), key=len, reverse=True)
        listed = "|".join(regex.escape(word).replace("'", "['’‘ʼ´`]") for word in signed) or "(?!)"
        self._token = regex.compile(
            rf"(?:(?P<fixed>{_ADDRESS}|(?<!{letter})(?i:{listed})(?!{letter})"
            rf"|(?:\p{{L}}\.){{2,9}}(?!\p{{L}})|[:;]-?[()DP](?!\S))"
            rf"|(?P<word>{run}(?:(?:{link}){run})*)"
            rf"|[.!?؟]+|-+|\*+|=+|_+|<+|>+|``|(?![{_BLANK}])\X(?<![{_BLANK}])|[^{_BLANK}])(?P<after>[{_BLANK}]*)",
            regex.V1,
        )

    def words(self, text: str) -> list[str]:
        chunks = self.affixes.join(" ".join(text.split())).split(" ")
        return [token for chunk in chunks for word in self.split(chunk)[1] for token in word.tokens]

    def split(self, chunk: str) -> tuple[str, list[WrittenWord]]:
        """The blanks that a chunk starts with, and its words."""
        if chunk.isalpha() and chunk.isascii():
            return "", [WrittenWord(chunk, self._parts(chunk))]
        words: list[WrittenWord] = []
        found = self._token.search(chunk)
        before = chunk[: found.start()] if found else chunk
        while found:
            end = found.start("after")
            written, after = chunk[found.start() : end], found["after"]
            if not found["word"]:
                words.append(WrittenWord(written, (written,), after))
            elif length := self._abbreviation(chunk, found.start(), end):
                written = chunk[found.start() : found.start() + length]
                end = found.start() + length
                found = self._token.search(chunk, end)
                after = chunk[end : found.start()] if found else chunk[end:]
                words.append(WrittenWord(written, (written,), after))
                continue
            else:
                words += self._word(written, after)
            found = self._token.match(chunk, found.end())
        return before, words

    def _abbreviation(self, chunk: str, start: int, end: int) -> int:
        """The length of the abbreviation or initial that starts here, with its full stop; 0 if none does."""
        if chunk[end : end + 1] != "." or chunk[end : end + 3] == "...":
            return 0
        stops = [stop for stop in range(end, min(len(chunk), end + 12)) if chunk[stop] == "."]
        for stop in reversed(stops):
            if self.is_abbreviation(chunk[start:stop]):
                return stop + 1 - start
        return (
            2
            if end - start == 1
            and chunk[start].isupper()
            and self._fold(chunk[start]) not in self._whole_words
            else 0
        )

    def is_abbreviation(self, word: str) -> bool:
        """One listed in lower case may have any case; one with a capital must have it (Mar., not mar.)."""
        word = self._normalise(word)
        return not self._abbreviations.isdisjoint(
            (word, self._fold(word), word.capitalize() if word.isupper() else word)
        )

    def _word(self, written: str, after: str) -> Iterator[WrittenWord]:
        if UNSPACED.search(written):
            *first, last = unspaced_words(written)
            yield from (WrittenWord(word, (word,)) for word in first)
            yield WrittenWord(last, (last,), after)
        else:
            tokens = self._parts(written.replace(JOINED_SPACE, HALF_SPACE))
            yield WrittenWord(written.replace(JOINED_SPACE, " "), tokens, after)

    def _parts(self, word: str) -> tuple[str, ...]:
        if self._fold(word) in self._whole_words:
            return (word,)
        if self._split_hyphens and not word.isalpha():
            *first, last = self._hyphenated(word)
            return (*first, *self._clitics.split(last))
        return self._clitics.split(word)

    def _hyphenated(self, word: str) -> list[str]:
        first, *rest = _HYPHEN.split(word)
        if _DATE_OR_TELEPHONE.fullmatch(word):
            return [word]
        parts = [first]
        for hyphen, part in zip(rest[::2], rest[1::2], strict=True):
            if self._hyphen_affixes.isdisjoint((self._fold(parts[-1][:20]) + "-", "-" + self._fold(part))):
                parts += [hyphen, part]
            else:
                parts[-1] += hyphen + part
        return parts
