"""Commands, the palette, and closing the window."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from PySide6.QtWidgets import QApplication, QKeySequenceEdit, QTreeWidget

from lexapp import Project
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.restructuring import edit_with_inverses
from lexapp.log import log_path
from lexapp.ui import menus
from lexapp.ui.commands import Command
from lexapp.ui.crash_report import show_crash
from tests.publishing.entries import node
from tests.team.copies import all_texts
from tests.ui.driving import back_to, click, dialog, open_entry, part, run, shoot, texts
from tests.ui.keyboard import press, write

# They leave the project, change the look for later tests, or hand over to the system.
NOT_TRIED = {
    each.name
    for each in (
        menus.QUIT,
        menus.CLOSE_PROJECT,
        menus.OPEN_SAMPLE,
        menus.SHOW_LOG,
        menus.THEME_DARK,
        menus.ZOOM_IN,
        menus.ZOOM_OUT,
        menus.FLOAT_CORPUS,
        menus.PRINT_ENTRIES,
        menus.PRINT_LIST,
    )
}
# They need selected words, an example from the corpus or an earlier backup, and say so.
NEEDING_MORE = {
    each.name
    for each in (menus.MARK_LANGUAGE, menus.MARK_LINK, menus.SHOW_EXAMPLE_LINE, menus.RESTORE_BACKUP)
}


@pytest.fixture
def no_file_chosen(monkeypatch):
    for name in ("getOpenFileName", "getOpenFileNames"):
        monkeypatch.setattr(f"lexapp.ui.dialogs.QFileDialog.{name}", lambda *_: ("", ""))
    monkeypatch.setattr("lexapp.ui.dialogs.QFileDialog.getExistingDirectory", lambda *_: "")
    monkeypatch.setattr("lexapp.ui.dialogs.QFileDialog.exec", lambda self: False)


def errors_of_each_command(qtbot, window, prepare, shots):
    errors, found = [], {}
    window.notices.reported.connect(errors.append)
    tried = [
        name
        for name, action in window.commands.actions.items()
        if action.isVisible() and name not in NOT_TRIED
    ]
    assert len(tried) > 100
    for name in tried:
        window.frame.show_daily()
        prepare()
        window.commands.actions[name].trigger()
        qtbot.waitUntil(lambda: not window.workspace.busy, timeout=60_000)
        QApplication.processEvents()
        others = [each for each in QApplication.topLevelWidgets() if each.isVisible() and each is not window]
        shoot(others[0] if others else window, f"{shots}-{name}")
        for each in others:
            each.close()
        if errors:
            found[name] = str(errors[0])
        errors.clear()
        window.notices.clear()
    return found


def test_every_command_answers(sample, qtbot, no_file_chosen):
    workspace = sample.workspace
    entry = workspace.project.find("bank")[0]
    entry = entry.with_children(child for child in entry.children if child.field != "form")

    def prepare():
        with workspace.dictionary.transaction("Put back"):
            workspace.dictionary.put(entry)
        if not sample.commands[menus.AUTO_SEARCH].isChecked():
            sample.commands[menus.AUTO_SEARCH].trigger()
        workspace.go_to("")
        workspace.go_to(entry.id, workspace.dictionary.schema.having(entry, "sense")[-1].id)
        sample.commands[menus.PAGE_CONCORDANCE].trigger()
        qtbot.waitUntil(lambda: not workspace.busy, timeout=60_000)
        part(sample, "concordanceTable").go_to_row(0)

    errors = errors_of_each_command(qtbot, sample, prepare, "command")
    assert {name: error for name, error in errors.items() if name not in NEEDING_MORE} == {}


def test_in_an_empty_project_commands_say_what_to_do_first(show, qtbot, project, no_file_chosen):
    errors = errors_of_each_command(qtbot, show(project.path), lambda: None, "empty")
    advice = ("first", "No corpus is open", "no backup")
    assert {name: error for name, error in errors.items() if not any(each in error for each in advice)} == {}


def test_every_declared_command_is_in_the_window_under_keys_of_its_own(sample):
    declared = [each for each in vars(menus).values() if isinstance(each, Command)]
    assert {each.name for each in declared} <= sample.commands.actions.keys()
    keys = [key.toString() for action in sample.commands.actions.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(("typed", "key"), [("", "Up"), ("zzzz", "Down"), ("quit", "Down"), ("quit", "PgUp")])
def test_arrows_stop_at_the_ends_of_a_list_to_choose_from(window, qtbot, typed, key):
    press("Ctrl+Shift+P")
    options = dialog(qtbot).findChild(QTreeWidget)
    write(typed)
    before = options.currentIndex().row()
    press(key)
    assert options.currentIndex().row() == before
    press("Esc")


def test_arrows_choose_among_what_typing_leaves(window, qtbot):
    press("Ctrl+Shift+P")
    dialog(qtbot)
    write("light")
    press("Down", "Up", "Down", "Return")
    assert window.commands[menus.THEME_SYSTEM].isChecked()


def test_a_shortcut_is_changed_but_not_to_keys_that_are_taken(window, qtbot):
    run(qtbot, window, "shortcuts")
    dialog(qtbot)
    write("new entry")
    press("Return")
    form = dialog(qtbot)
    form.findChild(QKeySequenceEdit).setKeySequence("Ctrl+E")
    click(form, "Change")
    assert "Add example" in form.problem.text()
    form.findChild(QKeySequenceEdit).setKeySequence("Ctrl+Alt+N")
    click(form, "Change")
    back_to(qtbot, window)
    press("Ctrl+Alt+N")
    assert window.workspace.dictionary.schema.headword(window.workspace.selection.entry) == ""


@contextmanager
def held_by_another_program(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def stored(path):
    with Project.open(path) as project:
        return " ".join(all_texts(project))


def test_typing_that_cannot_be_stored_keeps_the_project_open_until_it_is(window, qtbot, project):
    open_entry(qtbot, window, "bank")
    with held_by_another_program(project.path):
        write("zorgblat")
        assert not window.close()
        assert not window.leave_project()
        assert any("not saved yet" in message for message in window.notices.messages)
        shoot(window, "not-saved")
    qtbot.waitUntil(lambda: not window.notices.messages, timeout=9000)
    assert window.close()
    assert "zorgblat" in stored(project.path)


def test_the_user_may_choose_to_lose_such_typing(window, qtbot, project):
    open_entry(qtbot, window, "bank")
    with held_by_another_program(project.path):
        write("zorgblat")
        window.close()
        QApplication.processEvents()
        click(window.notices, "Lose that typing")
        assert not window.isVisible()
    assert "zorgblat" not in stored(project.path)


def test_a_delete_that_fails_does_not_say_deleted(window, qtbot, project):
    open_entry(qtbot, window, "bank")
    with held_by_another_program(project.path):
        press("Ctrl+Shift+Del")
    assert "Deleted" not in window.statusBar().currentMessage()
    assert "another program" in window.notices.messages[0]
    press("Ctrl+Shift+Del")
    assert "Deleted “bank”" in window.statusBar().currentMessage()


def test_deleting_the_target_of_a_two_way_reference_says_who_referred_to_it(window, qtbot):
    project = window.workspace.project
    (shore,), bank = project.find("shore"), project.find("bank")[1]
    synonym = node("reference", "shore", target=shore.id, type="synonym")
    with project.dictionary.transaction("Refer"):
        edit_with_inverses(project.dictionary, bank.id, lambda entry: entry.inserted(entry.id, synonym))
    window.workspace.go_to(bank.id)
    press("Ctrl+Shift+Del")
    assert window.notices.messages == ["What you deleted was referred to by: shore"]


def test_after_a_crash_the_typing_is_stored_and_the_report_is_free_of_it(window, qtbot, project):
    open_entry(qtbot, window, "bank")
    write("zorgblat")
    show_crash(window, KeyError, KeyError("zorgblat"), None)
    click(window.notices, "Copy the report")
    assert "zorgblat" in stored(project.path)
    for text in (QApplication.clipboard().text(), log_path().read_text("utf-8")):
        assert "KeyError" in text
        assert "zorgblat" not in text


@pytest.mark.parametrize("deleting", [False, True])
def test_typing_over_another_windows_change_keeps_both(window, qtbot, project, deleting):
    open_entry(qtbot, window, "shore")
    (shore,) = project.find("shore")
    with project.dictionary.transaction("Elsewhere"):
        if deleting:
            project.dictionary.delete(shore.id)
        else:
            project.dictionary.put(shore.replaced(shore.children[0].with_text("coast")))
    write("line")
    assert texts(window, "headword") == ["shoreline"]
    (conflict,) = open_conflicts(window.workspace.dictionary)
    assert None in conflict.clash.values if deleting else "coast" in repr(conflict.clash.values)


def test_undo_reaches_the_project_from_an_empty_search_box(window):
    press("Ctrl+L")
    write("sh")
    press("Ctrl+Z")
    assert part(window, "headwordSearch").text() == ""
    assert window.workspace.project.entries()
    press("Ctrl+Z")
    assert not window.workspace.project.entries()


def test_back_and_forward_follow_the_entries_opened(window, qtbot, monkeypatch):
    monkeypatch.setattr("lexapp.ui.trail._GLANCE_MS", -1)
    open_entry(qtbot, window, "shore")
    open_entry(qtbot, window, "bank")
    press("Alt+Left")
    assert texts(window, "headword") == ["shore"]
    press("Alt+Right")
    assert texts(window, "headword") == ["bank"]


def test_the_log_is_shown_by_the_system(window, qtbot, monkeypatch):
    opened = []
    monkeypatch.setattr("lexapp.ui.help.QDesktopServices.openUrl", opened.append)
    run(qtbot, window, "show_log")
    assert [url.fileName() for url in opened] == [log_path().name]
