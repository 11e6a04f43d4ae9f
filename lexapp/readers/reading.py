"""Reading many files into batches of about a million tokens."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

from lexapp.errors import LexappError, explain
from lexapp.messages import Message, together, tr
from lexapp.progress import Progress, silent
from lexapp.readers.assembly import BATCH_TOKENS, join_batches, written_sentences
from lexapp.readers.batch import Batch, TextStart
from lexapp.readers.finding import Failed, find_sources
from lexapp.readers.formats import open_format
from lexapp.readers.plain import last_cut
from lexapp.readers.prose import ProseSplitter
from lexapp.readers.source import Piece, Prose, Source
from lexapp.readers.text_tables import MetadataTable
from lexapp.text import Profile
from lexapp.text.lines import unwrap

# A file's text is held back until it has all been read, so that a fault leaves none of it in the corpus.
# Past this many tokens it is passed on as it comes.
_HELD_TOKENS = 3_000_000
_CHARACTERS_A_TOKEN = 5
_LONGEST_PROSE = 1 << 20


def read_texts(
    paths: Iterable[Path],
    profile: Profile,
    progress: Progress = silent,
    on_unreadable: Callable[[Message], None] | None = None,
    metadata_table: Path | None = None,
) -> Iterator[Batch]:
    """Reads files, folders and zip files. With `on_unreadable`, a bad file is named to it and skipped.

    Batches from different files may have different columns. The first text starts at the first sentence.
    """

    def failed(error: LexappError | OSError) -> None:
        if not on_unreadable:
            raise error if isinstance(error, LexappError) else LexappError(explain(error))
        on_unreadable(explain(error))

    table = MetadataTable(Source.of(metadata_table)) if metadata_table else None
    with ExitStack() as stack:
        progress(tr("Finding the texts"), None)
        sources = find_sources(map(Path, paths), stack, failed)
        pieces = _pieces(sources, profile, progress, failed)
        for batch in _batches(pieces, profile):
            yield replace(batch, texts=[_described(text, table) for text in batch.texts]) if table else batch


def _described(text: TextStart, table: MetadataTable) -> TextStart:
    metadata = {**text.metadata, **table.about(text.metadata["file"]), **table.about(text.name)}
    return replace(text, metadata=metadata)


def _pieces(sources: list[Source], profile: Profile, progress: Progress, failed: Failed) -> Iterator[Piece]:
    total, before = sum(source.size for source in sources) or 1, 0

    def report(source: Source, before: int, done: int) -> None:
        progress(tr("Reading the texts"), (before + min(done, source.size)) / total)

    for source in sources:
        held: list[Piece] = []
        tokens, has_text, passed_on = 0, False, False
        try:
            report(source, before, 0)
            for piece in open_format(replace(source, report=partial(report, source, before)), profile)[1]:
                held.append(piece)
                tokens += _tokens(piece)
                has_text = has_text or isinstance(piece, Batch) or bool(piece.text.strip())
                if tokens > _HELD_TOKENS:
                    yield from held
                    held, passed_on = [], True
            if not has_text:
                raise source.error(tr("there is no text in this file."))
        except (LexappError, OSError) as error:
            if passed_on:
                # Leaving it out is no longer possible, and a corpus with part of a file would mislead.
                raise LexappError(
                    together(
                        explain(error), tr("This file is too large to skip, so reading stopped."), by=" "
                    )
                ) from error
            failed(error)
        else:
            yield from held
        before += source.size


def _tokens(piece: Piece) -> int:
    return len(piece.space_after) if isinstance(piece, Batch) else len(piece.text) // _CHARACTERS_A_TOKEN + 1


def _batches(pieces: Iterable[Piece], profile: Profile) -> Iterator[Batch]:
    """Gathers neighbouring pieces of one kind."""
    splitter = ProseSplitter(profile)
    prose: list[Prose] = []
    tagged: list[Batch] = []
    tokens = 0

    def flush() -> Iterator[Batch]:
        if batch := splitter.split(prose) if prose else join_batches(tagged) if tagged else None:
            yield batch
        prose.clear()
        tagged.clear()

    for piece in _shortened(pieces):
        alike = (
            not tagged
            if isinstance(piece, Prose)
            else bool(tagged) and tagged[0].columns.keys() == piece.columns.keys()
        )
        if not alike or tokens + _tokens(piece) > BATCH_TOKENS:
            yield from flush()
            tokens = 0
        if isinstance(piece, Prose):
            prose.append(piece)
        else:
            tagged.append(piece)
        tokens += _tokens(piece)
    yield from flush()


def _shortened(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Cuts up long prose. The start of a text moves on to the first of its pieces that has any words."""
    start = None
    for piece in pieces:
        if isinstance(piece, Batch):
            yield piece
            continue
        start, text, cuts = piece.start or start, piece.text, [0]
        while len(text) - cuts[-1] > _LONGEST_PROSE:
            cuts.append(cuts[-1] + (last_cut(text[cuts[-1] : cuts[-1] + _LONGEST_PROSE]) or _LONGEST_PROSE))
        for begin, end in pairwise([*cuts, len(text)]):
            if any(character.isprintable() and character != " " for character in text[begin:end]):
                yield Prose(text[begin:end], start)
                start = None


@dataclass(frozen=True)
class TextPreview:
    """How the first file of a path is read."""

    name: str
    format: Message
    columns: tuple[str, ...]
    # Each sentence as written, and its tokens with a value for each of the columns.
    sentences: list[str]
    tokens: list[list[tuple[str, ...]]]
    metadata: dict[str, str]
    files: int = 1


def preview(path: Path, profile: Profile, sentences: int = 10) -> TextPreview:
    """The start of a file, or of the first readable one in a folder or zip file. Raises if there is none."""
    errors: list[LexappError | OSError] = []
    with ExitStack() as stack:
        sources = find_sources([path], stack, errors.append)
        for source in sources[:20]:
            try:
                name, pieces = open_format(source, profile)
                if batch := next(_batches(_opening(pieces), profile), None):
                    return replace(
                        _preview(batch, sentences), name=source.name, format=name, files=len(sources)
                    )
                errors.append(source.error(tr("there is no text in this file.")))
            except (LexappError, OSError) as error:
                errors.append(error)
    raise LexappError(
        explain(errors[0]) if errors else tr("{path}: there are no files in this folder.", path=path)
    )


def _opening(pieces: Iterable[Piece]) -> Iterator[Piece]:
    tokens = 0
    for piece in pieces:
        yield replace(piece, text=piece.text[:20_000]) if isinstance(piece, Prose) else piece
        if (tokens := tokens + _tokens(piece)) > 2000:
            return


def try_out(text: str, profile: Profile, sentences: int = 50) -> TextPreview:
    """How a profile splits some plain text."""
    batch = ProseSplitter(profile).split([Prose(unwrap(text))])
    return _preview(batch, sentences) if batch else TextPreview("", tr("Plain text"), ("word",), [], [], {})


def _preview(batch: Batch, sentences: int) -> TextPreview:
    bounds = batch.bounds[: sentences + 1]
    columns = batch.columns.values()
    tokens = [
        [tuple(column.values[column.ids[position]] for column in columns) for position in range(start, end)]
        for start, end in pairwise(bounds.tolist())
    ]
    written = list(islice(written_sentences(batch), sentences))
    metadata = dict(batch.texts[0].metadata) if batch.texts else {}
    return TextPreview("", tr("Plain text"), tuple(batch.columns), written, tokens, metadata)
