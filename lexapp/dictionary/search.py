"""Finding the entries that hold a pattern, from the index's folded contents where that is enough."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

import regex

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.index import ALPHABETICAL
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.patterns import Matcher, Pattern
from lexapp.progress import Progress, silent

# Rows read in one turn on the connection.
_SCAN = 5000
# With more hits than this, walking the alphabetical index is quicker than sorting them.
_MANY = 15_000
ANY_TEXT = Pattern(r"\S", "regex")


def search(
    dictionary: Dictionary, pattern: Pattern, fields: Collection[str] = (), progress: Progress = silent
) -> list[str]:
    """The entries with the pattern in one of the named fields, or in any, alphabetically."""
    matcher, languages = Matcher(dictionary, pattern), _languages(dictionary)
    labels = index_labels(dictionary, fields)
    needles = {matcher.required(code) for code in languages}
    # The index does not keep case, nor which language a text is in.
    certain = not matcher.exact and len({matcher.source(code) for code in languages}) == 1
    test = _contents_test(dictionary, matcher, labels) if certain else None
    if "" in needles:
        needles = {f"\n{label}\t" for label in labels} or {""}
    found = _alphabetical(dictionary, _rows(dictionary, needles, test, progress))
    if certain:
        return found
    return [e.id for e in reading(dictionary, found, progress) if any(matching_nodes(matcher, e, fields))]


def matching_nodes(matcher: Matcher, entry: Node, fields: Collection[str] = ()) -> Iterator[Node]:
    for node in entry.walk():
        wanted = node.text and (not fields or node.field in fields)
        if wanted and matcher.matches(node.text, node.language or entry.language):
            yield node


def reading(
    dictionary: Dictionary, ids: Sequence[str], progress: Progress, stage: str = "Reading entries"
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


def _contents_test(
    dictionary: Dictionary, matcher: Matcher, labels: set[str]
) -> Callable[[str], bool] | None:
    """What decides whether contents that hold the required text are a match; None if they all are."""
    pattern, compiled = matcher.pattern, matcher.compiled("und")
    label = rf"\n(?:{'|'.join(map(regex.escape, labels))})\t" if labels else r"\t"
    if pattern == ANY_TEXT:
        compiled = regex.compile(rf"{label}[^\S\n]*\S")
    elif pattern.how == "regex":
        lines = regex.compile(rf"{label}([^\n]*)").findall
        return lambda contents: any(matcher.search(compiled, line) for line in lines(contents))
    else:
        names = index_labels(dictionary, dictionary.schema.fields)
        needle = matcher.required("und")
        if pattern.how == "contains" and not labels and not any(needle in name for name in names):
            return None
        compiled = regex.compile(rf"{compiled.pattern}(?<={label}[^\n]*)")
    if pattern.how == "wildcards":
        return lambda contents: matcher.search(compiled, contents)
    return lambda contents: compiled.search(contents) is not None


def _rows(
    dictionary: Dictionary, needles: set[str], test: Callable[[str], bool] | None, progress: Progress
) -> list[int]:
    # GLOB skips ahead to a needle's first letter, which instr does not.
    globs = ["*" + regex.sub(r"[*?\[]", r"[\g<0>]", needle) + "*" for needle in needles]
    holding = " OR ".join(["text GLOB ?"] * len(globs))
    where = f"FROM contents WHERE row >= ? AND row < ? AND ({holding})"
    database, found = dictionary.database, list[int]()
    last = database.value("SELECT max(row) FROM contents") or 0
    for start in range(0, last + 1, _SCAN):
        progress("Searching entries", start / (last + 1))
        values = (start, start + _SCAN, *globs)
        if test is None:
            found += json.loads(database.value(f"SELECT json_group_array(row) {where}", values))
            continue
        for row, contents in database.execute(f"SELECT row, text {where}", values):
            if row % 64 == 0:
                progress("Searching entries", row / (last + 1))
            if test(contents):
                found.append(row)
    return found


def _alphabetical(dictionary: Dictionary, rows: list[int]) -> list[str]:
    chosen = "IN (SELECT value FROM json_each(?))"
    source = (
        f"INDEXED BY alphabetical WHERE +e.row {chosen}" if len(rows) > _MANY else f"WHERE e.row {chosen}"
    )
    return dictionary.database.column(
        f"SELECT e.id FROM entries e {source} {ALPHABETICAL}", (json.dumps(rows),)
    )
