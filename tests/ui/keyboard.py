"""Real key presses, sent to whichever widget has the keyboard."""

from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def _receiver():
    QApplication.processEvents()
    return QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()


def press(*keys):
    """press("Ctrl+N", "Return")"""
    for each in keys:
        combination = QKeySequence(each)[0]
        QTest.keyClick(_receiver(), combination.key(), combination.keyboardModifiers())
    QApplication.processEvents()


def write(text):
    """QTest cannot press letters outside ASCII, so those come as an input method would send them."""
    for letter in text:
        if letter.isascii():
            QTest.keyClicks(_receiver(), letter)
        else:
            event = QInputMethodEvent()
            event.setCommitString(letter)
            QApplication.sendEvent(QApplication.focusWidget(), event)
    QApplication.processEvents()
