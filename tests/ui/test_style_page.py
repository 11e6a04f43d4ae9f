"""Every control of Style of entries."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from lexapp.messages import verbatim
from lexapp.publishing.style import load_style, style_names
from tests.ui.choosing import choose, click_item, control, type_into
from tests.ui.driving import back_to, click, dialog, run, shoot
from tests.ui.keyboard import press, write


@pytest.fixture
def page(qtbot, window):
    return run(qtbot, window, "edit_style")


@pytest.fixture
def style(window):
    return lambda: load_style(window.workspace.dictionary)


def tick(box):
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(8, box.height() // 2))


def test_each_tick_box_changes_its_own_setting_and_is_undone(window, page, style):
    shoot(window, "style")
    click_item(page.fields, "Definition")
    first = style()
    for boxes, of in ((page.whole, style), (page.switches, lambda: style().fields["definition"])):
        for name, box in boxes.items():
            before = vars(of())
            tick(box)
            assert vars(of()) == before | {name: not before[name]}
    assert "lends money" not in page.sample.toPlainText()
    for _ in (*page.whole, *page.switches):
        press("Ctrl+Z")
    assert style() == first and "lends money" in page.sample.toPlainText()
    assert page.switches["hidden"].isChecked() is False


def test_a_fields_punctuation_size_colour_and_place(page, style):
    click_item(page.fields, "Definition")
    for name, text in (("before", "<"), ("between", "/"), ("after", ">")):
        type_into(page.marks[name], text)
    type_into(control(page, "Size"), "120")
    choose(control(page, "Colour"), "Grey")
    look = style().fields["definition"]
    assert (look.before, look.between, look.after, look.size, look.colour) == ("<", "/", ">", 120, "muted")
    assert "<a business that lends money>" in page.sample.toPlainText()
    row = page.fields.currentRow()
    place = style().order.index("definition")
    click(page, "Later")
    assert page.fields.currentRow() == row + 1
    click(page, "Earlier")
    click(page, "Earlier")
    assert page.fields.currentItem().text() == "Definition" and page.fields.currentRow() == row - 1
    assert style().order.index("definition") < place


def test_numbers_size_colour_fonts_and_wording(qtbot, window, page, style, monkeypatch):
    for level, kind in enumerate(("I", "1.1", "a"), 1):
        choose(control(page, f"Sense numbers, level {level}"), kind)
    QTest.keyClick(control(page, "Size of text"), Qt.Key.Key_Up)
    monkeypatch.setattr("lexapp.ui.publishing.style_page.QColorDialog.getColor", lambda *_: QColor("#aa0000"))
    click(page, "Colour…")
    click(page, "Fonts…")
    fonts = control(dialog(qtbot), "Afrikaans")
    choose(fonts, family := fonts.itemText(1))
    click(dialog(qtbot), "OK")
    back_to(qtbot, window)
    click(page, "Wording…")
    type_into(dialog(qtbot).findChild(QPlainTextEdit), "n. = s.nw.")
    click(dialog(qtbot), "OK")
    now = style()
    assert (now.numbering, now.size, now.accent) == (("I", "1.1", "a"), 9.5, "#aa0000")
    assert (now.fonts, now.wording) == ({"af": family}, {"n.": "s.nw."})
    assert "II" in page.sample.toPlainText()


def test_a_style_is_chosen_reset_copied_and_deleted(qtbot, window, page, style):
    choose(page.chosen, "School")
    school = style()
    tick(page.whole["tilde"])
    click(page, "Reset")
    assert style() == school and school.name == "School"
    click(page, "Save a copy")
    dialog(qtbot)
    write("Ours")
    press("Return")
    back_to(qtbot, window)
    assert style().name == page.chosen.currentText() == "Ours"
    click(page, "Delete")
    assert "Ours" not in style_names(window.workspace.dictionary).values()
    assert page.chosen.currentText() == style().name == "Compact"


def test_a_renamed_field_is_listed_under_its_new_name(window, page):
    def rename(project):
        project.dictionary.put_schema(project.dictionary.schema.changing("definition", label="Omskrywing"))

    window.workspace.change(verbatim("Rename"), rename)
    assert page.fields.findItems("Omskrywing", Qt.MatchFlag.MatchExactly)
