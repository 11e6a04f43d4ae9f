"""A field's own text as runs: emphasis, links, and the tilde."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from lexapp.dictionary import Node, Span
from lexapp.publishing.blocks import BOLD, ITALIC, RIGHT_TO_LEFT, UPRIGHT, Run, runs_right_to_left, turned

_MARKS = {"italic": ITALIC, "bold": BOLD, "headword": BOLD}
# Line breaks and whatever else XML cannot hold, and direction controls, which could leak out of a field.
_BREAKS = re.compile("[\x00-\x20\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return text if text.isprintable() and "  " not in text else _CONTROLS.sub("", _BREAKS.sub(" ", text))


def script_marks(text: str) -> int:
    return UPRIGHT if not text.isascii() and runs_right_to_left(text) else 0


def text_runs(node: Node, style: str, exists: Callable[[str], bool], tilde_for: str = "") -> list[Run]:
    text, spans = node.text, node.spans
    if tilde_for:
        spans += tuple(_tildes(node, tilde_for))
    if not spans:
        return [Run(printable(text).strip(), style, node.language, script_marks(text))]
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    cuts = sorted({start, end, *(at for span in spans for at in span[:2] if start < at < end)})
    runs: list[Run] = []
    waiting = sorted(spans, reverse=True)
    covering: list[Span] = []
    for low, high in pairwise(cuts):
        while waiting and waiting[-1].start <= low:
            covering.append(waiting.pop())
        covering = [span for span in covering if span.end >= high]
        piece, language, marks, link = printable(text[low:high]), node.language, 0, ""
        for span in covering:
            marks |= _MARKS.get(span.kind, 0)
            if span.kind == "language":
                language = span.value
            elif span.kind == "link" and exists(span.value):
                link = span.value
            elif span.kind == "tilde":
                piece = "~" if span.start == low else ""
        if tilde_for and piece == "~":
            marks &= ~BOLD
        runs.append(Run(piece, style, language, marks | script_marks(piece), link))
    return _isolated(runs, node) if RIGHT_TO_LEFT.search(text) else runs


def _isolated(runs: list[Run], node: Node) -> list[Run]:
    """Words quoted from a language of the other direction keep their place among commas and numbers."""
    around, result = runs_right_to_left(node.text), []
    for run in runs:
        quoted = run.language != node.language or run.link
        way = runs_right_to_left(run.text) if quoted else None
        result += [run] if way is None or way == around else turned([run], way)
    return result


def _tildes(node: Node, headword: str) -> list[Span]:
    """Where the headword stands as a word, or begins a word that is marked as a form of it."""
    text, found = node.text, []
    marked = {span.start for span in node.spans if span.kind == "headword"}
    at = text.find(headword)
    while at >= 0:
        end = at + len(headword)
        inflected = at in marked and text[end : end + 1].isalpha() and not RIGHT_TO_LEFT.match(headword)
        if not _in_word(text[at - 1 : at] if at else "") and (inflected or not _in_word(text[end : end + 1])):
            found.append(Span(at, end, "tilde"))
        at = text.find(headword, end)
    return found


def _in_word(character: str) -> bool:
    return bool(character) and (character in "-'’\u200c" or unicodedata.category(character)[0] in "LMN")
