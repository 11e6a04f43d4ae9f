"""Finding things in the real window, and the steps that many tests share."""

import os
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QPushButton, QWidget

from tests.ui.keyboard import press, write

LONG = 60_000


def part(window, name):
    return window.findChild(QWidget, name)


def dialog(qtbot, kind=QDialog):
    """The newest open dialog, once it has the keyboard."""

    def newest():
        shown = [
            each for each in QApplication.topLevelWidgets() if isinstance(each, kind) and each.isVisible()
        ]
        return (
            QApplication.activeModalWidget()
            if QApplication.activeModalWidget() in shown
            else next(iter(shown), None)
        )

    qtbot.waitUntil(lambda: newest() is not None)
    return _activated(qtbot, newest())


def _activated(qtbot, widget):
    if QApplication.platformName() != "offscreen":
        qtbot.wait(150)  # for the window manager
    with qtbot.waitActive(widget):
        widget.activateWindow()
    return widget


def back_to(qtbot, window):
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is None, timeout=LONG)
    _activated(qtbot, window)


def settle(qtbot, window):
    """Wait until no background work is left."""
    for _ in range(3):
        qtbot.waitUntil(lambda: not window.workspace.busy, timeout=LONG)
        qtbot.wait(10)
    if not QApplication.activeModalWidget():
        back_to(qtbot, window)


def command(qtbot, window, words):
    """Through the palette."""
    press("Ctrl+Shift+P")
    dialog(qtbot)
    write(words)
    press("Return")


def choose_file(monkeypatch, *paths):
    """File dialogs belong to the system, so their answer is given here."""
    waiting = list(map(str, paths))
    for name in ("getOpenFileName", "getOpenFileNames", "getExistingDirectory"):
        wrap = {"getOpenFileName": lambda p: (p, ""), "getOpenFileNames": lambda p: ([p], "")}.get(name, str)
        monkeypatch.setattr(
            f"lexapp.ui.dialogs.QFileDialog.{name}", lambda *_, wrap=wrap: wrap(waiting.pop(0))
        )
    monkeypatch.setattr("lexapp.ui.dialogs.QFileDialog.exec", lambda self: True)
    monkeypatch.setattr("lexapp.ui.dialogs.QFileDialog.selectedFiles", lambda self: [waiting.pop(0)])


def open_entry(qtbot, window, headword):
    press("Ctrl+L")
    write(headword)
    press("Return")
    settle(qtbot, window)


def new_entry(qtbot, window, headword, pos, *fields):
    press("Ctrl+N")
    write(headword)
    for text in (pos, *fields):
        press("Tab")
        write(text)
    press("Tab")
    settle(qtbot, window)


def column(view, place=0):
    model = view.model()
    return [model.index(row, place).data() for row in range(model.rowCount())]


def texts(window, role):
    workspace = window.workspace
    workspace.flushing.emit()
    return [node.text for node in workspace.dictionary.schema.below(workspace.selection.entry, role)]


def shoot(widget, name):
    """With LEXAPP_SHOTS naming a folder, the tests leave a picture of each screen there."""
    if folder := os.environ.get("LEXAPP_SHOTS"):
        QApplication.processEvents()
        widget.grab().save(str(Path(folder, f"{name}.png")))


def run(qtbot, window, name):
    """A command without a key, as its menu item does it."""
    window.commands.actions[name].trigger()
    qtbot.wait(20)
    if not QApplication.activeModalWidget():
        settle(qtbot, window)
    return QApplication.activeModalWidget() or window.frame.currentWidget()


def caught_up(qtbot, window):
    """Views wait for a pause before they ask."""
    qtbot.wait(260)
    settle(qtbot, window)


def click(widget, text):
    QApplication.processEvents()
    (found,) = [
        each
        for each in widget.findChildren(QAbstractButton)
        if each.text().replace("&", "").startswith(text) and each.isVisible()
    ]
    QTest.mouseClick(found, Qt.MouseButton.LeftButton, pos=QPoint(8, found.height() // 2))


def pick(widget, text, item):
    """An item of the menu that drops from a button."""
    (button,) = [
        each
        for each in widget.findChildren(QPushButton)
        if each.text().startswith(text) and each.menu() and each.isVisible()
    ]
    button.menu().popup(button.mapToGlobal(QPoint()))
    pick_from(button.menu(), item)


def pick_from(menu, item):
    action = next(each for each in menu.actions() if each.text().startswith(item))
    menu.setActiveAction(action)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    QApplication.processEvents()


def drag(widget, data, point=None):
    """The events that a widget gets when something is dragged onto it."""
    point = QPointF(point or widget.rect().center())
    how = (
        Qt.DropAction.MoveAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    for event in (
        QDragEnterEvent(point, *how),
        QDragMoveEvent(point, *how),
        QDropEvent(point, *how),
    ):
        QApplication.sendEvent(widget, event)


def drop_files(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    drag(window, data)
