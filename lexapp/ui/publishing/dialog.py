"""The one dialog that publishes an edition as a book, a Word file or a website."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from lexapp.dictionary.reshaping import ESSENTIAL
from lexapp.messages import Message, together, tr
from lexapp.progress import Cancelled
from lexapp.project.publishing import Publication, publish
from lexapp.publishing.edition import EDITION, FULL, PAGES, Edition, editions
from lexapp.publishing.style import style_names
from lexapp.revisions.ids import new_id
from lexapp.ui.dialogs import ask_text, choose_folder, choose_output
from lexapp.ui.drop_downs import DropDown, field_labels
from lexapp.ui.finding.filter_editor import FilterChooser
from lexapp.ui.publishing.output_dialog import OutputDialog
from lexapp.ui.widgets import button, label, named, row
from lexapp.ui.workspace import Workspace

_PROBLEMS_SHOWN = 8


class PublishDialog(OutputDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, tr("Publish"))
        self._workspace, dictionary = workspace, workspace.dictionary
        self._editions, self._key = editions(dictionary), FULL
        self.setMinimumWidth(760)
        self.kind = self.add(
            tr("Make"),
            DropDown("", {"pdf": tr("A book (PDF)"), "docx": tr("A Word file"), "html": tr("A website")}),
        )
        self.edition = DropDown(tr("Edition"))
        self._remove = button(tr("Delete"), self._delete, "link")
        self.form.addRow(
            label(tr("Edition")),
            row(self.edition, button(tr("New edition…"), self._new, "link"), self._remove, None),
        )
        self._lines = {name: QLineEdit() for name in ("title", "subtitle", "authors", "imprint")}
        self._lines["title"].setPlaceholderText(dictionary.title)
        self._introduction = QPlainTextEdit(
            tabChangesFocus=True, placeholderText=tr("A paragraph a line. Begin a heading with “# ”.")
        )
        self._style = DropDown("", {"": tr("As in the preview"), **style_names(dictionary)})
        self._page, self._columns = (
            DropDown("", {name: name for name in PAGES}),
            QSpinBox(minimum=1, maximum=4),
        )
        self._direction = DropDown(
            "", {"": tr("Follow the text"), "ltr": tr("Left to right"), "rtl": tr("Right to left")}
        )
        self._abbreviations, self._reversal = (
            QCheckBox(tr("List the abbreviations")),
            QCheckBox(tr("Add an index from translations to headwords")),
        )
        self.entries, self.fields = FilterChooser(dictionary), QListWidget()
        for name, text in field_labels(dictionary.schema).items():
            if not dictionary.schema[name].private and dictionary.schema[name].role not in ESSENTIAL:
                QListWidgetItem(text, self.fields).setData(Qt.ItemDataRole.UserRole, name)
        captions = (tr("Title"), tr("Subtitle"), tr("Authors"), tr("Publisher and licence"))
        pages: dict[str, list[tuple[str, QWidget]]] = {
            tr("Pages"): [
                (tr("Style"), self._style),
                (tr("Page size"), self._page),
                (tr("Columns"), self._columns),
                (tr("Direction"), self._direction),
                ("", self._abbreviations),
                ("", self._reversal),
            ],
            tr("Front matter"): [
                *zip(captions, self._lines.values(), strict=True),
                (tr("Introduction"), self._introduction),
            ],
            tr("Entries and fields"): [(tr("Entries"), self.entries), (tr("Fields"), self.fields)],
        }
        tabs = QTabWidget()
        for title, rows in pages.items():
            form = QFormLayout(page := QWidget())
            for caption, widget in rows:
                form.addRow(label(caption), named(widget, caption) if caption else widget)
            tabs.addTab(page, title)
        self.body.addWidget(tabs)
        self.edition.activated.connect(self._switch)
        self._show(FULL)
        self.finish(tr("Publish…"), self._publish)

    def _show(self, key: str) -> None:
        self._key, edition = key, self._editions[key]
        self.edition.offer({key: each.name for key, each in self._editions.items()})
        self.edition.choose(key)
        self._remove.setVisible(key != FULL)
        for name, line in self._lines.items():
            line.setText(getattr(edition, name))
        self._introduction.setPlainText(edition.introduction)
        for box, value in (
            (self._style, edition.style),
            (self._page, edition.page),
            (self._direction, edition.direction),
        ):
            box.choose(value)
        self._columns.setValue(edition.columns)
        self._abbreviations.setChecked(edition.abbreviations)
        self._reversal.setChecked(edition.reversal)
        self.entries.set_filter(edition.entries)
        for item in map(self.fields.item, range(self.fields.count())):
            left_out = item.data(Qt.ItemDataRole.UserRole) in edition.left_out
            item.setCheckState(Qt.CheckState.Unchecked if left_out else Qt.CheckState.Checked)

    def _keep(self) -> Edition:
        """Store the edition as it is shown."""
        items = map(self.fields.item, range(self.fields.count()))
        title, subtitle, authors, imprint = (line.text() for line in self._lines.values())
        edition = replace(
            self._editions[self._key],
            title=title,
            subtitle=subtitle,
            authors=authors,
            imprint=imprint,
            entries=self.entries.filter(),
            left_out=tuple(
                item.data(Qt.ItemDataRole.UserRole)
                for item in items
                if item.checkState() == Qt.CheckState.Unchecked
            ),
            introduction=self._introduction.toPlainText(),
            style=self._style.key,
            page=self._page.key,
            columns=self._columns.value(),
            direction=self._direction.key,
            abbreviations=self._abbreviations.isChecked(),
            reversal=self._reversal.isChecked(),
        )
        if edition != self._editions[self._key]:
            self._store(self._key, edition)
        return edition

    def _store(self, key: str, edition: Edition | None) -> None:
        self._workspace.change(
            tr("Change an edition"), lambda project: project.dictionary.write(EDITION, key, edition)
        )
        self._editions = editions(self._workspace.dictionary)

    def _switch(self) -> None:
        key = self.edition.key
        self._keep()
        self._show(key)

    def _new(self) -> None:
        def make(name: str) -> None:
            self._store(key := new_id(), replace(self._keep(), name=name))
            self._show(key if key in self._editions else FULL)

        ask_text(self, tr("New edition"), tr("Name"), make)

    def _delete(self) -> None:
        self._store(self._key, None)
        self._show(FULL)

    def _publish(self) -> None:
        workspace, edition, kind = self._workspace, self._keep(), self.kind.key
        if kind == "html":
            path = choose_folder(self, tr("Folder for the website"))
        else:
            path = choose_output(
                self,
                self.windowTitle(),
                f"{workspace.project.path.stem}.{kind}",
                f"{self.kind.currentText()} (*.{kind})",
            )
        if path is None:
            raise Cancelled
        workspace.query(title=tr("Publishing")).start(
            lambda progress: publish(
                workspace.project, path, kind, edition=edition, replace=True, progress=progress
            ),
            partial(_published, workspace),
        )


def _published(workspace: Workspace, report: Publication) -> None:
    lines = [
        report.summary,
        *report.problems[:_PROBLEMS_SHOWN],
    ]
    offers = {tr("Open"): partial(QDesktopServices.openUrl, QUrl.fromLocalFile(report.path))}
    if len(report.problems) > _PROBLEMS_SHOWN:
        lines.append(tr("…and {0} more.", len(report.problems) - _PROBLEMS_SHOWN))
        offers[tr("Copy the list")] = partial(_copy, report.problems)
    workspace.warn(together(*lines), offers)


def _copy(lines: list[Message]) -> bool:
    QApplication.clipboard().setText("\n".join(lines))
    return True
