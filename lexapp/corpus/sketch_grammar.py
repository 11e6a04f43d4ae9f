"""A sketch grammar: CQL patterns in which 1: marks the headword and 2: its collocate.

    = object / object of
    1:[upos="VERB"] [upos="DET|ADJ"]{0,3} 2:[upos="NOUN"]

A line with = names a relation, and after / the same seen from the collocate. # begins a comment.
"""

import re
from dataclasses import dataclass

from lexapp.corpus.errors import QueryError
from lexapp.corpus.query.cql import parse_cql
from lexapp.corpus.query.tree import Pattern, Series
from lexapp.errors import LexappError
from lexapp.messages import tr

_LABELLED = re.compile(r'(?<![\w"])([12]):\s*(\[(?:"(?:\\.|[^"\\])*"|[^]"])*])')


@dataclass(frozen=True)
class SketchRule:
    """Seen from the headword outwards: on the collocate's side the way to it and what must follow it,
    and on the other side what must stand there."""

    head: Pattern
    backward: bool
    way: Pattern
    beyond: Pattern
    behind: Pattern


@dataclass(frozen=True)
class Relation:
    name: str
    inverse: str
    rules: tuple[SketchRule, ...]


def parse_grammar(text: str) -> list[Relation]:
    rules: dict[tuple[str, str], list[SketchRule]] = {}
    names: list[str] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("="):
            names = [name.strip() for name in line[1:].split(" / ")]
        elif line and not line.startswith("#"):
            try:
                if not names:
                    raise QueryError(tr("name the relation first, on a line that begins with =."))
                for label, name, inverse in zip("12", names, names[::-1], strict=False):
                    rules.setdefault((name, inverse if len(names) > 1 else ""), []).append(_rule(line, label))
            except QueryError as error:
                raise LexappError(
                    tr("Sketch grammar, line {number}: {reason}", number=number, reason=error.reason)
                ) from error
    return [Relation(*names, tuple(own)) for names, own in rules.items()]


def _rule(line: str, head: str) -> SketchRule:
    pieces = _LABELLED.split(line)
    if sorted(pieces[1::3]) != ["1", "2"]:
        raise QueryError(tr("put 1: before the headword's token and 2: before the collocate's, once each."))
    before, first, between, second, after = (
        parse_cql(piece).pattern if piece.strip() else Series(())
        for piece in (pieces[0], pieces[2], pieces[3], pieces[5], pieces[6])
    )
    if pieces[1] == head:
        return SketchRule(first, False, Series((between, second)), after, before)
    return SketchRule(second, True, Series((first, between)), before, after)
