"""The commands that add texts to the project's corpora and tag them again."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from lexapp.corpus.header import SUFFIX, read_header
from lexapp.errors import LexappError
from lexapp.messages import Message, plural, together, tr
from lexapp.progress import Progress
from lexapp.ui import menus
from lexapp.ui.corpus.source import CorpusSource
from lexapp.ui.corpus.tagger_box import TaggerBox
from lexapp.ui.dialogs import FormDialog, choose_file, choose_files, choose_folder
from lexapp.ui.drop_downs import DropDown

if TYPE_CHECKING:
    from lexapp.project.corpora.building import BuildResult

# How many of the files that were left out are named.
_NAMED = 4


class Building(QObject):
    busy_changed = Signal()

    def __init__(self, source: CorpusSource) -> None:
        super().__init__(source)
        self.source = source
        self._workspace = source.workspace
        self._jobs = 0
        add = self._workspace.commands.add
        add(menus.ADD_TEXTS, self._choose_files)
        add(menus.ADD_FOLDER, self._choose_folder)
        add(menus.ATTACH_CORPUS, self._choose_corpus)
        add(menus.RETAG, self._ask_retag)

    def _choose_files(self) -> None:
        from lexapp.readers.formats import SUFFIXES

        kinds = tr(
            "Texts ({patterns});;All files (*)", patterns=" ".join(f"*{suffix}" for suffix in SUFFIXES)
        )
        self.take(choose_files(self._workspace.window, tr("Add texts"), kinds))

    def _choose_folder(self) -> None:
        if folder := choose_folder(self._workspace.window, tr("Add a folder of texts")):
            self.take([folder])

    def _choose_corpus(self) -> None:
        if path := choose_file(
            self._workspace.window, tr("Use an existing corpus"), tr("lexapp corpora (*.lexcorpus)")
        ):
            self.take([path])

    @property
    def busy(self) -> bool:
        return self._jobs > 0

    def take(self, paths: list[Path]) -> bool:
        from lexapp.ui.corpus.add_texts import AddTextsDialog

        if len(paths) == 1 and paths[0].suffix.lower() == SUFFIX:
            # An encrypted corpus does not say what language it is in.
            language = self._workspace.selection.side if read_header(paths[0]).lock else ""
            self.source.corpora.attach(paths[0], language)
        elif paths:
            AddTextsDialog(self.source, paths, self.run)
        return bool(paths)

    def _ask_retag(self) -> None:
        from lexapp.project.corpora.changing import retag

        link = self.source.required_link()
        self.source.required().require_owner("change_texts")
        dialog = FormDialog(
            self._workspace.window,
            tr("Tag again"),
            tr("Tags that you corrected stay as you left them."),
        )
        tagger = dialog.add(tr("Tagger"), TaggerBox(self._workspace.project, optional=False))
        tagger.offer_for(self.source.language)
        which = dialog.add(
            tr("Texts"),
            DropDown(
                "",
                {
                    "": tr("Those that came without tags"),
                    "all": tr("All, replacing their own tags"),
                },
            ),
        )

        def start() -> None:
            if not tagger.key:
                raise LexappError(tr("Choose a tagger. The Tagger menu makes one for any language."))
            model, everything = tagger.reader(), bool(which.key)
            self.run(
                tr("Tagging"),
                lambda progress: retag(
                    self.source.corpora, link, model(), everything=everything, progress=progress
                ),
            )

        dialog.finish(tr("Tag"), start)

    def run(self, title: Message, work: Callable[[Progress], "BuildResult"]) -> None:
        """Run one of the project's workflows in the status bar, and say what came of it."""
        job = self._workspace.query(title=title)
        job.start(work, self._tell)
        job.stopped.connect(lambda: self._count_jobs(-1))
        self._count_jobs(1)

    def _count_jobs(self, more: int) -> None:
        self._jobs += more
        self.busy_changed.emit()

    def _tell(self, result: "BuildResult") -> None:
        self._workspace.tell(
            plural("The corpus has {count:,} token.", "The corpus has {count:,} tokens.", result.tokens)
        )
        if left_out := result.unreadable:
            lines = [tr("These were left out:"), *left_out[:_NAMED]]
            if len(left_out) > _NAMED:
                lines.append(plural("…and {count:,} more.", "…and {count:,} more.", len(left_out) - _NAMED))
            self._workspace.warn(together(*lines))
