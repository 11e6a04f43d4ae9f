"""The editor and the headword list under the mouse."""

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialogButtonBox

from lexapp.ui.editor.canvas import DRAGGED_PART
from tests.ui.driving import (
    back_to,
    choose_file,
    click,
    column,
    dialog,
    drag,
    drop_files,
    open_entry,
    part,
    pick_from,
    run,
    settle,
    texts,
)
from tests.ui.keyboard import press, write

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def editor(window, qtbot):
    open_entry(qtbot, window, "bank")
    return part(window, "entryEditor")


def click_sign(editor, text, place=0):
    sign = [each for each in editor.canvas.sheet.signs if each.text == text][place]
    QTest.mouseMove(editor.canvas, sign.rect.center())
    QTest.mouseClick(editor.canvas, LEFT, pos=sign.rect.center())


def box(editor, text):
    return next(each for each in editor.canvas.sheet.boxes if each.node.text == text)


def go_to(editor, text):
    editor.workspace.go_to(editor.tree.id, box(editor, text).node.id, edit=True)


def dragged(node):
    data = QMimeData()
    data.setData(DRAGGED_PART, node.id.encode())
    return data


def test_a_link_adds_to_the_sense_that_it_stands_in(window, editor):
    go_to(editor, "oewer")
    click_sign(editor, "+ example", -1)
    write("We sat on the bank.")
    assert texts(window, "example")[-1] == "We sat on the bank."
    assert "We sat on the bank." in [node.text for node in editor.canvas.sheet.cards[-1].node.walk()]


def test_a_click_beside_a_field_goes_to_it(window, editor):
    wanted = box(editor, "a business that lends money")
    QTest.mouseClick(editor.canvas, LEFT, pos=QPoint(1, wanted.rect.center().y()))
    assert window.workspace.selection.cursor.node_id == wanted.node.id


def test_the_menu_of_a_senses_number_moves_it(window, editor):
    click_sign(editor, "2")
    pick_from(QApplication.activePopupWidget(), "Move sense up")
    assert texts(window, "translation") == ["oewer", "wal", "bank"]


def test_the_context_menu_gives_a_reference_its_type(window, editor):
    reference = next(each for each in editor.canvas.sheet.boxes if each.node.field == "reference")
    point = reference.rect.center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, editor.canvas.mapToGlobal(point))
    QApplication.sendEvent(editor.canvas, event)
    pick_from(QApplication.activePopupWidget(), "Synonym")
    assert window.workspace.selection.entry.find(reference.node.id).attributes["type"] == "synonym"
    assert "bank" in [node.text for node in window.workspace.project.find("shore")[0].walk()]


@pytest.mark.parametrize(("where", "numbers"), [("top", ["1", "2"]), ("middle", ["1", "1.1"])])
def test_a_sense_is_dragged_before_or_into_another(window, editor, where, numbers):
    first, second = editor.canvas.sheet.cards
    point = (
        first.rect.center() if where == "middle" else QPoint(first.rect.center().x(), first.rect.top() + 2)
    )
    drag(editor.canvas, dragged(second.node), point)
    senses = list(window.workspace.dictionary.schema.senses(window.workspace.selection.entry))
    assert [number.replace("a", ".1") for number, _ in senses] == numbers
    assert senses[where == "middle"][1].id == second.node.id


def test_a_sense_is_dragged_onto_another_entry(window, editor):
    headwords = part(window, "headwordList")
    part(window, "headwordSearch").clear()
    row = headwords.model().index(column(headwords).index("shore"), 0)
    drag(headwords.viewport(), dragged(editor.canvas.sheet.cards[0].node), headwords.visualRect(row).center())
    assert texts(window, "translation") == ["kus", "strand", "bank"]


def test_a_dropped_picture_joins_the_entry_and_a_missing_one_is_asked_for(
    window, editor, tmp_path, monkeypatch
):
    for name in ("river.png", "lake.png"):
        Image.new("RGB", (40, 30), "red").save(tmp_path / name)
    drop_files(window, tmp_path / "river.png")
    assert texts(window, "picture") == ["river.png"]
    sign = next(each for each in editor.canvas.sheet.signs if each.style == "picture")
    assert editor.canvas.grab().toImage().pixelColor(sign.rect.topLeft() + QPoint(9, 9)).name() == "#ff0000"
    opened = []
    monkeypatch.setattr("lexapp.ui.editor.writing.QDesktopServices.openUrl", opened.append)
    click_sign(editor, "river.png")
    assert [url.fileName() for url in opened] == ["river.png"]
    window.workspace.dictionary.media.path("river.png").unlink()
    choose_file(monkeypatch, tmp_path / "lake.png")
    click_sign(editor, "river.png")
    assert texts(window, "picture") == ["lake.png"]


def test_marked_words_are_copied_with_their_marks(window, editor):
    go_to(editor, "wal")
    press("Ctrl+A", "Ctrl+I", "Ctrl+C", "End")
    write(" ")
    press("Ctrl+V")
    assert texts(window, "translation")[-1] == "wal wal"
    assert editor.current.node.spans[-1][1:3] == (7, "italic")


def test_words_are_marked_as_another_language(window, editor, qtbot):
    go_to(editor, "wal")
    press("Ctrl+A", "Ctrl+Shift+L")
    dialog(qtbot)
    write("nld")
    press("Return")
    assert [tuple(span) for span in editor.current.node.spans] == [(0, 3, "language", "nld")]


def test_details_change_a_fields_language(window, editor, qtbot):
    go_to(editor, "wal")
    details = run(qtbot, window, "details")
    details.findChild(QComboBox).setEditText("nl")
    click(details.findChild(QDialogButtonBox), "OK")
    back_to(qtbot, window)
    assert box(editor, "wal").node.language == "nl"


def test_arrows_leave_a_field_at_its_edge_and_an_empty_box_is_withdrawn(window, editor):
    go_to(editor, "a business that lends money")
    start = window.workspace.selection.cursor.node_id
    press("Down")
    assert window.workspace.selection.cursor.node_id != start
    boxes = len(editor.canvas.sheet.boxes)
    press("Ctrl+R")
    assert len(editor.canvas.sheet.boxes) == boxes + 1
    press("Ctrl+D")
    assert len(editor.canvas.sheet.boxes) == boxes


def test_the_list_narrows_to_entries_without_examples_and_back(window, qtbot):
    headwords = part(window, "headwordList")
    click(window, "No example")
    settle(qtbot, window)
    assert column(headwords) == ["bank²", "shore"]
    press("Ctrl+L")
    click(headwords.parent(), "All")
    assert column(headwords) == ["bank¹", "bank²", "shore"]
