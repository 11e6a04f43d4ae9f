"""Corpora: building, searching, concordance lines and encryption."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexapp.corpus.batches import corpus_batches as corpus_batches
    from lexapp.corpus.builder import build_corpus as build_corpus
    from lexapp.corpus.contents import MODES as MODES
    from lexapp.corpus.corpus import Corpus as Corpus
    from lexapp.corpus.corpus import Correction as Correction
    from lexapp.corpus.errors import DamagedError as DamagedError
    from lexapp.corpus.errors import OwnerOnlyError as OwnerOnlyError
    from lexapp.corpus.errors import PasswordError as PasswordError
    from lexapp.corpus.errors import QueryError as QueryError
    from lexapp.corpus.hits import Frequencies as Frequencies
    from lexapp.corpus.hits import Hits as Hits
    from lexapp.corpus.keys import Keys as Keys
    from lexapp.corpus.lines import Line as Line
    from lexapp.corpus.lines import Passage as Passage
    from lexapp.corpus.lines import Word as Word
    from lexapp.corpus.query.writing import Slot as Slot
    from lexapp.corpus.query.writing import quote_cql as quote_cql
    from lexapp.corpus.query.writing import quote_simple as quote_simple
    from lexapp.corpus.query.writing import write_cql as write_cql
    from lexapp.corpus.query.writing import write_query as write_query
    from lexapp.corpus.texts import Selection as Selection
    from lexapp.corpus.texts import Tagging as Tagging
    from lexapp.corpus.texts import Text as Text

_NAMES = {
    "batches": ["corpus_batches"],
    "builder": ["build_corpus"],
    "contents": ["MODES"],
    "corpus": ["Corpus", "Correction"],
    "errors": ["DamagedError", "OwnerOnlyError", "PasswordError", "QueryError"],
    "hits": ["Frequencies", "Hits"],
    "keys": ["Keys"],
    "lines": ["Line", "Passage", "Word"],
    "query.writing": ["Slot", "quote_cql", "quote_simple", "write_cql", "write_query"],
    "texts": ["Selection", "Tagging", "Text"],
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a corpus's header and side files can be read without numpy.
    for module, names in _NAMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
