"""Keys for letters that the keyboard lacks."""

import unicodedata
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QInputMethodEvent
from PySide6.QtWidgets import QApplication

from lexapp.dictionary import Change
from lexapp.messages import tr
from lexapp.ui.commands import Command
from lexapp.ui.frame import Frame
from lexapp.ui.widgets import literal

_KEYS = 9
_BUTTONS = 16


class Letters(QObject):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self._workspace = frame.workspace
        self._letters: list[str] = []
        self._actions: list[QAction] = []
        for place in range(_BUTTONS):
            keys = f"Alt+{place + 1}" if place < _KEYS else ""
            command = Command(f"letter_{place + 1}", tr("Special letter"), "edit", 9, keys)
            action = self._workspace.commands.add(command, partial(self._type, place))
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
            frame.add_tool(action)
            if key := frame.toolbar.widgetForAction(action):
                key.setProperty("letter", True)
            self._actions.append(action)
        self._workspace.changed.connect(self._show)
        self._show(Change("", everything=True))

    def _show(self, change: Change) -> None:
        if not change.touches("profile", "settings"):
            return
        dictionary = self._workspace.dictionary
        small = [
            letter for code in dictionary.languages for letter in dictionary.profile(code).special_letters
        ]
        self._letters = list(dict.fromkeys([*small, *map(str.upper, small)]))
        for place, action in enumerate(self._actions):
            action.setVisible(place < len(self._letters))
            if action.isVisible():
                letter = self._letters[place]
                sign = {"Mn": "◌" + letter, "Cf": "‹›"}.get(unicodedata.category(letter[0]), letter)
                name = unicodedata.name(letter[0], "").capitalize()
                action.setText(literal(tr("Type {}", sign)))
                action.setIconText(literal(sign))
                action.setToolTip(f"{name}  {action.shortcut().toString()}")

    def _type(self, place: int) -> None:
        if receiver := QApplication.focusWidget():
            event = QInputMethodEvent()
            event.setCommitString(self._letters[place])
            QApplication.sendEvent(receiver, event)
