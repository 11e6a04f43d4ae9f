"""What the parts of the annotation page share: the sentence on show, and the work in the background."""

from PySide6.QtCore import QObject, Signal

from lexapp.errors import LexappError, explain
from lexapp.messages import Message, tr, verbatim
from lexapp.project.taggers.annotation import Annotation, Guidance
from lexapp.project.taggers.learning import Learnt
from lexapp.project.taggers.sentences import Sentence
from lexapp.ui.tagger.actions import TaggerActions
from lexapp.ui.tagger.sentence import SentenceTable


class Sitting(QObject):
    # The status, the curve or the tag set may differ.
    changed = Signal()

    def __init__(self, parent: QObject, actions: TaggerActions) -> None:
        super().__init__(parent)
        self._actions = actions
        self.workspace = actions.workspace
        self.table = SentenceTable()
        self._loading = self.workspace.query(self)
        self.learning = self.workspace.query(self)
        self._annotation: Annotation | None = None
        # What the last learning came to, or why something could not be done.
        self.remark: Message | None = None

    @property
    def is_ready(self) -> bool:
        return bool(self._actions.source.corpus and self._annotation and self._annotation.guidance.tags)

    @property
    def annotation(self) -> Annotation:
        if not (self._annotation and self._annotation.guidance.tags):
            self._actions.source.required()
            raise LexappError(tr("There is no sentence to work on."))
        return self._annotation

    def reload(self) -> None:
        """The tagger and the shortlists, and more sentences if they run low."""
        source = self._actions.source
        # A corpus that has been locked must not stay on show.
        open_link = source.link.id if source.link and not source.problem else None
        if self._annotation and self._annotation.link.id != open_link:
            self.learning.cancel()
            self._annotation = self.remark = None
            self.show(None)
        if not (source.corpus and source.link):
            self._loading.cancel()
            self.changed.emit()
            return
        self._annotation = self._annotation or Annotation(self.workspace.project, source.link)
        self._loading.start(self._annotation.gather, self._follow, self._refused)

    def _follow(self, guidance: Guidance) -> None:
        assert self._annotation
        earlier = self._annotation.guidance
        self._annotation.follow(guidance)
        font = self.workspace.fonts.font(self._annotation.link.language)
        self.table.setFont(font)
        self.table.running.setFont(font)
        if not self.table.sentence.words:
            self.show(self._annotation.next())
        elif self.table.is_untouched or (guidance.tagger and not earlier.tagger):
            self.show(self.table.unsuggested)
        self.changed.emit()

    def _refused(self, error: LexappError | OSError) -> None:
        self.remark = verbatim(explain(error))
        self.changed.emit()

    def show(self, sentence: Sentence | None) -> None:
        if sentence:
            self.table.show_sentence(sentence, self.annotation.options(sentence))
        else:
            self.table.show_sentence(Sentence("", [], [], []), [])

    def skip(self) -> None:
        self.show(self.annotation.next(self.table.sentence))
        if self.annotation.runs_low and not self._loading.busy:
            self.reload()

    def go_back(self) -> None:
        if earlier := self.annotation.back(self.table.sentence):
            self.show(earlier)

    def accept(self) -> None:
        self.annotation.accept(self.table.sentence)
        self.skip()
        self.changed.emit()
        if self.annotation.should_learn and not self.learning.busy:
            self.learn()

    def learn(self) -> None:
        annotation = self.annotation

        def done(learnt: Learnt) -> None:
            annotation.take_up(learnt)
            self.remark = learnt.message
            self._actions.changed.emit()

        self.learning.start(annotation.learn, done, self._refused)
