"""Finding the entries that hold a pattern, from the index's folded contents where that is enough."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.patterns import Matcher, Pattern
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent

if TYPE_CHECKING:
    from lexapp.dictionary.contents import FoldedContents

ANY_TEXT = Pattern(r"\S", "regex")

_READING = tr("Reading entries")


def search(
    dictionary: Dictionary,
    pattern: Pattern,
    fields: Collection[str] = (),
    progress: Progress = silent,
    contents: "FoldedContents | None" = None,
) -> list[str]:
    """The entries with the pattern in one of the named fields, or in any, alphabetically."""
    import numpy as np

    from lexapp.dictionary.contents import FoldedContents

    contents = contents or FoldedContents(dictionary)
    matcher = Matcher(dictionary, pattern)
    languages = _languages(dictionary)
    labels = [label.encode() for label in index_labels(dictionary, fields)]
    spellings = {tuple(run.encode() for run in matcher.required(code)) for code in languages}
    # The index does not keep case, nor which language a text is in.
    certain = not matcher.exact and len({matcher.source(code) for code in languages}) == 1

    @lru_cache(1000)
    def matches(text: bytes) -> bool:
        return matcher.matches_key(text.decode(), progress)

    rows = []
    for block in contents.blocks(progress):
        for needles in spellings:
            lines = block.lines(needles)
            lines = block.labelled(lines, labels) if labels else lines
            if pattern.how == "contains" or not certain:
                rows.append(block.rows[lines])
                continue
            passed: set[int] = set()
            passed.update(row for row, text in block.texts(lines) if row not in passed and matches(text))
            rows.append(np.array(list(passed), np.int32))
    found = contents.alphabetical(np.concatenate(rows))
    if certain:
        return found
    return [e.id for e in reading(dictionary, found, progress) if any(matching_nodes(matcher, e, fields))]


def matching_nodes(matcher: Matcher, entry: Node, fields: Collection[str] = ()) -> Iterator[Node]:
    for node in entry.walk():
        wanted = node.text and (not fields or node.field in fields)
        if wanted and matcher.matches(node.text, node.language or entry.language):
            yield node


def reading(
    dictionary: Dictionary, ids: Sequence[str], progress: Progress, stage: Message = _READING
) -> Iterator[Node]:
    """The entries, with progress."""
    for done, entry in enumerate(dictionary.entries(ids)):
        if done % 200 == 0:
            progress(stage, done / len(ids))
        yield entry


def index_labels(dictionary: Dictionary, fields: Iterable[str]) -> set[str]:
    """How the index may spell the names of fields, which it folds along with their text."""
    profiles = [dictionary.profile(code) for code in _languages(dictionary)]
    return {profile.fold(name) for name in fields for profile in profiles}


def _languages(dictionary: Dictionary) -> list[str]:
    fixed = {field.language for field in dictionary.schema.fields.values()} - {"entry", "other", ""}
    return list({*dictionary.languages, *dictionary.index.languages(), *fixed, "und"})
