"""The pages and dialogs for the whole dictionary: checks, tables, fields, languages and preferences."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QSpinBox

from lexapp import Project
from lexapp.progress import silent
from lexapp.ui import menus
from lexapp.ui.checks.live_checks import LiveChecks
from lexapp.ui.finding.filter_editor import ConditionRow
from lexapp.ui.workspace import Bulk
from tests.publishing.entries import entry, node, sense, store
from tests.team.copies import all_texts
from tests.ui.driving import (
    LONG,
    back_to,
    caught_up,
    choose_file,
    click,
    column,
    dialog,
    drop_files,
    open_entry,
    part,
    pick,
    run,
    settle,
    texts,
)
from tests.ui.keyboard import press, write


def page(qtbot, window, command):
    shown = run(qtbot, window, command.name)
    caught_up(qtbot, window)
    return shown


def listed(window):
    return column(part(window, "headwordList"))


@pytest.fixture
def faulty(show, qtbot, project):
    """The window on one sound entry, and one whose reference leads nowhere."""
    store(
        project,
        entry("shore", node("pos", "noun"), sense("kus")),
        entry("bank", node("pos", "noun"), sense("oewer"), node("reference", "gone", target="0" * 32)),
    )
    settle(qtbot, window := show(project.path))
    return window


def test_problems_lead_to_their_entries_and_checks_can_be_switched_off(faulty, qtbot):
    checks = page(qtbot, faulty, menus.CHECKS)
    checks.kind.choose("reference")
    checks.kind.activated.emit(0)
    click(checks, "Show in the headword list")
    assert listed(faulty) == ["bank"]
    caught_up(qtbot, faulty)
    live = faulty.findChild(LiveChecks)
    click(live, "⚠")
    assert faulty.workspace.selection.cursor.node_id == live.problems[0].node_id
    click(page(qtbot, faulty, menus.CHECKS), "Choose checks")
    form = dialog(qtbot)
    for box in form.findChildren(QComboBox):
        box.choose("off")
    click(form, "OK")
    caught_up(qtbot, faulty)
    assert checks.status.text() == "No problems found."


def test_a_number_of_the_progress_table_lists_its_entries(window, qtbot):
    table = page(qtbot, window, menus.PROGRESS).table
    headings = [
        table.model().headerData(at, Qt.Orientation.Horizontal) for at in range(table.model().columnCount())
    ]
    table.setCurrentIndex(table.model().index(0, headings.index("Checked")))
    press("Return")
    assert listed(window) == ["bank¹"]


def test_finding_opens_the_entry_at_the_place_and_explains_a_bad_pattern(window, qtbot):
    finding = page(qtbot, window, menus.FIND)
    finding.how.choose("regex")
    write("str(")
    caught_up(qtbot, window)
    assert column(finding.table) == []
    assert "regular expression" in finding.status.text()
    write("and)")
    caught_up(qtbot, window)
    press("Return", "Return")
    selection = window.workspace.selection
    assert selection.entry.find(selection.cursor.node_id).text == "strand"


def test_a_filter_travels_as_a_file_and_lists_its_entries(window, qtbot, monkeypatch, tmp_path):
    table = page(qtbot, window, menus.FILTERS)
    click(table, table.editor.add_button.text().replace("&", ""))
    condition = table.editor.findChild(ConditionRow)
    condition.test.choose("present")
    condition.field.choose("example")
    condition.field.activated.emit(0)
    pick(table, "Columns", "Example")
    caught_up(qtbot, window)
    assert column(table.table, table.table.model().columnCount() - 1) == [
        "The bank agreed to lend us half the price."
    ]
    choose_file(monkeypatch, tmp_path / "quoted.json", tmp_path / "quoted.json")
    pick(table, "More", "Export the filter")
    pick(table, "More", "Import a filter")
    assert table.saved.currentText() == "quoted"
    window.frame.tabCloseRequested.emit(1)
    assert window.frame.count() == 1
    pick(window, "Filters…", "quoted")
    settle(qtbot, window)
    assert listed(window) == ["bank¹"]
    pick(page(qtbot, window, menus.FILTERS), "More", "Delete the filter")
    caught_up(qtbot, window)
    assert table.saved.count() == 1


def test_a_field_is_changed_moved_and_loses_an_unused_value(window, qtbot):
    fields, dictionary = page(qtbot, window, menus.EDIT_SCHEMA), window.workspace.dictionary
    before = dictionary.schema
    fields.fields.setCurrentItem(fields.fields.findItems("Status", Qt.MatchFlag.MatchExactly)[0])
    click(fields, "Required")
    click(fields, "Up")
    pick(fields, before["entry"].label, "Example")
    settle(qtbot, window)
    fields.choices.table.selectRow(1)
    removed = column(fields.choices.table)[1]
    click(fields.choices, "Remove")
    settle(qtbot, window)
    assert dictionary.schema == before
    click(fields, "Apply")
    after = dictionary.schema
    assert after["status"].required
    assert "example" in after["status"].parents
    assert removed not in after["status"].choices
    assert list(after.fields).index("status") < list(before.fields).index("status")


def test_a_translation_without_an_entry_is_drafted_from_either_place(window, qtbot):
    open_entry(qtbot, window, "shore")
    press("F4")
    caught_up(qtbot, window)
    linked = window.frame.side.currentWidget().table
    linked.selectRow(column(linked).index("kus"))
    press("Return")
    assert window.workspace.project.find("kus", "af")
    missing = page(qtbot, window, menus.MISSING_TRANSLATIONS)
    missing.table.selectRow(column(missing.table).index("wal"))
    click(missing, "Draft entries for those")
    assert window.workspace.project.find("wal", "af")
    assert not window.workspace.project.find("oewer", "af")


def test_an_edited_alphabet_is_tried_out_and_reorders_the_list(window, qtbot):
    editor = run(qtbot, window, "edit_profile")
    editor.fields["alphabet"].widget.setPlainText("s b a n k")
    editor.sample.setPlainText("bank shore")
    qtbot.waitUntil(lambda: "shore · bank" in " ".join(editor.outcome.toPlainText().split()))
    editor.fields["clitics"].widget.setPlainText("(")
    qtbot.waitUntil(lambda: bool(editor.problem.text()))
    click(editor, "Save")
    assert editor.isVisible()
    click(editor, "Back to the standard")
    editor.fields["alphabet"].widget.setPlainText("s b a n k")
    click(editor, "Save")
    back_to(qtbot, window)
    settle(qtbot, window)
    assert listed(window) == ["shore", "bank¹", "bank²"]


@pytest.mark.parametrize("language", ["fa", "nso", "zu", "ps", "ms", "en"])
def test_saving_an_untouched_profile_changes_nothing(show, qtbot, tmp_path, language):
    Project.create(tmp_path / "p.lexproject", language).close()
    window = show(tmp_path / "p.lexproject")
    click(run(qtbot, window, "edit_profile"), "Save")
    assert not window.workspace.changing


def test_a_languages_font_size_takes_effect_at_once(window, qtbot):
    usual = window.workspace.fonts.font("af").pointSizeF()
    fonts = run(qtbot, window, "choose_fonts")
    fonts.findChild(QSpinBox, "fontSize-af").setValue(200)
    click(fonts, "Close")
    assert window.workspace.fonts.font("af").pointSizeF() == 2 * usual


def test_a_shortcut_works_under_a_persian_layout(window, monkeypatch):
    monkeypatch.setattr("lexapp.ui.languages.layouts.sys.platform", "linux")
    # The key of N, which gives د there.
    event = QKeyEvent(QEvent.Type.KeyPress, ord("د"), Qt.KeyboardModifier.ControlModifier, 57, 0, 0)
    QApplication.sendEvent(window.windowHandle(), event)
    assert len(listed(window)) == 4


def test_the_users_name_goes_into_the_history(window, qtbot):
    run(qtbot, window, "author")
    dialog(qtbot)
    write("second editor")
    press("Return")
    back_to(qtbot, window)
    open_entry(qtbot, window, "shore")
    write("s")
    assert texts(window, "headword") == ["shores"]
    assert "second editor" in column(page(qtbot, window, menus.CHANGES).table, 2)[0]


def test_the_manual_finds_words_on_its_page(window, qtbot):
    press("F1")
    manual = dialog(qtbot)
    manual.findChild(QLineEdit).setFocus()
    write("tutorial")
    press("Return")
    assert manual.page.textCursor().selectedText().lower() == "tutorial"
    manual.close()


def test_a_dropped_project_is_opened_and_then_among_the_recent(show, qtbot, project, tmp_path):
    window = show()
    drop_files(window, tmp_path / "notes.txt")
    assert "open a project first" in window.notices.messages[0]
    drop_files(window, project.path)
    assert window.workspace.project.path == project.path
    run(qtbot, window, "open_sample")
    assert "Sample" in window.windowTitle()
    recent = next(action.menu() for action in window.commands.menus["file"].actions() if action.menu())
    recent.aboutToShow.emit()
    recent.actions()[1].trigger()
    assert window.workspace.project.path == project.path


def add_for_ever(project, progress):
    with project.dictionary.transaction("Add"):
        project.add_entry("never")
        while True:
            progress("Adding", None)


def test_a_cancelled_long_change_changes_nothing(window, qtbot):
    finished = []
    window.workspace.change("Add", Bulk(add_for_ever), finished.append)
    click(dialog(qtbot), "Cancel")
    qtbot.waitUntil(lambda: not window.workspace.changing, timeout=LONG)
    assert not finished
    assert "never" not in all_texts(window.workspace.project)


def test_a_fault_in_background_work_is_not_swallowed(window, qtbot):
    with qtbot.captureExceptions() as raised:
        window.workspace.query().start(lambda _: 1 // 0, silent)
        settle(qtbot, window)
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError]


def test_a_project_that_is_slow_to_open_opens_in_the_background(show, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr("lexapp.ui.shell._LONGEST_WAIT", -1)
    window = show(shutil.copy(Path(__file__).parents[1] / "released" / "1" / "words.lexproject", tmp_path))
    qtbot.waitUntil(lambda: window.frame is not None)
    settle(qtbot, window)
    assert "shore" in listed(window)
