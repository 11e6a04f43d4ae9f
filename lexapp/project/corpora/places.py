"""A project's links to corpora, and where their files are on this computer."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from lexapp.corpus.header import copies_in, corpus_id_at
from lexapp.dictionary import Dictionary
from lexapp.dictionary.documents import Data, DocumentKind

# Facts of this copy of the project. By link: where the file was last seen; which corpus it was; and the path
# that stands in for the shared one. Then the links in the order in which they were chosen.
LOCAL_FACTS = _PLACES, _IDS, _OWN_PATHS, ORDER = "corpus_places", "corpus_ids", "corpus_paths", "corpus_order"


@dataclass(frozen=True)
class StoredLink:
    name: str
    language: str
    # From the project's folder.
    path: str
    # The corpus's id. Version 1 did not store it.
    corpus: str = ""


def _parse(data: Data) -> StoredLink:
    fields = data["name"], data["language"], data["path"], data.get("corpus", "")
    if not all(isinstance(field, str) and "\0" not in field for field in fields):
        raise TypeError
    return StoredLink(*fields)


CORPUS = DocumentKind("corpus", _parse, asdict)


@dataclass(frozen=True)
class CorpusLink:
    """A project's note of a corpus. Its `id` is the same in every copy of the project."""

    id: str
    name: str
    language: str
    path: Path
    # "" until the file of a link made by version 1 has been seen.
    corpus_id: str
    # Whether the file at `path` is that corpus. Any other file there is nothing to the project.
    found: bool


def read_links(dictionary: Dictionary) -> list[CorpusLink]:
    """A corpus that has been renamed is found by its id, beside the project or where it used to be."""
    stored, folder = dictionary.read_all(CORPUS), dictionary.path.resolve().parent
    places, ids = dictionary.local(_PLACES, {}), dictionary.local(_IDS, {})
    own = dictionary.local(_OWN_PATHS, {})
    named = {key: Path(os.path.normpath(folder / own.get(key, link.path))) for key, link in stored.items()}
    links = []
    for key, link in stored.items():
        wanted = [corpus_id for corpus_id in (ids.get(key), link.corpus) if corpus_id]
        seen = Path(places.get(key, named[key]))
        others = {path for other, path in named.items() if other != key}
        for path in _candidates(named[key], seen, folder, wanted, others):
            if (corpus_id := corpus_id_at(path)) and (corpus_id in wanted or not wanted):
                links.append(CorpusLink(key, link.name, link.language, path, corpus_id, True))
                break
        else:
            path = seen if seen.exists() and not named[key].exists() else named[key]
            links.append(CorpusLink(key, link.name, link.language, path, next(iter(wanted), ""), False))
    return links


def _candidates(
    named: Path, seen: Path, folder: Path, wanted: list[str], others: set[Path]
) -> Iterator[Path]:
    """A copy of the project's folder uses its own files, rather than those last seen in the original."""
    yield named
    if seen.parent in (folder, named.parent):
        yield seen
    for near in dict.fromkeys([folder, named.parent, seen.parent]):
        if near not in (folder, named.parent):
            yield seen
        yield from (path for each in wanted for path in copies_in(near, each) if path not in others)


def note_place(dictionary: Dictionary, link_id: str, path: Path, corpus_id: str) -> None:
    for name, value in ((_PLACES, str(path.resolve())), (_IDS, corpus_id)):
        known = dictionary.local(name, {})
        if known.get(link_id) != value:
            dictionary.set_local(name, {**known, link_id: value})


def confine(dictionary: Dictionary, paths: Mapping[str, Path]) -> None:
    with dictionary.bookkeeping():
        dictionary.forget_local(_PLACES)
        own = {key: relative_path(dictionary, path.resolve()) for key, path in paths.items()}
        dictionary.set_local(_OWN_PATHS, own)


def relative_path(dictionary: Dictionary, path: Path) -> str:
    try:
        return Path(os.path.relpath(path, dictionary.path.resolve().parent)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
