"""The tagger in use: how good it is, where it comes from, its tags, and a sentence to try it on."""

import html

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from lexapp.errors import LexappError, explain
from lexapp.messages import Message, together, tr, verbatim
from lexapp.project.taggers.models import load_tagger, now_in_use
from lexapp.project.taggers.using import limit_word
from lexapp.readers import try_out
from lexapp.tagging import TaggedWord, Tagger
from lexapp.ui import menus, theme
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.rows import RowTable
from lexapp.ui.tagger.actions import TaggerActions
from lexapp.ui.tagger.kept import KeptTaggers
from lexapp.ui.widgets import button, column, label, named, row

_SURE = 0.8


def in_plain_words(percent: float | None) -> Message:
    if percent is None:
        return tr("Its accuracy has not been measured.")
    if percent >= 100:
        return tr("It made no mistake in the test.")
    return tr(
        "About 1 word in {words} gets the wrong tag ({percent:.1f}% right).",
        words=round(100 / (100 - percent)),
        percent=percent,
    )


def _marked_up(word: TaggedWord) -> str:
    """The word with its tag below the line; and its lemma and the tagger's doubt, where they are news."""
    remarks = [word.tag]
    if word.lemma and word.lemma != word.word.lower():
        remarks.append(word.lemma)
    colour = theme.colours().second_key
    if word.confidence < _SURE:
        remarks.append(f"{word.confidence:.0%}")
        colour = theme.colours().first_key
    said = f"&#8296;{html.escape(' '.join(remarks))}&#8297;"
    return f"{html.escape(word.word)}<sub style='color:{colour}'>{said}</sub>"


class Overview(QWidget):
    def __init__(self, actions: TaggerActions) -> None:
        super().__init__()
        self._actions = actions
        workspace = actions.workspace
        self._query = workspace.query(self)
        self._tagger: Tagger | None = None
        self.kept = KeptTaggers(actions)
        self.name = label(role="heading", wrap=True)
        self.quality = label(wrap=True)
        self._credit = label(role="muted", wrap=True)
        self.sentence = named(
            QLineEdit(placeholderText=tr("Type a sentence to try it")), tr("A sentence to try")
        )
        self.tagged = named(QTextBrowser(), tr("The sentence, tagged"))
        self.tagged.setFixedHeight(self.fontMetrics().height() * 4)
        self._tags = RowTable(tr("Tags"))
        commands = workspace.commands
        self._buttons = [
            button(tr("Tag the corpus"), commands[menus.APPLY_TAGGER].trigger),
            button(tr("Limit a word's tags…"), self._ask_word),
        ]
        self.setLayout(
            column(
                self.kept,
                self.name,
                self.quality,
                self._credit,
                row(*self._buttons, None),
                self.sentence,
                self.tagged,
                self._tags,
            )
        )
        self.kept.setFixedHeight(self.kept.sizeHint().height())
        self.sentence.textChanged.connect(self._try)
        actions.changed.connect(self._load)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if self.isVisible():
            project, language = self._actions.project, self._actions.language
            self.kept.refresh()
            self._query.start(lambda _: load_tagger(project, language), self._show, self._refused)

    def _refused(self, error: LexappError | OSError) -> None:
        self._show(None)
        self.name.setText(tr("The chosen tagger cannot be used"))
        self.quality.setText(explain(error))

    def _show(self, tagger: Tagger | None) -> None:
        self._tagger = tagger
        for widget in (*self._buttons, self.sentence):
            widget.setEnabled(bool(tagger))
        for emptied in (self._credit, self.tagged):
            emptied.clear()
        self._tags.fill((), [])
        if not tagger:
            self.name.setText(tr("This language has no tagger yet"))
            self.quality.setText(
                tr(
                    "Train one here from tagged text. If you have none, the Tagger menu makes one from "
                    "your dictionary, or from a related language."
                )
            )
            return
        about = tagger.about
        quality = [in_plain_words(about.accuracy.get("overall"))]
        if about.accuracy:
            quality.append(tr("Measured on {text}.", text=about.measured_on))
        self.name.setText(tr("In use: {name}", name=tagger.name))
        self.quality.setText(together(*quality, by=" "))
        if about.credit:
            licence = tr("Licence: {licence}", licence=about.licence)
            self._credit.setText(together(verbatim(about.credit), licence, by=" "))
        self._credit.setVisible(bool(about.credit))
        rows = [
            (tag, tagger.universal_tags.get(tag, ""), about.meanings.get(tag, ""))
            for tag in sorted(tagger.tags)
        ]
        self._tags.fill((tr("Tag"), tr("Universal"), tr("Meaning")), rows, (14, 10))
        for widget in (self.sentence, self.tagged):
            widget.setFont(self._actions.workspace.fonts.font(self._actions.language))
        self._try()

    def _try(self) -> None:
        if not (tagger := self._tagger):
            return
        tried = try_out(self.sentence.text(), tagger.profile)
        sentences = [[token[0] for token in tokens] for tokens in tried.tokens]
        words = [word for sentence in tagger.analyse(sentences) for word in sentence]
        direction = "rtl" if tagger.profile.right_to_left else "ltr"
        line = " ".join(map(_marked_up, words))
        self.tagged.setHtml(f"<p dir='{direction}' style='font-size:large'>{line}</p>")

    def _ask_word(self) -> None:
        if not (tagger := self._tagger):
            return
        limited = ", ".join(list(tagger.corrections)[:40])
        dialog = FormDialog(
            self,
            tr("Limit a word's tags"),
            tr("Limited so far: {words}", words=limited) if limited else "",
        )
        word = dialog.add(tr("The word"), QLineEdit())
        tags = dialog.add(
            tr("Its only tags"), QLineEdit(placeholderText=tr("tags with spaces between; none for any"))
        )
        word.textChanged.connect(
            lambda text: tags.setText(
                " ".join(tagger.corrections.get(text.strip()) or tagger.word_tags(text.strip()))
            )
        )

        def store() -> None:
            typed, allowed, language = word.text().strip(), tags.text().split(), self._actions.language
            # A mistake is shown in the dialog, where it can be put right.
            tagger.corrected({typed: allowed})
            self._actions.run(
                dialog.title,
                lambda _: limit_word(self._actions.project, language, typed, allowed),
                now_in_use,
            )

        dialog.finish(tr("Save"), store)
