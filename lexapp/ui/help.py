"""The Help menu: the manual, the command palette, the shortcuts and the log."""

from functools import partial

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QLineEdit

from lexapp.errors import LexappError
from lexapp.log import log_path
from lexapp.messages import tr, verbatim
from lexapp.ui import menus
from lexapp.ui.chooser import ChooserDialog, narrowed
from lexapp.ui.commands import shortcut_text
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.manual import Manual
from lexapp.ui.shell import Shell


def _name(action: QAction) -> str:
    return action.text().replace("&&", "&")


class Help(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._commands = window, window.commands
        add = window.commands.add
        add(menus.MANUAL, lambda: Manual(window).show())
        add(menus.PALETTE, self._show_palette)
        add(menus.SHORTCUTS, self._show_shortcuts)
        add(menus.SHOW_LOG, self._show_log)

    def _show_log(self) -> None:
        log_path().touch()
        QDesktopServices.openUrl(QUrl.fromLocalFile(log_path()))
        self._window.statusBar().showMessage(tr("The log is {path}", path=log_path()), 10_000)

    def _listed(self, only_enabled: bool) -> dict[str, str]:
        return {
            name: f"{_name(action)}\t{shortcut_text(action)}"
            for name, action in self._commands.actions.items()
            if action.isVisible() and (action.isEnabled() or not only_enabled)
        }

    def _show_palette(self) -> None:
        actions = self._commands.actions
        ChooserDialog(
            self._window,
            tr("Find a command"),
            partial(narrowed, self._listed(True)),
            lambda name: actions[name].trigger(),
        ).open()

    def _show_shortcuts(self) -> None:
        ChooserDialog(
            self._window,
            tr("Keyboard shortcuts: choose one to change it"),
            partial(narrowed, self._listed(False)),
            self._change_keys,
        ).open()

    def _change_keys(self, name: str) -> None:
        action = self._commands.actions[name]
        usual = action.property("defaultKeys") or tr("none")
        dialog = FormDialog(
            self._window, verbatim(_name(action)), tr("Press the new keys. The usual ones are: {}", usual)
        )
        keys = dialog.add(tr("Shortcut"), QKeySequenceEdit(action.shortcut()))
        keys.setMaximumSequenceLength(1)
        keys.setClearButtonEnabled(True)
        if box := keys.findChild(QLineEdit):
            box.setPlaceholderText(tr("none"))
        keys.editingFinished.connect(dialog.confirm.setFocus)

        def change() -> None:
            pressed = keys.keySequence()
            for other in self._commands.actions.values():
                if other is not action and pressed in other.shortcuts():
                    raise LexappError(tr("“{}” has these keys. Press others.", _name(other)))
            self._commands.change_keys(name, pressed.toString(QKeySequence.SequenceFormat.PortableText))

        dialog.finish(tr("Change"), change)
