"""The tagger in use: how good it is, where it comes from, its tags, and a sentence to try it on."""

import html

from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from lexapp.errors import LexappError, explain
from lexapp.messages import tr
from lexapp.readers import try_out
from lexapp.tagging import Tagger
from lexapp.ui import menus, theme
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.rows import RowTable
from lexapp.ui.tagger.current import CurrentTagger
from lexapp.ui.widgets import button, column, label, named, row


def in_plain_words(widget: QWidget, percent: float | None) -> str:
    if percent is None:
        return tr("Its accuracy has not been measured.")
    if percent >= 100:
        return tr("It made no mistake in the test.")
    return tr("About 1 word in {} gets the wrong tag ({:.1f}% right).", round(100 / (100 - percent)), percent)


class Overview(QWidget):
    def __init__(self, current: CurrentTagger) -> None:
        super().__init__()
        self._current, workspace = current, current.workspace
        self._query = workspace.query(self)
        self._tagger: Tagger | None = None
        self.name, self.quality, self._credit = (
            label(role="heading"),
            label(wrap=True),
            label(role="muted", wrap=True),
        )
        self.sentence = named(
            QLineEdit(placeholderText=tr("Type a sentence to try it")), tr("A sentence to try")
        )
        self.tagged = named(QTextBrowser(), tr("The sentence, tagged"))
        self.tagged.setFixedHeight(self.fontMetrics().height() * 5)
        self._tags = RowTable(tr("Tags"))
        actions = workspace.commands
        self._buttons = [
            button(tr("Tag the corpus"), actions[menus.APPLY_TAGGER].trigger),
            button(tr("Limit a word's tags…"), self._ask_word),
            button(tr("Save to a file…"), actions[menus.SAVE_TAGGER].trigger),
        ]
        self.setLayout(
            column(
                self.name,
                self.quality,
                self._credit,
                row(*self._buttons, None),
                self.sentence,
                self.tagged,
                self._tags,
            )
        )
        self.sentence.textChanged.connect(self._try)
        current.changed.connect(self._load)
        self._load()

    def _load(self) -> None:
        self._query.start(self._current.get, self._show, lambda error: self.quality.setText(explain(error)))

    def _show(self, tagger: Tagger | None) -> None:
        self._tagger = tagger
        for widget in (*self._buttons, self.sentence):
            widget.setEnabled(bool(tagger))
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
        measured = tr(" Measured on {}.", about.measured_on) if about.accuracy else ""
        self.name.setText(tr("In use: {}", tagger.name))
        self.quality.setText(in_plain_words(self, about.accuracy.get("overall")) + measured)
        self._credit.setText(f"{about.credit} {tr('Licence: {}', about.licence)}" if about.credit else "")
        rows = [
            (tag, tagger.universal_tags.get(tag, ""), about.meanings.get(tag, ""))
            for tag in sorted(tagger.tags)
        ]
        self._tags.fill((tr("Tag"), tr("Universal"), tr("Meaning")), rows, (14, 10))
        for widget in (self.sentence, self.tagged):
            widget.setFont(self._current.workspace.fonts.font(self._current.language))
        self._try()

    def _try(self) -> None:
        if not (tagger := self._tagger):
            return
        colours, sentences = (
            theme.colours(),
            [
                [token[0] for token in tokens]
                for tokens in try_out(self.sentence.text(), tagger.profile).tokens
            ],
        )
        words = [word for sentence in (tagger.analyse(sentences) if sentences else ()) for word in sentence]

        def shown(text: str, tag: str, lemma: str | None, confidence: float) -> str:
            more = f" {lemma}" * bool(lemma and lemma != text.lower()) + f" {confidence:.0%}" * (
                confidence < 0.8
            )
            colour = colours.second_key if confidence >= 0.8 else colours.first_key
            said = f"&#8296;{html.escape(tag + more)}&#8297;"
            return f"{html.escape(text)}<sub style='color:{colour}'>{said}</sub>"

        direction = "rtl" if tagger.profile.right_to_left else "ltr"
        line = " ".join(shown(w.word, w.tag, w.lemma, w.confidence) for w in words)
        self.tagged.setHtml(f"<p dir='{direction}' style='font-size:large'>{line}</p>")

    def _ask_word(self) -> None:
        if not (tagger := self._tagger):
            return
        limited = ", ".join(list(tagger.corrections)[:40])
        dialog = FormDialog(
            self,
            tr("Limit a word's tags"),
            tr("Limited so far: {}", limited) if limited else "",
        )
        word, tags = (
            dialog.add(tr("The word"), QLineEdit()),
            dialog.add(
                tr("gets only"),
                QLineEdit(placeholderText=tr("tags with spaces between; none for any")),
            ),
        )
        word.textChanged.connect(
            lambda text: tags.setText(
                " ".join(tagger.corrections.get(text.strip()) or tagger.word_tags(text.strip()))
            )
        )

        def store() -> None:
            if not word.text().strip():
                raise LexappError(tr("Type the word."))
            self._current.keep(
                tagger.corrected({word.text().strip(): tags.text().split()}).to_bytes(),
                self._current.language,
                self._current.keys,
            )

        dialog.finish(tr("Save"), store)
