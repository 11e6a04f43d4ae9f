"""What the Tagger menu and its pages can ask of the taggers of the language being worked on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from lexapp.messages import Message, plural, tr, verbatim
from lexapp.progress import Progress
from lexapp.project.taggers.models import find_tagger, now_in_use
from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.dialogs import choose_file, choose_output

T = TypeVar("T")


class TaggerActions(QObject):
    """The workflows are imported when they are asked for, since they need numpy."""

    # Another tagger may be in use, or the list of them may differ.
    changed = Signal()

    def __init__(self, panel: CorpusPanel) -> None:
        super().__init__(panel)
        self._panel = panel
        self.source = panel.source
        self.workspace = panel.workspace
        self.project = panel.workspace.project
        self.source.changed.connect(self.changed)

    @property
    def language(self) -> str:
        return self.source.language

    def run(self, title: Message, work: Callable[[Progress], T], said: Callable[[T], Message]) -> None:
        """Work that may change the taggers, and what to tell the user of its result."""

        def done(result: T) -> None:
            self.changed.emit()
            self.workspace.tell(said(result))

        self.workspace.query(title=title).start(work, done)

    def tag_corpus(self) -> None:
        from lexapp.project.taggers.using import tag_corpus

        self.source.required()
        self._panel.building.run(tr("Tagging"), partial(tag_corpus, self.project, self.language, None))

    def import_file(self) -> None:
        from lexapp.project.taggers.using import import_tagger

        language = self.language
        if path := choose_file(self._panel, tr("Use a tagger"), tr("lexapp taggers (*.lextagger)")):
            self.run(
                tr("Reading the tagger"), lambda _: import_tagger(self.project, language, path), now_in_use
            )

    def export_file(self, name: str | None = None) -> None:
        from lexapp.project.taggers.using import export_tagger

        kept = find_tagger(self.project, self.language, name)
        suggested = kept.path.name if kept.path else f"{kept.language}.lextagger"
        if path := choose_output(
            self._panel, tr("Save the tagger"), suggested, tr("lexapp taggers (*.lextagger)")
        ):
            self._write(path, lambda _: export_tagger(self.project, kept.language, path, kept.name))

    def export_corpus(self) -> None:
        from lexapp.project.taggers.using import export_tagged

        corpus = self.source.required()
        corpus.require_owner("export")
        kinds = tr("CoNLL-U (*.conllu);;Vertical (*.vrt);;word_TAG text (*.txt)")
        if path := choose_output(
            self._panel, tr("Export the tagged corpus"), f"{corpus.path.stem}.conllu", kinds
        ):
            self._write(path, partial(export_tagged, self.project, self.language, path))

    def _write(self, path: Path, work: Callable[[Progress], None]) -> None:
        self.workspace.query(title=tr("Exporting")).start(
            work, lambda _: self.workspace.tell(tr("Wrote {path}", path=path))
        )


def files_named(paths: list[Path]) -> Message:
    if len(paths) == 1:
        return verbatim(paths[0].name)
    return plural(
        "{name} and {count:,} other", "{name} and {count:,} others", len(paths) - 1, name=paths[0].name
    )
