"""One file to read, wherever it is kept, and what a format makes of it."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import IncrementalNewlineDecoder
from pathlib import Path, PurePosixPath
from typing import IO

import numpy as np

from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.readers.archives import DAMAGE, MAX_PART_BYTES, damaged, too_large
from lexapp.readers.batch import Batch, TextStart
from lexapp.text.decoding import encoding_of, undecodable

BLOCK_BYTES = 1 << 18
MAX_LINE = 16 << 20


@dataclass(frozen=True)
class Prose:
    """Text still to be split, with a line end wherever a sentence must end. It may start a new text."""

    text: str
    start: TextStart | None = None


Piece = Prose | Batch


@dataclass(frozen=True)
class Source:
    # What its text is called, and where errors say it is.
    name: str
    location: str
    size: int
    opener: Callable[[], IO[bytes]]
    metadata: Mapping[str, str] = field(default_factory=dict)
    # Told, while the file is read, how many of its bytes have been. It may raise Cancelled.
    report: Callable[[int], None] = lambda done: None

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls(path.name, str(path), path.stat().st_size, lambda: path.open("rb"))

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as file:
                yield file
        except DAMAGE as error:
            raise damaged(self.location) from error

    def read(self) -> bytes:
        """The whole file, for formats that cannot be streamed."""
        if self.size > MAX_PART_BYTES:
            raise too_large(self.location)
        with self.open() as file:
            data = file.read(self.size + 1)
            data += file.read(MAX_PART_BYTES) if len(data) > self.size else b""
        if len(data) > MAX_PART_BYTES:
            raise too_large(self.location)
        return data

    def blocks(self) -> Iterator[str]:
        """The decoded text, cut anywhere, with \\n for every kind of line end.

        The encoding is that of the first block that is not plain ASCII, so a huge file is read once.
        """
        newlines = IncrementalNewlineDecoder(None, translate=True)
        decoder: codecs.IncrementalDecoder | None = None
        done = lines = 0
        with self.open() as file:
            while data := file.read(BLOCK_BYTES):
                try:
                    if not decoder and not (data.isascii() and b"\0" not in data):
                        data += file.read(BLOCK_BYTES)
                        decoder = codecs.getincrementaldecoder(encoding_of(data))()
                    last = len(data) < BLOCK_BYTES
                    text = decoder.decode(data, last) if decoder else data.decode("ascii")
                except UnicodeDecodeError as error:
                    line = lines + error.object[: error.start].count(b"\n") + 1
                    raise self.error(undecodable(error, line).message) from error
                except LexappError as error:
                    raise self.error(error.message) from error
                # Files joined end to end have byte-order marks in the middle too.
                text = newlines.decode(text.replace("\ufeff", ""), last)
                done += len(data)
                lines += int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
                self.report(done)
                yield text

    def whole_lines(self, blocks: Iterable[str], ends: str = "\n") -> Iterator[str]:
        """Blocks that each end with one of the characters `ends`."""
        rest = ""
        for block in blocks:
            cut = max(map(block.rfind, ends)) + 1
            if cut:
                yield rest + block[:cut]
                rest = ""
            rest += block[cut:]
            if len(rest) > MAX_LINE:
                raise self.error(
                    tr("it has a line of over {most:,} characters. Break that up.", most=MAX_LINE)
                )
        if rest:
            yield rest + "\n"

    def start(
        self, name: str = "", metadata: Mapping[str, str] | None = None, sentence: int = 0
    ) -> TextStart:
        """The start of this file's text, or of a named text within it."""
        own = {key: " ".join(value.split()) for key, value in (metadata or {}).items() if value.strip()}
        return TextStart(
            sentence, " ".join(name.split()) or self.name, {"file": self.name, **own, **self.metadata}
        )

    def error(self, message: Message, line: int | None = None) -> LexappError:
        """The message stands after the file's name and a colon, so it begins in lower case."""
        return LexappError(
            tr("{location}, line {line}: {message}", location=self.location, line=line, message=message)
            if line
            else tr("{location}: {message}", location=self.location, message=message)
        )
