"""Building and rebuilding the project's corpora in a child process."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from lexapp.errors import LexappError
from lexapp.messages import Message, together, tr, verbatim
from lexapp.progress import Progress
from lexapp.project.taggers.models import own_tagger
from lexapp.ui import menus
from lexapp.ui.corpus.source import CorpusSource
from lexapp.ui.dialogs import FormDialog, choose_file, choose_files, choose_folder
from lexapp.ui.drop_downs import DropDown

if TYPE_CHECKING:
    from lexapp.corpus import Keys
    from lexapp.project.corpora.building import BuildResult, TaggerChoice


def _build(sources: list[Path], output: Path, options: dict[str, Any], progress: Progress) -> "BuildResult":
    from lexapp.project.corpora.building import build

    return build(sources, output, progress=progress, **options)


def _rebuild(path: Path, options: dict[str, Any], progress: Progress) -> "BuildResult":
    from lexapp.project.corpora.building import rebuild

    return rebuild(path, progress=progress, **options)


class TaggerBox(DropDown):
    """The project's own tagger, the bundled one, or none."""

    def __init__(self, source: CorpusSource) -> None:
        super().__init__(tr("Tagger"))
        self._source, self._language = source, ""

    def offer_for(self, language: str) -> None:
        from lexapp.project.taggers.models import tagger_path
        from lexapp.tagging import bundled_models
        from lexapp.text.languages import base_language

        self._language, options = language, {}
        if tagger_path(self._source.workspace.project, language).exists():
            options["own"] = tr("This project's own tagger")
        if base_language(language) in bundled_models():
            options["bundled"] = tr("The bundled tagger")
        self.offer(
            options
            | {"none": tr("No tagging") if options else tr("None yet: words are searched by their forms")}
        )
        self.setCurrentIndex(0)

    def choice(self) -> "TaggerChoice":
        corpus = self._source.corpus
        if self.key == "own":
            return own_tagger(self._source.workspace.project, self._language, corpus.keys if corpus else None)
        return "" if self.key == "bundled" else None


class Building(QObject):
    busy_changed = Signal()

    def __init__(self, source: CorpusSource) -> None:
        super().__init__(source)
        self.source, self._workspace = source, source.workspace
        self.busy = False
        add = self._workspace.commands.add
        add(menus.ADD_TEXTS, self._choose_files)
        add(menus.ADD_FOLDER, self._choose_folder)
        add(menus.ATTACH_CORPUS, self._choose_corpus)
        add(menus.RETAG, self._ask_retag)

    def _choose_files(self) -> None:
        from lexapp.readers.formats import SUFFIXES

        kinds = tr("Texts ({});;All files (*)", " ".join(f"*{suffix}" for suffix in SUFFIXES))
        self.take(choose_files(self._workspace.window, tr("Add texts"), kinds))

    def _choose_folder(self) -> None:
        if folder := choose_folder(self._workspace.window, tr("Add a folder of texts")):
            self.take([folder])

    def _choose_corpus(self) -> None:
        if path := choose_file(
            self._workspace.window, tr("Use an existing corpus"), tr("lexapp corpora (*.lexcorpus)")
        ):
            self.take([path])

    def take(self, paths: list[Path]) -> bool:
        from lexapp.corpus import Corpus
        from lexapp.ui.corpus.add_texts import AddTextsDialog

        if len(paths) == 1 and paths[0].suffix.lower() == ".lexcorpus":
            if Corpus.is_encrypted(paths[0]):
                self.source.attach(paths[0], self._workspace.selection.side)
            else:
                self._workspace.project.attach_corpus(paths[0])
                self.source.reopen()
        elif paths:
            AddTextsDialog(self, paths)
        return bool(paths)

    def _ask_retag(self) -> None:
        self.source.required().require_owner("change the corpus's texts")
        dialog = FormDialog(
            self._workspace.window,
            tr("Tag again"),
            tr("Tags that you corrected stay as you left them."),
        )
        tagger = dialog.add(tr("Tagger"), TaggerBox(self.source))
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
            if (choice := tagger.choice()) is None:
                raise LexappError(tr("Choose a tagger. The Tagger menu makes one for any language."))
            self.rebuild(tr("Tagging"), retag=which.key or True, tagger=choice)

        dialog.finish(tr("Tag"), start)

    def _start(self, title: Message, work: Any, done: Any, staged: Path | None = None) -> None:
        if self.busy:
            raise LexappError(tr("A corpus is being built. Wait for it, or cancel it in the status bar."))

        def ended() -> None:
            self.busy = False
            self.busy_changed.emit()
            if staged:
                staged.unlink(missing_ok=True)

        self.busy = True
        self.busy_changed.emit()
        job = self._workspace.query(title=title)
        job.start(
            partial(self._workspace.project.run, work),
            lambda report: self._workspace.commands.run(partial(done, report)),
        )
        job.stopped.connect(ended)

    def build(
        self, sources: list[Path], language: str, name: str, keys: "Keys | None", **options: Any
    ) -> None:
        path = self.source.corpora.new_path(name)
        options |= {"profile": self._workspace.dictionary.profile(language), "keys": keys}

        def done(report: "BuildResult") -> None:
            self.source.attach(path, language, name, keys)
            self._tell(report)

        self._start(tr("Adding texts"), partial(_build, sources, path, options), done)

    def rebuild(self, title: Message, **options: Any) -> None:
        """The corpus can be searched meanwhile, and is replaced at the end."""
        corpus, link = self.source.required(), self.source.link
        assert link
        staged = link.path.with_name(f".{link.path.stem[:40]}.new.lexcorpus")
        options |= {"keys": corpus.keys, "output": staged, "profile": corpus.profile}

        def done(report: "BuildResult") -> None:
            self.source.release(link)
            try:
                staged.replace(link.path)
            finally:
                self.source.reopen()
            self._tell(report)

        self._start(title, partial(_rebuild, link.path, options), done, staged)

    def _tell(self, report: "BuildResult") -> None:
        self._workspace.tell(tr("The corpus has {:,} tokens.", report.tokens))
        if left_out := report.unreadable:
            more = [tr("…and {:,} more.", len(left_out) - 4)] if len(left_out) > 4 else []
            self._workspace.warn(together(tr("These were left out:"), *map(verbatim, left_out[:4]), *more))
