"""Merging a colleague's copy of a project: its dictionary, and the sidecars of its corpora."""

import glob
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.merge.intake import Arrivals
from lexapp.errors import LexappError
from lexapp.progress import Progress, silent
from lexapp.project.corpora.links import Corpora, CorpusLink, MissingCorpusError
from lexapp.project.opened import OpenProject

if TYPE_CHECKING:
    from lexapp.corpus import Corpus


@dataclass
class Outcome:
    report: Arrivals = field(default_factory=Arrivals)
    # Revisions that went to the server.
    sent: int = 0
    # Corrections, tagged sentences and other items of sidecars that came in.
    corpus_edits: int = 0
    warnings: list[str] = field(default_factory=list)

    def lines(self, dictionary: Dictionary) -> list[str]:
        """What came in and from whom."""
        words = {"new": "new", "changed": "changed", "deleted": "deleted", "other": "besides entries"}
        lines = []
        for author, counts in self.report.by_author().items():
            parts = (f"{counts[what]:,} {word}" for what, word in words.items() if counts[what])
            lines.append(f"From {author}: {', '.join(parts)}.")
        counted = {
            "Pictures and sounds": self.report.media,
            "Corrections and tagged sentences": self.corpus_edits,
            "Unreadable changes left out": self.report.unreadable,
        }
        lines += [f"{what}: {count:,}." for what, count in counted.items() if count]
        counted = {"Changes sent": self.sent, "Conflicts to settle": len(open_conflicts(dictionary))}
        return [
            *(lines or ["Nothing new came in."]),
            *(f"{what}: {count:,}." for what, count in counted.items() if count),
            *self.warnings,
        ]


def merge_dictionary(path: Path, project: OpenProject, progress: Progress = silent) -> Outcome:
    return Outcome(merge_copy(project.dictionary, path, progress))


def open_corpora(project: OpenProject, warnings: list[str]) -> Iterator[tuple[CorpusLink, "Corpus"]]:
    """Those that are on this computer and need no password now."""
    for link in project.corpora.links():
        try:
            yield link, project.corpora.open(link)
        except MissingCorpusError:
            continue
        except LexappError:
            warnings.append(
                f"The corrections of “{link.name}” were not exchanged. Open that corpus, then repeat."
            )


def take_sidecar(corpus: "Corpus", content: bytes, source: str, outcome: Outcome) -> None:
    from lexapp.corpus.edit_merging import merge_edits
    from lexapp.corpus.edits import decode_edits

    try:
        theirs = decode_edits(content, corpus.keys, source)
    except LexappError:
        outcome.warnings.append(
            f"The corpus corrections from {source} are damaged or under another key, and were left out."
        )
        return
    if theirs.history != corpus.edits.history:
        with corpus.editing() as edits:
            outcome.corpus_edits += merge_edits(edits, theirs)


def merge_sidecars(project: OpenProject, path: Path, outcome: Outcome) -> None:
    """In the process that holds the corpora's keys."""
    with closing(Dictionary(path)) as other:
        places = {link.id: link.path for link in Corpora(other).links()}
    for link, corpus in open_corpora(project, outcome.warnings):
        if place := places.get(link.id):
            for sidecar in sidecars_of(place):
                take_sidecar(corpus, sidecar.read_bytes(), sidecar.name, outcome)


def sidecars_of(corpus: Path) -> list[Path]:
    return sorted(corpus.parent.glob(f"{glob.escape(corpus.name)}*.edits"))
