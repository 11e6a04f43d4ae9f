"""Real clicks on drop-downs, lists and tabs."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTabBar, QWidget


def control(parent, name):
    widgets = (each for each in parent.findChildren(QWidget) if not isinstance(each, QLabel))
    return next(each for each in widgets if each.accessibleName() == name and each.isVisible())


def click_item(view, text, on_box=False):
    model = view.model()
    index = next(
        model.index(row, 0) for row in range(model.rowCount()) if model.index(row, 0).data().startswith(text)
    )
    view.scrollTo(index)
    place = view.visualRect(index)
    point = QPoint(place.left() + (10 if on_box else 40), place.center().y())
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)


def choose(box, text):
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(box.width() - 8, box.height() // 2))
    view = box.view()
    assert view.isVisible()
    row = next(row for row in range(box.count()) if box.itemText(row).startswith(text))
    view.setCurrentIndex(box.model().index(row, 0))
    QTest.keyClick(view, Qt.Key.Key_Return)
    QApplication.processEvents()


def open_tab(parent, text):
    bar = parent.findChild(QTabBar)
    place = next(place for place in range(bar.count()) if bar.tabText(place) == text)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())


def type_into(box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Tab)
