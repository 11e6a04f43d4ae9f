"""Starting a dictionary."""

import re
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from lexapp.dictionary.templates import templates
from lexapp.errors import LexappError
from lexapp.project import Project
from lexapp.project.project import SUFFIX
from lexapp.ui.dialogs import FormDialog, choose_folder, last_folder
from lexapp.ui.drop_downs import DropDown, LanguageBox
from lexapp.ui.widgets import button, label, named, row


class NewProjectDialog(FormDialog):
    created = Signal(Path)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, parent.tr("New project"))
        self._templates = templates()
        self._title = self.add(self.tr("Title"), QLineEdit(placeholderText=self.tr("My dictionary")))
        self._language = self.add(
            self.tr("Headwords in"), LanguageBox(self.tr("Choose, or type a code such as ven"))
        )
        self._other = self.add(self.tr("Translated into"), LanguageBox(self.tr("No other language")))
        options = {
            "": self.tr("Standard"),
            **{key: self.tr(each.label) for key, each in self._templates.items()},
        }
        self._template = self.add(self.tr("Fields"), DropDown("", options))
        self._description = self.add("", label(role="muted", wrap=True))
        self._folder = named(QLineEdit(str(last_folder())), self.tr("Folder"))
        self.form.addRow(
            self.tr("Folder"), row(self._folder, button(self.tr("Choose…"), self._choose_folder))
        )
        self._template.currentIndexChanged.connect(self._describe)
        self._describe()
        self.finish(self.tr("Create"), self._create)

    def _describe(self) -> None:
        template = self._templates.get(self._template.key)
        self._description.setText(
            self.tr(template.description)
            if template
            else self.tr("You can add fields of your own at any time.")
        )

    def _choose_folder(self) -> None:
        if folder := choose_folder(self, self.tr("Folder for the project")):
            self._folder.setText(str(folder))

    def _create(self) -> None:
        if not (language := self._language.code()):
            raise LexappError(self.tr("Choose the language of the headwords."))
        title = self._title.text().strip() or self._title.placeholderText()
        others = [code for code in [self._other.code()] if code and code != language]
        path = Path(self._folder.text().strip()).expanduser() / (
            re.sub(r'[\\/:*?"<>|]+', " ", title).strip()[:80] + SUFFIX
        )
        template = self._templates.get(self._template.key)
        Project.create(
            path, language, others, title, template.schema(bool(others)) if template else None
        ).close()
        self.created.emit(path)
