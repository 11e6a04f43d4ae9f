"""Shortcuts under keyboard layouts that have no Latin letters, such as Persian and Pashto."""

import sys

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut, QWindow
from PySide6.QtWidgets import QApplication, QWidget

# The first X11 and Wayland key code of each row of keys, and what an English keyboard has there.
_ROWS = {10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 51: "\\ZXCVBNM,./"}
_ENGRAVED = {first + place: ord(key) for first, keys in _ROWS.items() for place, key in enumerate(keys)}
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def latin_key(event: QKeyEvent) -> int:
    """The key as an English keyboard names it, if the layout gives it a letter or digit of another script."""
    key = event.key()
    if key < 0x100 or key >= Qt.Key.Key_Escape:
        return key
    if chr(key).isdecimal():
        return ord(str(int(chr(key))))
    return _engraved(event) or key


def _engraved(event: QKeyEvent) -> int:
    if sys.platform == "win32":
        return event.nativeVirtualKey() if ord("0") <= event.nativeVirtualKey() <= ord("Z") else 0
    return _ENGRAVED.get(event.nativeScanCode(), 0) if sys.platform == "linux" else 0


class LatinShortcuts(QObject):
    """Qt does this itself only if a Latin layout is installed too, and then not for digits and signs.

    It watches the window that has the keyboard, which a key reaches only if it was no shortcut. A filter
    on the application would send every event of every widget through Python.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._watch)
        self._watch(application.focusWindow())

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        modifiers = event.modifiers()
        # Windows reports AltGr, which types letters, as Ctrl and Alt together.
        if not modifiers & _COMMAND or modifiers & _COMMAND == _COMMAND:
            return False
        key = latin_key(event)
        # These layouts also put signs on the shifted letter keys.
        if modifiers & Qt.KeyboardModifier.ShiftModifier and chr(_engraved(event)).isalpha():
            key = key if key < 0x100 and chr(key).isalpha() else _engraved(event)
        receiver = QApplication.focusWidget() or QApplication.activeWindow()
        if key == event.key() or receiver is None:
            return False
        override = QKeyEvent(QEvent.Type.ShortcutOverride, key, modifiers)
        override.ignore()
        QApplication.sendEvent(receiver, override)
        pressed = QKeySequence(QKeyCombination(modifiers, Qt.Key(key)))
        if override.isAccepted() or not _trigger(receiver, pressed):
            QApplication.sendEvent(receiver, QKeyEvent(QEvent.Type.KeyPress, key, modifiers))
        return True


def _trigger(receiver: QWidget, pressed: QKeySequence) -> bool:
    """Run the shortcut that is nearest to the widget with the keyboard, as far as a dialog's edge."""
    widget: QWidget | None = receiver
    while widget:
        for shortcut in widget.findChildren(QShortcut, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if shortcut.isEnabled() and pressed in list(shortcut.keys()):
                shortcut.activated.emit()
                return True
        actions = widget.actions()
        if widget.isWindow():
            everywhere = (Qt.ShortcutContext.WindowShortcut, Qt.ShortcutContext.ApplicationShortcut)
            actions += [each for each in widget.findChildren(QAction) if each.shortcutContext() in everywhere]
        for action in actions:
            if action.isEnabled() and pressed in action.shortcuts():
                action.trigger()
                return True
        widget = None if widget.isModal() else widget.parentWidget()
    return False
