"""The Simple and Regex notations, which differ only in how a word or tag is spelled."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from lexapp.corpus.errors import QueryError
from lexapp.corpus.lexicon import Level
from lexapp.corpus.query.patterns import CHARACTER_CLASS, escape
from lexapp.corpus.query.tree import (
    AllOf,
    AnyOf,
    Choice,
    Condition,
    Pattern,
    QueryTree,
    Series,
    Token,
    Value,
    Whole,
)
from lexapp.messages import tr

_SIMPLE_PIECE = re.compile(r"\\.|.", re.DOTALL)
_REGEX_PIECE = re.compile(rf"\\[pPN]\{{[^}}]*\}}|\\.|{CHARACTER_CLASS}|.", re.DOTALL)
_WILDCARDS = {"*": ".*", "?": "."}


@dataclass(frozen=True)
class _Typed:
    """A stretch of the query, and where it starts."""

    text: str
    at: int

    def part(self, start: int, end: int | None = None) -> "_Typed":
        return _Typed(self.text[start:end], self.at + start)


def parse_words(
    text: str, *, regex: bool, split: Callable[[str], list[str]], tags: Collection[str]
) -> QueryTree:
    """`split` is the corpus's tokeniser, and `tags` are its tags."""
    return QueryTree(_Parser(regex, split, tags).phrases(_Typed(text, 0)))


def _one_of(options: list[Pattern]) -> Pattern:
    return options[0] if len(options) == 1 else Choice(tuple(options))


class _Parser:
    def __init__(self, regex: bool, split: Callable[[str], list[str]], tags: Collection[str]) -> None:
        self._regex, self._split, self._tags = regex, split, tags

    def phrases(self, query: _Typed) -> Pattern:
        """A | that stands alone separates whole phrases."""
        phrases: list[list[_Typed]] = [[]]
        for item in self._cut(query, str.isspace):
            if item.text == "|":
                phrases.append([])
            elif item.text:
                phrases[-1].append(item)
        if not all(phrases):
            raise QueryError(
                tr("| needs a word on each side. Write \\| for the sign itself."), query.text.find("|")
            )
        if [item.text for phrase in phrases for item in phrase] == ["*"]:
            return Token()
        return _one_of([self._phrase(phrase) for phrase in phrases])

    def _phrase(self, items: list[_Typed]) -> Pattern:
        """Where the tokeniser would join words across a space, they are found both joined and apart."""
        typed = " ".join(item.text for item in items)
        joins, at = set(), 0
        for token in self._split(typed) if len(items) > 1 else ():
            at = max(at, typed.find(token, at))
            joins |= {at + place for place, letter in enumerate(token) if letter == " "}
            at += len(token)
        groups: list[list[_Typed]] = []
        at = -1
        for item in items:
            if at not in joins:
                groups.append([])
            groups[-1].append(item)
            at += len(item.text) + 1
        series = Series(tuple(map(self._group, groups)))
        if len(groups) > 1 and self._literal(typed) is not None and not {"_", "|", "{"} & set(typed):
            return Choice((series, self._word(_Typed(typed, items[0].at), None, split=False)))
        return series

    def _group(self, items: list[_Typed]) -> Pattern:
        apart = Series(tuple(map(self._item, items)))
        if len(items) == 1:
            return apart
        return Choice((apart, self._item(_Typed(" ".join(item.text for item in items), items[0].at))))

    def _item(self, item: _Typed) -> Pattern:
        """In `a|b_X|Y|c`, both a and b have the tag X or Y (if Y is a tag of the corpus), and c has any."""
        groups: list[tuple[list[_Typed], list[_Typed]]] = []
        for option in self._cut(item, "|".__eq__):
            if not option.text:
                raise QueryError(tr("| needs a word on each side. Write \\| for the sign itself."), option.at)
            word = next(self._cut(option, "_".__eq__))
            tag = option.part(len(word.text) + 1)
            after_tag = bool(groups and groups[-1][1])
            if after_tag and not tag.text and self._is_tag(option):
                groups[-1][1].append(option)
                continue
            if after_tag or not groups:
                groups.append(([], []))
            groups[-1][0].append(word if tag.text else option)
            groups[-1][1].extend([tag] if tag.text else [])
        return _one_of(
            [
                self._word(word, AnyOf(tuple(self._value("tag", tag) for tag in tags)) if tags else None)
                for words, tags in groups
                for word in words
            ]
        )

    def _word(self, word: _Typed, tag: Condition | None, *, split: bool = True) -> Pattern:
        def tagged(condition: Condition) -> Token:
            return Token(AllOf((condition, tag)) if tag else condition)

        if word.text in ("", "*"):
            return Token(tag) if tag else Choice((Token(), Whole()))
        if word.text.startswith("{") and len(word.text) > 1:
            if not word.text.endswith("}") or word.text == "{}":
                raise QueryError(tr("write a lemma as {take}, or \\{ for the bracket itself."), word.at)
            lemmas = self._cut(word.part(1, -1), "|".__eq__)
            return tagged(AnyOf(tuple(self._value("lemma", lemma) for lemma in lemmas)))
        form = self._value("word", word)
        options: list[Pattern] = [tagged(form), Whole(form, tag)]
        literal = self._literal(word.text)
        if split and literal and not tag and len(parts := self._split(literal)) > 1:
            values = (Value("word", escape(part), Level.FOLDED, word.at) for part in parts)
            options.append(Series(tuple(Choice((Token(value), Whole(value))) for value in values)))
        return Choice(tuple(options))

    def _value(self, attribute: str, typed: _Typed) -> Value:
        if self._regex:
            return Value(attribute, typed.text, Level.FOLDED, typed.at)
        pieces = _SIMPLE_PIECE.findall(re.sub(r"(\\.)|(\*)\*+", r"\1\2", typed.text))
        pattern = "".join(_WILDCARDS.get(piece) or escape(piece[-1]) for piece in pieces)
        return Value(attribute, pattern, Level.FOLDED, typed.at)

    def _literal(self, text: str) -> str | None:
        """What the text spells, if it has no wildcard or other pattern."""
        pieces = _SIMPLE_PIECE.findall(text)
        if self._regex:
            special = any(piece in tuple(".^$*+?{}[]()|") or piece[1:].isalnum() for piece in pieces)
        else:
            special = any(piece in _WILDCARDS for piece in pieces)
        return None if special else "".join(piece[-1] for piece in pieces)

    def _is_tag(self, typed: _Typed) -> bool:
        pattern = typed.text.replace(".*", "*").replace(".", "?") if self._regex else typed.text
        return any(fnmatchcase(tag, pattern) for tag in self._tags)

    def _cut(self, typed: _Typed, separates: Callable[[str], bool]) -> Iterator[_Typed]:
        """Split at separators that are not escaped or inside brackets."""
        opening, closing = ("({", ")}") if self._regex else ("{", "}")
        start = depth = 0
        for found in (_REGEX_PIECE if self._regex else _SIMPLE_PIECE).finditer(typed.text):
            piece = found[0]
            if piece in opening and closing[opening.index(piece)] in typed.text[found.end() :]:
                depth += 1
            elif piece in closing:
                depth = max(0, depth - 1)
            elif not depth and separates(piece):
                yield typed.part(start, found.start())
                start = found.end()
        yield typed.part(start)
