"""The three query notations on one page. A click puts an example in the query box."""

import html

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from lexapp.messages import Message, tr
from lexapp.ui import theme
from lexapp.ui.widgets import column


class CheatSheet(QDialog):
    # A query and its mode.
    chosen = Signal(str, str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("How to search"))
        self.resize(680, 640)
        self._examples: list[tuple[str, str]] = []
        self.page = QTextBrowser(openLinks=False)
        self.page.document().setDocumentMargin(14)
        self.page.setHtml("".join(self._section(*section) for section in self._sections()))
        self.page.anchorClicked.connect(self._choose)
        self.setLayout(column(self.page))

    def _choose(self, link: QUrl) -> None:
        self.chosen.emit(*self._examples[int(link.fragment())])

    def _section(self, mode: str, title: str, examples: dict[str, Message]) -> str:
        rows, look = [], f"text-decoration:none; font-family:monospace; color:{theme.colours().accent}"
        for query, meaning in examples.items():
            link = f"<a href='#{len(self._examples)}' style='{look}'>{html.escape(query)}</a>"
            rows.append(f"<tr><td width='55%'>{link}</td><td>{html.escape(meaning)}</td></tr>")
            self._examples.append((query, mode))
        return f"<h4>{html.escape(title)}</h4><table width='100%' cellpadding='2'>{''.join(rows)}</table>"

    def _sections(self) -> list[tuple[str, str, dict[str, Message]]]:
        simple = {
            "take care": tr("a word or a phrase"),
            "un*able": tr("* is any letters"),
            "b?t": tr("? is one letter"),
            "take * of": tr("a lone * is any one word"),
            "go|went|gone": tr("any of these"),
            "{take}": tr("all forms of a lemma"),
            "work_VERB": tr("a word with a tag"),
            "_ADJ {work}_NOUN": tr("any adjective, then the noun work"),
            "what\\?": tr("\\ makes the next sign an ordinary one"),
        }
        regex = {
            "colou?rs?": tr("each word is a regular expression"),
            ".{3,}ness": tr("it must match the whole word"),
            "(re|un).+_V.*": tr("so is each tag"),
        }
        cql = {
            '[lemma="take"] []{0,3} "of"': tr("up to three words between"),
            '[word="work.*" & tag!="NOUN"]': tr("& and, | or, ! not"),
            '[upos="DET"] [upos="ADJ"]* [upos="NOUN"]': tr("? * + {n,m} repeat a token or group"),
            '"cafe"%cd': tr("%c ignores case, %d accents"),
            '<s> "But"': tr("<s> and </s> are a sentence's ends"),
            '"bank" within <text genre="news"/>': tr("only in some texts"),
        }
        return [
            ("simple", tr("Simple: capitals do not matter"), simple),
            ("regex", tr("Regex: the same, with regular expressions"), regex),
            ("cql", tr("CQL: the language of CQP and Sketch Engine; capitals matter"), cql),
        ]
