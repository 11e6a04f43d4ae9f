"""The theme, the text size and the user's name."""

import getpass
from functools import partial

from PySide6.QtCore import QObject

from lexapp.messages import tr
from lexapp.ui import menus, theme
from lexapp.ui.dialogs import ask_text
from lexapp.ui.shell import Shell


class Preferences(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._commands, self._settings = window, window.commands, window.settings
        add = window.commands.add
        add(menus.AUTHOR, self._ask_name)
        self._themes = {
            scheme: add(command, partial(self._restyle, scheme), checked=False)
            for scheme, command in (
                ("light", menus.THEME_LIGHT),
                ("dark", menus.THEME_DARK),
                ("system", menus.THEME_SYSTEM),
            )
        }
        add(menus.ZOOM_IN, partial(self._zoom, 1))
        add(menus.ZOOM_OUT, partial(self._zoom, -1))
        add(menus.ZOOM_USUAL, partial(self._zoom, 0))
        self._restyle(self._settings.get("theme", "system"))

    def _restyle(self, scheme: str) -> None:
        self._settings.set("theme", scheme)
        theme.apply(scheme, self._settings.get("zoom", 0))
        for each, action in self._themes.items():
            action.setChecked(each == scheme)
        if self._window.frame:
            self._window.workspace.fonts.changed.emit()

    def _zoom(self, step: int) -> None:
        self._settings.set("zoom", max(-3, min(self._settings.get("zoom", 0) + step, 12)) if step else 0)
        self._restyle(self._settings.get("theme", "system"))

    def _ask_name(self) -> None:
        def store(name: str) -> None:
            self._settings.set("author", name)
            if self._window.frame:
                self._window.workspace.dictionary.author = name

        current = self._settings.get("author") or getpass.getuser()
        ask_text(
            self._window,
            tr("Your name"),
            tr("The history shows your changes as by"),
            store,
            current,
        )
