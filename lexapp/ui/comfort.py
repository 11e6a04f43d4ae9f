"""The command palette, the list of shortcuts, the theme, the text size and the user's name."""

import getpass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QLineEdit

from lexapp.errors import LexappError
from lexapp.ui import theme
from lexapp.ui.chooser import Chooser, narrowed
from lexapp.ui.dialogs import FormDialog, ask_text

if TYPE_CHECKING:
    from lexapp.ui.window import MainWindow


def _name(action: QAction) -> str:
    return action.text().replace("&&", "&")


class Comfort(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._commands, self._settings = window, window.commands, window.settings
        add = window.commands.add
        add("palette", self.tr("Find a command…"), self._show_palette, "help", "Ctrl+Shift+P")
        add("shortcuts", self.tr("Keyboard shortcuts…"), self._show_shortcuts, "help")
        add("author", self.tr("Your name…"), self._ask_name, "file", group=8)
        for scheme, text in {
            "light": self.tr("Light"),
            "dark": self.tr("Dark"),
            "system": self.tr("Light or dark as the system is"),
        }.items():
            add(f"theme_{scheme}", text, partial(self._restyle, scheme), "view", group=5, checked=False)
        add("zoom_in", self.tr("Larger text"), partial(self._zoom, 1), "view", "Ctrl++; Ctrl+=", group=6)
        add("zoom_out", self.tr("Smaller text"), partial(self._zoom, -1), "view", "Ctrl+-", group=6)
        add("zoom_usual", self.tr("Usual text size"), partial(self._zoom, 0), "view", "Ctrl+0", group=6)
        self._restyle(self._settings.get("theme", "system"))

    def _restyle(self, scheme: str) -> None:
        self._settings.set("theme", scheme)
        theme.apply(scheme, self._settings.get("zoom", 0))
        for each in ("light", "dark", "system"):
            self._commands.actions[f"theme_{each}"].setChecked(each == scheme)
        if self._window.frame:
            self._window.workspace.fonts_changed.emit()

    def _zoom(self, step: int) -> None:
        self._settings.set("zoom", max(-3, min(self._settings.get("zoom", 0) + step, 12)) if step else 0)
        self._restyle(self._settings.get("theme", "system"))

    def _listed(self, only_enabled: bool) -> dict[str, str]:
        return {
            name: f"{_name(action)}\t{self._commands.keys(name)}"
            for name, action in self._commands.actions.items()
            if action.isVisible() and (action.isEnabled() or not only_enabled)
        }

    def _show_palette(self) -> None:
        actions = self._commands.actions
        Chooser(
            self._window,
            self.tr("Find a command"),
            partial(narrowed, self._listed(True)),
            lambda name: actions[name].trigger(),
        ).open()

    def _show_shortcuts(self) -> None:
        Chooser(
            self._window,
            self.tr("Keyboard shortcuts: choose one to change it"),
            partial(narrowed, self._listed(False)),
            self._change_keys,
        ).open()

    def _change_keys(self, name: str) -> None:
        action = self._commands.actions[name]
        usual = action.property("defaultKeys") or self.tr("none")
        dialog = FormDialog(
            self._window, _name(action), self.tr("Press the new keys. The usual ones are: {}").format(usual)
        )
        keys = dialog.add(self.tr("Shortcut"), QKeySequenceEdit(action.shortcut()))
        keys.setMaximumSequenceLength(1)
        keys.setClearButtonEnabled(True)
        if box := keys.findChild(QLineEdit):
            box.setPlaceholderText(self.tr("none"))
        keys.editingFinished.connect(dialog.confirm.setFocus)

        def change() -> None:
            pressed = keys.keySequence()
            for other in self._commands.actions.values():
                if other is not action and pressed in other.shortcuts():
                    raise LexappError(self.tr("“{}” has these keys. Press others.").format(_name(other)))
            self._commands.change_keys(name, pressed.toString(QKeySequence.SequenceFormat.PortableText))

        dialog.finish(self.tr("Change"), change)

    def _ask_name(self) -> None:
        def store(name: str) -> None:
            self._settings.set("author", name)
            if self._window.frame:
                self._window.workspace.dictionary.store.author = name

        current = self._settings.get("author") or getpass.getuser()
        ask_text(
            self._window,
            self.tr("Your name"),
            self.tr("The history shows your changes as by"),
            store,
            current,
        )
