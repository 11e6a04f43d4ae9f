"""CQL, the notation of CQP and Sketch Engine."""

import re
from collections.abc import Callable
from typing import NoReturn, TypeVar

from lexapp.corpus.errors import QueryError
from lexapp.corpus.lexicon import Level
from lexapp.corpus.query.patterns import escape
from lexapp.corpus.query.tree import (
    DEEPEST_NESTING,
    MOST_REPEATS,
    AllOf,
    AnyOf,
    Choice,
    Condition,
    Edge,
    Not,
    Pattern,
    QueryTree,
    Repeat,
    Series,
    Token,
    Value,
)
from lexapp.messages import Message, tr

Node = TypeVar("Node")

_NAME = r"[^\W\d][\w.-]*"
# Word processors curl the quotation marks of a query that was pasted from a manual.
_STRING = r""""((?:\\.|""|[^"\\])*+)"|'((?:\\.|''|[^'\\])*+)'|“((?:\\.|[^”\\])*+)”"""
_REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


def parse_cql(text: str) -> QueryTree:
    return _Parser(text).query()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at, self._depth = text, 0, 0

    def query(self) -> QueryTree:
        pattern = self._choice()
        within: list[Condition] = []
        while self._take(r"within\b"):
            within += self._structure()
        self._take(";")
        if not self._sees(r"\Z"):
            self._fail(
                tr("this bracket closes nothing.")
                if self._sees(r"[)\]]")
                else tr('expected a token, such as "word" or [lemma="word"].')
            )
        return QueryTree(pattern, tuple(within))

    def _choice(self) -> Pattern:
        options = self._separated(self._series, r"\|")
        return options[0] if len(options) == 1 else Choice(options)

    def _series(self) -> Pattern:
        parts = [self._repeat()]
        while self._sees(r"""[\[("'“<]"""):
            parts.append(self._repeat())
        return parts[0] if len(parts) == 1 else Series(tuple(parts))

    def _repeat(self) -> Pattern:
        body = self._element()
        if sign := self._take(r"[?*+]"):
            return Repeat(body, *_REPEATS[sign[0]])
        if not self._sees(r"\{"):
            return body
        counts = self._expect(
            r"\{\s*(?=,?\s*\d)(\d{0,20})\s*(,?)\s*(\d{0,20})\s*\}",
            tr("write a repeat as {2}, {0,3} or {1,}."),
        )
        least = int(counts[1] or 0)
        most = int(counts[3]) if counts[3] else None if counts[2] else least
        if most is not None and most < least:
            self._fail(tr("the smaller number comes first."), counts.start())
        if max(least, most or 0) > MOST_REPEATS:
            self._fail(
                tr(
                    "a repeat can be at most {most_repeats}. Use * for any number.", most_repeats=MOST_REPEATS
                ),
                counts.start(),
            )
        return Repeat(body, least, most)

    def _element(self) -> Pattern:
        if self._take(r"\("):
            return self._bracketed(self._choice)
        if self._take(r"\[\s*\]"):
            return Token()
        if self._take(r"\["):
            condition = self._any_of()
            self._expect(r"\]", tr("expected ] to close the token, or & or | before another condition."))
            return Token(condition)
        if self._sees("<"):
            edge = self._expect(r"<\s*(/?)\s*s\s*>", tr("only <s> and </s> can stand among the tokens."))
            return Edge(start=not edge[1])
        if not self._sees("""["'“]"""):
            self._fail(tr('expected a token, such as "word" or [lemma="word"].'))
        return Token(self._value("word"))

    def _any_of(self) -> Condition:
        conditions = self._separated(self._all_of, r"\|")
        return conditions[0] if len(conditions) == 1 else AnyOf(conditions)

    def _all_of(self) -> Condition:
        conditions = self._separated(self._condition, "&")
        return conditions[0] if len(conditions) == 1 else AllOf(conditions)

    def _condition(self) -> Condition:
        negations = self._take(r"[!\s]*")
        condition = self._bracketed(self._any_of) if self._take(r"\(") else self._comparison()
        return Not(condition) if negations and negations[0].count("!") % 2 else condition

    def _comparison(self) -> Condition:
        name = self._expect(_NAME, tr('expected a condition, such as word="take" or pos="VERB".'))
        operator = self._expect(r"(!?)=(=?)", tr("expected = or != here."))
        value = self._value(name[0], literal=bool(operator[2]), name_at=name.start())
        return Not(value) if operator[1] else value

    def _value(self, attribute: str, *, literal: bool = False, name_at: int | None = None) -> Value:
        opened = self._sees("""["'“]""")
        string = self._expect(
            _STRING,
            (
                tr("this quotation mark is never closed.")
                if opened
                else tr("put the value in quotation marks.")
            ),
        )
        quote, pattern = string[0][0], string[0][1:-1]
        pattern = re.sub(rf"(\\.)|{quote}({quote})", lambda m: m[1] or m[2], pattern)
        flags = ""
        while self._sees("%"):
            flags += self._expect(r"%[cdl]+\b", tr("the flags are %c (any case), %d (any accents) and %l."))[
                0
            ]
        if literal or "l" in flags:
            pattern = escape(pattern.replace("\\" + quote, quote))
        level = Level.ignoring(case="c" in flags, accents="d" in flags)
        return Value(attribute, pattern, level, string.start() + 1, name_at)

    def _structure(self) -> list[Condition]:
        if self._take(r"(?:s|text|doc)\b|<\s*s\s*/?>"):
            return []
        self._expect(r"<\s*(?:text|doc)\b", tr('after within, write s or <text genre="news"/>.'))
        conditions = []
        while not self._take(r"/?>"):
            if self._sees(r"\Z"):
                self._fail(tr("expected /> here."))
            conditions.append(self._any_of())
        return conditions

    def _bracketed(self, parse: Callable[[], Node]) -> Node:
        opening = self._at - 1
        self._depth += 1
        if self._depth > DEEPEST_NESTING:
            self._fail(
                tr("brackets can be nested at most {deepest_nesting} deep.", deepest_nesting=DEEPEST_NESTING),
                opening,
            )
        inside = parse()
        if self._sees(r"\Z"):
            self._fail(tr("this bracket is never closed."), opening)
        self._expect(r"\)", tr("expected ) here."))
        self._depth -= 1
        return inside

    def _separated(self, parse: Callable[[], Node], separator: str) -> tuple[Node, ...]:
        nodes = [parse()]
        while self._take(separator):
            nodes.append(parse())
        return tuple(nodes)

    def _sees(self, pattern: str) -> re.Match[str] | None:
        while self._text[self._at : self._at + 1].isspace():
            self._at += 1
        return re.compile(pattern, re.DOTALL).match(self._text, self._at)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := self._sees(pattern):
            self._at = found.end()
        return found

    def _expect(self, pattern: str, reason: Message) -> re.Match[str]:
        return self._take(pattern) or self._fail(reason)

    def _fail(self, reason: Message, position: int | None = None) -> NoReturn:
        raise QueryError(reason, self._at if position is None else position)
