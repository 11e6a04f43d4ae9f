"""Everything the user can ask for by name: one list behind the menus, the palette and the shortcuts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.ui.settings import Settings

MenuName = Literal["file", "edit", "entry", "dictionary", "corpus", "tagger", "team", "view", "help"]


@dataclass(frozen=True)
class Command:
    # Lasting, since the user's own keys are stored under it.
    name: str
    text: Message
    menu: MenuName
    # Lines part a menu's groups.
    group: int = 0
    keys: str = ""


class Commands(QObject):
    # Sent before any command runs, so that typing is stored first.
    starting = Signal()
    # The error of a command.
    failed = Signal(object)

    def __init__(self, bar: QMenuBar, settings: Settings) -> None:
        super().__init__(bar)
        self._settings = settings
        self.actions: dict[str, QAction] = {}
        titles = {
            "file": tr("&File"),
            "edit": tr("&Edit"),
            "entry": tr("E&ntry"),
            "dictionary": tr("&Dictionary"),
            "corpus": tr("&Corpus"),
            "tagger": tr("&Tagger"),
            "team": tr("Tea&m"),
            "view": tr("&View"),
            "help": tr("&Help"),
        }
        self.menus: dict[str, QMenu] = {name: bar.addMenu(title) for name, title in titles.items()}
        self._tidy()

    def __getitem__(self, command: Command) -> QAction:
        return self.actions[command.name]

    def add(self, command: Command, act: Callable[[], object], *, checked: bool | None = None) -> QAction:
        name, keys, menu, group = command.name, command.keys, command.menu, command.group
        action = self.actions[name] = QAction(command.text, self)
        action.setObjectName(name)
        action.setProperty("defaultKeys", keys)
        action.setProperty("group", group)
        action.setProperty("menu", menu)
        action.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self._set_keys(action, self._settings.get(f"keys/{name}", keys))
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)
        action.triggered.connect(lambda: self.run(act))
        self.place(action, menu, group)
        return action

    def place(self, action: QAction, menu: MenuName, group: int) -> None:
        """Put an action, such as a submenu's, at the end of its group."""
        target = self.menus[menu]
        action.setProperty("group", group)
        if not any(other.property("group") == group for other in target.actions()):
            line = QAction(target)
            line.setSeparator(True)
            self._insert(target, line, group)
        self._insert(target, action, group)
        target.menuAction().setVisible(True)

    @staticmethod
    def _insert(menu: QMenu, action: QAction, group: int) -> None:
        action.setProperty("group", group)
        if later := [other for other in menu.actions() if other.property("group") > group]:
            menu.insertAction(later[0], action)
        else:
            menu.addAction(action)

    def run(self, act: Callable[[], object]) -> None:
        self.starting.emit()
        try:
            act()
        except (LexappError, OSError) as error:
            self.failed.emit(error)

    def keys(self, command: Command) -> str:
        """A command's shortcut, for a hint."""
        return shortcut_text(self[command])

    def change_keys(self, name: str, keys: str) -> None:
        self._settings.set(f"keys/{name}", keys)
        self._set_keys(self.actions[name], keys)

    @staticmethod
    def _set_keys(action: QAction, keys: str) -> None:
        action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        shown = shortcut_text(action)
        action.setToolTip(f"{action.iconText()} ({shown})" if shown else "")

    def keep_only(self, names: set[str]) -> None:
        """Remove the commands of a project that is closing."""
        for name in set(self.actions) - names:
            action = self.actions.pop(name)
            self.menus[action.property("menu")].removeAction(action)
            action.setShortcuts([])
            action.deleteLater()
        self._tidy()

    def _tidy(self) -> None:
        for menu in self.menus.values():
            menu.menuAction().setVisible(any(action in self.actions.values() for action in menu.actions()))


def shortcut_text(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
