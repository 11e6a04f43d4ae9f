"""The font and size of each of the project's languages."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QGridLayout, QSpinBox

from lexapp.messages import tr
from lexapp.ui.widgets import button, column, label, named, row
from lexapp.ui.workspace import Workspace


class FontsDialog(QDialog):
    """Each choice takes effect at once, so that it can be judged on real text."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Fonts by language"))
        self.setMinimumWidth(560)
        self._workspace = workspace
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        for language in workspace.project.languages():
            self._add_language(language)
        self.setLayout(column(self._grid, None, row(None, button(tr("Close"), self.accept)), margin=16))

    def _add_language(self, language: str) -> None:
        workspace = self._workspace
        profile, font, usual = (
            workspace.dictionary.profile(language),
            workspace.fonts.font(language),
            QApplication.font(),
        )
        family = named(QComboBox(), tr("Font for {}", profile.name))
        family.addItem(tr("The window's font"), "")
        for name in QFontDatabase.families():
            family.addItem(name, name)
        family.setCurrentIndex(
            0 if font.family() == usual.family() else max(0, family.findData(font.family()))
        )
        size = QSpinBox(minimum=60, maximum=250, singleStep=5, suffix=" %")
        size.setObjectName(f"fontSize-{language}")
        size.setAccessibleName(tr("Size for {}", profile.name))
        size.setValue(round(100 * font.pointSizeF() / usual.pointSizeF()))
        size.setKeyboardTracking(False)
        sample = label(" ".join(profile.alphabet[:60]), wrap=True)
        sample.setFont(font)

        def apply() -> None:
            workspace.fonts.set_font(language, family.currentData(), size.value())
            sample.setFont(workspace.fonts.font(language))

        family.currentIndexChanged.connect(apply)
        size.valueChanged.connect(apply)
        line = self._grid.rowCount()
        for place, widget in enumerate((label(profile.name, "heading"), family, size)):
            self._grid.addWidget(widget, line, place)
        self._grid.addWidget(sample, line + 1, 1, 1, 2)
