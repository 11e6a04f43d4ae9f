"""Joining an entry's fields into paragraphs: spaces, stops and directions."""

import re
from dataclasses import dataclass, field

from lexapp.publishing.blocks import RIGHT_TO_LEFT, Block, Run, runs_right_to_left, turned

STOPS = ".,;:،؛"
_ENDS_A_SENTENCE = re.compile(r"[.!?…؟۔।。！？׃][\"'”’»)\]]*$|[,;:،؛]$")
_ARABIC_SCRIPT = re.compile("[\u0600-\u06ff][^A-Za-z]*$")
_ARABIC_STOPS = str.maketrans(",;", "،؛")
_SPACE = Run(" ")
# The share of a paragraph's text, after its headword, from which all of it is read the other way.
_MOSTLY = 0.7


@dataclass(slots=True)
class _Piece:
    """A field's text with its punctuation: the unit that has one direction."""

    runs: list[Run]
    space: Run
    # Whether it is a number or a lead-in, which a line should not end with.
    leads: bool = False
    is_head: bool = False


@dataclass(slots=True)
class Paragraphs:
    right_to_left: bool
    blocks: list[Block] = field(default_factory=list)
    kind: str = "entry"
    depth: int = 0
    _pieces: list[_Piece] = field(default_factory=list)
    _opening: list[Run] = field(default_factory=list)
    # Punctuation that is owed to the last text, unless another takes its place.
    _stop: str = ""
    _last: str = ""

    def start(self, kind: str, depth: int) -> None:
        """End the paragraph, if it has text. A number stays with what follows it."""
        if self._pieces and self._pieces[-1].leads:
            return
        self._end()
        self.kind, self.depth = kind, depth

    def finish(self) -> list[Block]:
        self._end()
        return self.blocks

    def add(self, runs: list[Run], leads: bool = False, is_head: bool = False) -> None:
        self._pay_stop()
        self._last = runs[-1].text
        if self._opening:
            runs, self._opening = self._opening + runs, []
        tied = self._pieces and self._pieces[-1].leads
        self._pieces.append(_Piece(runs, Run("\xa0") if tied else _SPACE, leads, is_head))

    def mark(self, run: Run) -> None:
        """Something without text, which goes with the next text."""
        self._opening.append(run)

    def attach(self, run: Run) -> None:
        (self._pieces[-1].runs if self._pieces else self._opening).append(run)

    def before(self, text: str, first: bool) -> None:
        """A stop that it begins with joins it to the field before, if there is one."""
        if text[0] in STOPS:
            if not first and (self._stop or self._last[-1:].isalnum()):
                self._stop = text[0]
            text = text[1:].lstrip()
        if text:
            self._opening.append(Run(text[:-1] + "\xa0" if text[-1] == " " else text))

    def after(self, text: str) -> None:
        """A stop that it ends with is left out after another."""
        text = text.rstrip()
        stop = text[-1:] if text[-1:] in STOPS else ""
        if closing := text.removesuffix(stop):
            self._stop, self._last = "", closing
            self.attach(Run(closing))
        self._stop = stop or self._stop

    def _pay_stop(self) -> None:
        stop, self._stop = self._stop, ""
        if stop and self._pieces:
            # An abbreviation's own full stop does not part it from the next in a list.
            listed = stop in ",;" and self._last.endswith(".") and " " not in self._last
            if listed or not _ENDS_A_SENTENCE.search(self._last[-6:]):
                arabic = not self._last.isascii() and _ARABIC_SCRIPT.search(self._last[-20:])
                self._pieces[-1].runs.append(Run(stop.translate(_ARABIC_STOPS) if arabic else stop))

    def _end(self) -> None:
        self._pay_stop()
        if pieces := self._pieces:
            runs = _joined(pieces)
            if self.right_to_left or RIGHT_TO_LEFT.search("".join([run.text for run in runs])):
                runs = _directed(pieces, self.right_to_left)
            self.blocks.append(Block(self.kind, self.depth, self.right_to_left, runs))
        self._pieces, self._last = [], ""


def _joined(pieces: list[_Piece]) -> list[Run]:
    runs: list[Run] = []
    for piece in pieces:
        runs.append(piece.space)
        runs += piece.runs
    return runs[1:]


def _directed(pieces: list[_Piece], right_to_left: bool) -> list[Run]:
    """If nearly all that follows the headword runs the other way, it is read as one, numbers and all."""
    heads = next((i for i, piece in enumerate(pieces) if not piece.is_head), len(pieces))
    texts = ["".join([run.text for run in piece.runs]) for piece in pieces]
    ways = [runs_right_to_left(text) for text in texts]
    body = [
        (way, len(text)) for way, text in zip(ways[heads:], texts[heads:], strict=True) if way is not None
    ]
    against = sum(size for way, size in body if way != right_to_left)
    if against <= _MOSTLY * sum(size for _, size in body):
        return _stretches(pieces, ways, right_to_left)
    rest = turned(_stretches(pieces[heads:], ways[heads:], not right_to_left), not right_to_left)
    return [*_stretches(pieces[:heads], ways[:heads], right_to_left), _SPACE, *rest] if heads else rest


def _stretches(pieces: list[_Piece], ways: list[bool | None], right_to_left: bool) -> list[Run]:
    """Neighbours that run against the paragraph are isolated together, so that lists keep their order."""
    joined: list[_Piece] = []
    start = 0
    while start < len(pieces):
        end = start
        while end < len(pieces) and ways[end] == (not right_to_left):
            end += 1
        if end == start:
            joined.append(pieces[start])
        else:
            joined.append(_Piece(turned(_joined(pieces[start:end]), not right_to_left), pieces[start].space))
        start = max(end, start + 1)
    return _joined(joined)
