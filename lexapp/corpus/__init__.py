"""Corpora: building, searching, concordance lines and encryption."""

from lexapp.corpus.batches import corpus_batches
from lexapp.corpus.builder import build_corpus
from lexapp.corpus.corpus import MODES, Corpus, Correction
from lexapp.corpus.encryption import change_keys
from lexapp.corpus.errors import DamagedError, OwnerOnlyError, PasswordError, QueryError
from lexapp.corpus.frequencies import Frequencies
from lexapp.corpus.hits import Hits
from lexapp.corpus.keys import Keys
from lexapp.corpus.lines import Line, Passage, Word
from lexapp.corpus.query.writing import Slot, quote_cql, quote_simple, write_cql, write_query
from lexapp.corpus.texts import Selection, Tagging, Text

__all__ = [
    "MODES",
    "Corpus",
    "Correction",
    "DamagedError",
    "Frequencies",
    "Hits",
    "Keys",
    "Line",
    "OwnerOnlyError",
    "Passage",
    "PasswordError",
    "QueryError",
    "Selection",
    "Slot",
    "Tagging",
    "Text",
    "Word",
    "build_corpus",
    "change_keys",
    "corpus_batches",
    "quote_cql",
    "quote_simple",
    "write_cql",
    "write_query",
]
