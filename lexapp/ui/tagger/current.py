"""The tagger of the language being worked on: the project's own, or else the bundled one."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.taggers.models import keep_tagger, own_tagger
from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.dialogs import choose_file, choose_output

if TYPE_CHECKING:
    from lexapp.corpus import Keys
    from lexapp.tagging import Tagger


class CurrentTagger(QObject):
    changed = Signal()

    def __init__(self, panel: CorpusPanel) -> None:
        super().__init__(panel)
        self.panel, self.source, self.workspace = panel, panel.source, panel.workspace
        self._loaded: tuple[str, Tagger | None] | None = None
        self.source.changed.connect(self._forget)

    @property
    def language(self) -> str:
        return self.source.language

    @property
    def keys(self) -> "Keys | None":
        return self.source.corpus.keys if self.source.corpus else None

    def _forget(self) -> None:
        self._loaded = None
        self.changed.emit()

    def get(self, progress: Progress | None = None) -> "Tagger | None":
        """The first call reads a file, so views make it on a thread."""
        from lexapp.tagging import Tagger, bundled_models
        from lexapp.text.languages import base_language

        language, loaded = self.language, self._loaded
        if not loaded or loaded[0] != language:
            own = own_tagger(self.workspace.project, language, self.keys)
            bundled = base_language(language) in bundled_models()
            loaded = self._loaded = (
                language,
                Tagger.from_bytes(own) if own else Tagger.load(base_language(language)) if bundled else None,
            )
        return loaded[1]

    def required(self) -> "Tagger":
        if not (tagger := self.get()):
            raise LexappError(
                tr("There is no tagger for this language yet. The Tagger menu has three ways to make one.")
            )
        return tagger

    def keep(self, model: bytes, language: str, keys: "Keys | None") -> None:
        """`keys` are those of the corpus that it learnt from."""
        keep_tagger(self.workspace.project, language, model, keys)
        self._forget()

    def apply(self) -> None:
        from lexapp.project.taggers.annotation import apply_checked

        corpus = self.source.required()
        corpus.require_owner("change the corpus's texts")
        self.required()
        if corpus.notes("sentences"):
            apply_checked(corpus)
        self.panel.building.rebuild(
            tr("Tagging"),
            retag=True,
            tagger=own_tagger(self.workspace.project, self.language, self.keys) or "",
        )

    def open_file(self) -> None:
        from lexapp.tagging import Tagger

        if path := choose_file(self.panel, tr("Use a tagger"), tr("lexapp taggers (*.lextagger)")):
            name = Tagger.load(path).name
            self.keep(path.read_bytes(), self.language, None)
            self.workspace.tell(tr("The project now uses the tagger “{}”.", name))

    def save_file(self) -> None:
        if self.source.corpus:
            self.source.corpus.require_owner("export")
        tagger = self.required()
        if path := choose_output(
            self.panel,
            tr("Save the tagger"),
            f"{self.language}.lextagger",
            tr("lexapp taggers (*.lextagger)"),
        ):
            tagger.save(path)

    def export_corpus(self) -> None:
        from lexapp.project.taggers.training import export_corpus

        corpus = self.source.required()
        corpus.require_owner("export")
        kinds = tr("CoNLL-U (*.conllu);;Vertical (*.vrt);;word_TAG text (*.txt)")
        if path := choose_output(
            self.panel, tr("Export the tagged corpus"), f"{corpus.path.stem}.conllu", kinds
        ):
            self.workspace.query(title=tr("Exporting")).start(
                partial(self.workspace.project.run, partial(export_corpus, corpus.path, corpus.keys, path)),
                lambda _: self.workspace.tell(tr("Wrote {}", path)),
            )
