"""Every kind of document that is declared above the dictionary, for merging and checking what comes in."""

from typing import Any

from lexapp.dictionary.documents import DocumentKind, plain_kind

# By language: digests of the corpus words that need no entry.
IGNORED = plain_kind("ignored")
# By language: the rules by which a related language's tagger is carried over.
PAIR = plain_kind("pair")


def project_kinds() -> list[DocumentKind[Any]]:
    """Its imports are inside, since opening a project needs none of them."""
    from lexapp.dictionary.filters import FILTER
    from lexapp.formats.kinds import IMPORTED, RECEIPT
    from lexapp.project.corpora.places import CORPUS
    from lexapp.publishing.edition import EDITION
    from lexapp.publishing.style import STYLE

    return [EDITION, IMPORTED, RECEIPT, STYLE, CORPUS, FILTER, IGNORED, PAIR]
