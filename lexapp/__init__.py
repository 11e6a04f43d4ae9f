"""Write a dictionary with the corpus beside you."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexapp.corpus import Corpus
    from lexapp.project import Project
    from lexapp.tagging import Tagger

__all__ = ["Corpus", "Project", "Tagger"]

_HOMES = {"Corpus": "lexapp.corpus", "Project": "lexapp.project", "Tagger": "lexapp.tagging"}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `lexapp --help` does not pay for numpy.
    if name not in _HOMES:
        raise AttributeError(f"module 'lexapp' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
