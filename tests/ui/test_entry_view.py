"""The entry as printed, beside the editor."""

from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtTest import QTest

from lexapp.messages import verbatim
from tests.publishing.entries import entry, node
from tests.ui.driving import open_entry, part, settle


def test_a_click_on_a_reference_opens_its_entry(qtbot, window):
    open_entry(qtbot, window, "bank")
    view = part(window, "entryPreview")
    found = view.document().find("shore")
    found.setPosition(found.selectionStart() + 2, QTextCursor.MoveMode.MoveAnchor)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect(found).center())
    settle(qtbot, window)
    assert view.toPlainText().startswith("shore")


def test_a_large_picture_is_shown_small(qtbot, window, tmp_path):
    Image.new("RGB", (900, 300), "red").save(tmp_path / "red.png")
    name = window.workspace.dictionary.media.add("red.png", (tmp_path / "red.png").read_bytes())
    red = entry("red", node("picture", name))
    window.workspace.change(verbatim("Add"), lambda project: project.dictionary.put(red))
    open_entry(qtbot, window, "red")
    shown = part(window, "entryPreview").viewport().grab().toImage()
    widths = (
        sum(shown.pixelColor(QPoint(x, y)) == QColor("red") for x in range(shown.width()))
        for y in range(0, shown.height(), 10)
    )
    assert max(widths) == 180
