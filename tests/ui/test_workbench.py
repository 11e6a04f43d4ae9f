"""Work on the whole dictionary, in the real window."""

from PySide6.QtWidgets import QApplication

from lexapp.dictionary.references import resolve
from lexapp.ui.checks.live_checks import LiveChecks
from tests.publishing.entries import entry, node, sense, store
from tests.team.copies import all_texts, retype
from tests.ui.driving import (
    caught_up,
    choose_file,
    click,
    column,
    dialog,
    open_entry,
    part,
    run,
    settle,
    shoot,
    texts,
)
from tests.ui.keyboard import press, write


def held(window):
    return all_texts(window.workspace.project)


def test_replace_is_previewed_and_is_one_step(window, qtbot):
    press("Ctrl+F")
    page = window.frame.currentWidget()
    write("an")
    press("Alt+R")
    qtbot.waitUntil(page.replacing.isChecked)
    write("AN")
    caught_up(qtbot, window)
    assert "strANd" in column(page.table, 3)
    shoot(window, "find")
    click(page, "Replace all")
    assert {"strANd", "kANtel"} <= held(window)
    window.commands.actions["undo"].trigger()
    assert {"strand", "kantel"} <= held(window)


def test_a_filter_is_saved_and_bulk_edited(window, qtbot):
    press("F3")
    page = window.frame.currentWidget()
    press("Space")
    (condition,) = page.editor.rows
    condition.field.choose("pos")
    condition.value.setFocus()
    write("noun")
    caught_up(qtbot, window)
    assert column(page.table) == ["bank", "shore"]
    click(page, "Save as")
    dialog(qtbot)
    write("Nouns")
    press("Return")
    caught_up(qtbot, window)
    shoot(window, "table")
    click(page, "Bulk edit")
    form = dialog(qtbot)
    form.value.setFocus()
    write("Ready")
    qtbot.waitUntil(form.confirm.isEnabled)
    shoot(form, "bulk-edit")
    press("Return")
    caught_up(qtbot, window)
    assert page.saved.currentText() == "Nouns"
    progress = run(qtbot, window, "progress")
    shoot(window, "progress")
    assert column(progress.table, progress.table.rows.headings.index("Ready")) == ["1", "1", "2"]


def test_a_field_is_added_and_a_part_of_speech_renamed_everywhere(window, qtbot):
    page = run(qtbot, window, "edit_schema")
    click(page, "New field")
    dialog(qtbot)
    write("Dialect")
    press("Return")
    settle(qtbot, window)
    page.fields.setCurrentRow(column(page.fields).index("Part of speech"))
    settle(qtbot, window)
    page.choices.table.selectRow(column(page.choices.table).index("noun"))
    page.choices.table.setFocus()
    press("Return")
    dialog(qtbot)
    write("naamwoord")
    press("Return")
    settle(qtbot, window)
    assert "2, such as bank, shore" in page.status.text() and "noun" in held(window)
    shoot(window, "schema")
    click(page, "Apply")
    assert "naamwoord" in held(window) and "noun" not in held(window)
    assert "Dialect" in [field.label for field in window.workspace.dictionary.schema.fields.values()]


def test_old_versions_and_deleted_entries_come_back(window, qtbot):
    workspace = window.workspace
    open_entry(qtbot, window, "shore")
    target = workspace.selection.entry.children[2].id
    workspace.change(
        "Edit", lambda project: retype(project, workspace.selection.entry.children[2].children[0], "kuslyn")
    )
    press("Ctrl+H")
    caught_up(qtbot, window)
    shoot(window, "history")
    press("Down")
    press("Return")
    assert texts(window, "translation") == ["kus", "strand"]
    workspace.change("Delete", lambda project: project.dictionary.delete(workspace.selection.entry.id))
    page = run(qtbot, window, "changes")
    page.deleted.click()
    settle(qtbot, window)
    shoot(window, "changes")
    click(page, "Restore")
    assert resolve(workspace.dictionary, target).headword == "shore"


def test_problems_show_live_and_in_a_list(window, qtbot):
    window.workspace.change(
        "Add",
        lambda project: store(
            project, entry("reef", node("pos", "noun"), sense("rif", node("reference", "x", target="gone")))
        ),
    )
    press("F9")
    settle(qtbot, window)
    page = window.frame.currentWidget()
    shoot(window, "checks")
    page.table.selectRow(column(page.table).index("reef"))
    press("Return")
    caught_up(qtbot, window)
    assert "reference" in [problem.kind for problem in window.findChild(LiveChecks).problems]
    shoot(window, "live-checks")


def test_the_other_side_is_drafted_and_linked(window, qtbot):
    open_entry(qtbot, window, "shore")
    press("F4")
    caught_up(qtbot, window)
    linked = window.frame.side.currentWidget()
    assert column(linked.table) == ["bank", "kus", "strand"]
    click(linked, "Draft")
    caught_up(qtbot, window)
    assert column(linked.table, 1).count("both ways") == 2
    shoot(window, "linked")
    page = run(qtbot, window, "missing_translations")
    assert set(column(page.table)) == {"bank", "kantel", "oewer", "wal"}
    shoot(window, "other-side")


def test_a_language_is_added(window, qtbot):
    run(qtbot, window, "project_settings")
    shoot(dialog(qtbot), "languages")
    for _ in range(2):
        press("Tab")
    write("Persian")
    press("Return")
    caught_up(qtbot, window)
    assert window.workspace.dictionary.languages == ["en", "af", "fa"]


def test_the_style_drives_the_preview_and_the_book(window, qtbot, monkeypatch, tmp_path):
    open_entry(qtbot, window, "shore")
    page = run(qtbot, window, "edit_style")
    page.fields.setCurrentRow(column(page.fields).index("Part of speech"))
    page.marks["before"].setFocus()
    write("<<")
    assert "<<n" in page.sample.toPlainText()
    shoot(window, "style")
    window.frame.show_daily()
    assert "<<n" in part(window, "entryPreview").toPlainText()
    choose_file(monkeypatch, tmp_path / "book.pdf")
    press("Ctrl+Shift+B")
    shoot(dialog(qtbot), "publish")
    press("Return")
    settle(qtbot, window)
    assert "Published 3 entries" in window.notices.messages[0] and (tmp_path / "book.pdf").exists()
    run(qtbot, window, "copy_printed")
    assert "kus" in QApplication.clipboard().mimeData().html()
