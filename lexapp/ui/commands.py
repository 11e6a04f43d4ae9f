"""Everything the user can ask for by name: one list behind the menus, the palette and the shortcuts."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from lexapp.errors import LexappError, explain
from lexapp.ui.settings import Settings

MenuName = Literal["file", "edit", "entry", "dictionary", "corpus", "tagger", "team", "view", "help"]


class Commands(QObject):
    # Sent before any command runs, so that typing is stored first.
    starting = Signal()
    failed = Signal(str)

    def __init__(self, bar: QMenuBar, settings: Settings) -> None:
        super().__init__(bar)
        self._settings = settings
        self.actions: dict[str, QAction] = {}
        titles = {
            "file": self.tr("&File"),
            "edit": self.tr("&Edit"),
            "entry": self.tr("E&ntry"),
            "dictionary": self.tr("&Dictionary"),
            "corpus": self.tr("&Corpus"),
            "tagger": self.tr("&Tagger"),
            "team": self.tr("Tea&m"),
            "view": self.tr("&View"),
            "help": self.tr("&Help"),
        }
        self.menus: dict[str, QMenu] = {name: bar.addMenu(title) for name, title in titles.items()}
        self._tidy()

    def add(
        self,
        name: str,
        text: str,
        act: Callable[[], object],
        menu: MenuName,
        keys: str = "",
        *,
        group: int = 0,
        checked: bool | None = None,
    ) -> QAction:
        """`name` is lasting, since the user's own keys are stored under it. Lines part a menu's groups."""
        action = self.actions[name] = QAction(text, self)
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
            self.failed.emit(explain(error))

    def keys(self, name: str) -> str:
        """A command's shortcut, for a hint."""
        return self.actions[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def change_keys(self, name: str, keys: str) -> None:
        self._settings.set(f"keys/{name}", keys)
        self._set_keys(self.actions[name], keys)

    @staticmethod
    def _set_keys(action: QAction, keys: str) -> None:
        action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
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
