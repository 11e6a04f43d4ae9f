"""Small dialogs: a form, a line of text, and files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from lexapp.errors import LexappError, explain
from lexapp.log import log_failure
from lexapp.messages import Message, tr
from lexapp.ui.settings import Settings
from lexapp.ui.widgets import W, button, column, label, named, row


def ask_text(
    parent: QWidget, title: Message, prompt: str, done: Callable[[str], object], text: str = ""
) -> None:
    dialog = FormDialog(parent, title)
    box = dialog.add(prompt, QLineEdit(text))
    box.selectAll()
    dialog.finish(tr("OK"), lambda: box.text().strip() and done(box.text().strip()))


class FormDialog(QDialog):
    """Labelled controls above Cancel and one action. If the action fails, the dialog stays and says why."""

    def __init__(self, parent: QWidget, title: Message, note: str = "") -> None:
        super().__init__(parent)
        self.title = title
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.problem = label(role="error", wrap=True)
        self.body = column(self.form, margin=16)
        if note:
            self.body.insertWidget(0, label(note, "muted", wrap=True))
        self.setLayout(self.body)
        self._act: Callable[[], object] = lambda: None
        self.confirm = button("", self._confirm)

    def add(self, caption: str, widget: W) -> W:
        self.form.addRow(label(caption), named(widget, caption) if caption else widget)
        return widget

    def finish(self, verb: str, act: Callable[[], object]) -> None:
        """Add the buttons, and show the dialog."""
        self._act = act
        self.confirm.setText(verb)
        ending = row(self.problem, button(tr("Cancel"), self.reject), self.confirm)
        ending.setStretch(0, 1)
        self.body.addLayout(ending)
        self.confirm.setDefault(True)
        self.open()

    def complain(self, error: LexappError | OSError) -> None:
        log_failure(error)
        self.problem.setText(explain(error))

    def _confirm(self) -> None:
        try:
            self._act()
        except (LexappError, OSError) as error:
            self.complain(error)
        else:
            self.accept()


def last_folder() -> Path:
    return Path(Settings().get("folder") or Path.home())


def choose_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(last_folder()), kinds)[0])


def choose_files(parent: QWidget, title: str, kinds: str) -> list[Path]:
    names = QFileDialog.getOpenFileNames(parent, title, str(last_folder()), kinds)[0]
    return list(filter(None, map(_chosen, names)))


def choose_folder(parent: QWidget, title: str) -> Path | None:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, str(last_folder())))


def choose_table(parent: QWidget, name: str) -> Path | None:
    kinds = tr("Excel workbook (*.xlsx);;CSV (*.csv);;Text (*.txt)")
    return choose_output(parent, tr("Export"), f"{name}.xlsx", kinds)


def choose_output(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """`kinds` is a Qt name filter. A name typed without an ending gets that of the chosen kind."""
    dialog = QFileDialog(parent, title, str(last_folder() / name), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(
        lambda kind: dialog.setDefaultSuffix(kind.partition("*.")[2].rstrip(")").split(" ")[0])
    )
    chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _chosen(chosen)


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    Settings().set("folder", str(Path(name).parent))
    return Path(name)
