"""Starting a dictionary."""

import re
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from lexapp.dictionary.templates import templates
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project import Project
from lexapp.project.opened import SUFFIX
from lexapp.ui.dialogs import FormDialog, choose_folder, last_folder
from lexapp.ui.drop_downs import DropDown, LanguageBox
from lexapp.ui.widgets import button, label, named, row


class NewProjectDialog(FormDialog):
    created = Signal(Path)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("New project"))
        self._templates = templates()
        self._title = self.add(tr("Title"), QLineEdit(placeholderText=tr("My dictionary")))
        self._language = self.add(tr("Headwords in"), LanguageBox(tr("Choose, or type a code such as ven")))
        self._other = self.add(tr("Translated into"), LanguageBox(tr("No other language")))
        options = {
            "": tr("Standard"),
            **{key: each.label for key, each in self._templates.items()},
        }
        self._template = self.add(tr("Fields"), DropDown("", options))
        self._description = self.add("", label(role="muted", wrap=True))
        self._folder = named(QLineEdit(str(last_folder())), tr("Folder"))
        self.form.addRow(tr("Folder"), row(self._folder, button(tr("Choose…"), self._choose_folder)))
        self._template.currentIndexChanged.connect(self._describe)
        self._describe()
        self.finish(tr("Create"), self._create)

    def _describe(self) -> None:
        template = self._templates.get(self._template.key)
        self._description.setText(
            template.description if template else tr("You can add fields of your own at any time.")
        )

    def _choose_folder(self) -> None:
        if folder := choose_folder(self, tr("Folder for the project")):
            self._folder.setText(str(folder))

    def _create(self) -> None:
        if not (language := self._language.code()):
            raise LexappError(tr("Choose the language of the headwords."))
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
