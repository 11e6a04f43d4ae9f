"""Every control of Export and Import."""

import subprocess
import sys

from lxml import etree
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.formats.exchanging import Table, retype, texts
from tests.ui.choosing import choose, control, type_into
from tests.ui.driving import choose_file, click, dialog, drop_files, open_entry, pick, run, settle, shoot
from tests.ui.keyboard import press, write
from tests.ui.test_publish_dialog import said


def wizard_for(qtbot, window, monkeypatch, path):
    choose_file(monkeypatch, path)
    run(qtbot, window, "import")
    settle(qtbot, window)
    return dialog(qtbot)


def test_selected_entries_are_exported_under_other_names(qtbot, window, monkeypatch, tmp_path):
    open_entry(qtbot, window, "shore")
    form = run(qtbot, window, "export")
    choose(form.format, "XML with other")
    choose(form.entries, "Those selected")
    type_into(form.names["headword"], "lemma")
    shoot(form, "export")
    (out := tmp_path / "out.xml").write_text("the file dialog has asked about replacing this")
    choose_file(monkeypatch, "", out)
    click(form, "Export…")
    assert form.isVisible()
    click(form, "Export…")
    settle(qtbot, window)
    assert etree.parse(out).xpath("//lemma/text()") == ["shore"]
    form = run(qtbot, window, "export")
    assert form.names["headword"].text() == "lemma"
    choose(form.format, "CSV")
    assert not form.names["headword"].isVisible()
    click(form, "Cancel")


def test_a_sheet_goes_out_and_comes_back_with_a_conflict(qtbot, window, monkeypatch, tmp_path):
    project = window.workspace.project
    choose((form := run(qtbot, window, "export")).format, "Excel")
    choose_file(monkeypatch, tmp_path / "out.xlsx")
    click(form, "Export…")
    settle(qtbot, window)
    table = Table(tmp_path / "out.xlsx")
    table.row("kus")["Translation"] = "kuslyn"
    retype(project, "shore", "kus", "seekus")
    wizard = wizard_for(qtbot, window, monkeypatch, table.save())
    assert "Updated: 1. Already there: 2." in wizard.summary.text()
    assert wizard.view.toPlainText().lstrip("\u2066\u200e\u202a").startswith("shore")
    shoot(wizard, "import-sheet")
    choose(wizard.mode, "stay as they are")
    settle(qtbot, window)
    assert "Skipped: 1." in wizard.summary.text()
    choose(wizard.mode, "take what")
    click(wizard, "Import")
    settle(qtbot, window)
    assert "New conflicts for you to settle: 1" in said(window) and "kuslyn" in texts(project, "shore")
    shoot(window, "imported")
    assert "both texts kept: 1 (shore)" in said(window)
    click(window, "Undo")
    settle(qtbot, window)
    assert "seekus" in texts(project, "shore")


def test_a_mapping_is_changed_saved_and_used_again(qtbot, window, monkeypatch, tmp_path):
    (path := tmp_path / "list.csv").write_text("headword,Betekenis\nmeer,lake\n")
    wizard = wizard_for(qtbot, window, monkeypatch, path)
    choose(wizard.choosers["Betekenis"], "Definition")
    pick(wizard, "Saved mappings", "Save this mapping")
    dialog(qtbot)
    write("Lists")
    press("Return")
    click(wizard, "Cancel")
    wizard = wizard_for(qtbot, window, monkeypatch, path)
    pick(wizard, "Saved mappings", "Lists")
    choose(wizard.language, "Afrikaans")
    settle(qtbot, window)
    shoot(wizard, "import")
    assert wizard.choosers["Betekenis"].key == "definition"
    click(wizard, "Import")
    settle(qtbot, window)
    (meer,) = window.workspace.project.find("meer", "af")
    assert [node.text for node in window.workspace.dictionary.schema.below(meer, "definition")] == ["lake"]


def test_the_entry_element_of_unknown_xml_can_be_named(qtbot, window, monkeypatch, tmp_path):
    items = "".join(f"<item><w><hw>{word}</hw></w><w><hw>{word}s</hw></w></item>" for word in ("ant", "bee"))
    (path := tmp_path / "list.xml").write_text(f"<list>{items}</list>")
    wizard = wizard_for(qtbot, window, monkeypatch, path)
    assert "New: 2." in wizard.summary.text()
    type_into(control(wizard, "Entry element"), "w")
    settle(qtbot, window)
    assert "New: 4." in wizard.summary.text()
    QTest.keyClick(wizard, Qt.Key.Key_Escape)


def test_a_dropped_dictionary_opens_the_wizard_which_says_what_is_wrong(qtbot, window, tmp_path):
    (path := tmp_path / "cut.lift").write_text("<lift><entry>")
    drop_files(window, path)
    wizard = dialog(qtbot)
    settle(qtbot, window)
    assert "cut.lift, line 1" in wizard.problem.text()
    click(wizard, "Cancel")


def test_a_file_becomes_a_new_project(qtbot, window, monkeypatch, tmp_path):
    (path := tmp_path / "list.sfm").write_text("\\lx meer\n\\ge lake\n")
    choose_file(monkeypatch, path, tmp_path / "new.lexproject")
    run(qtbot, window, "import_as_project")
    wizard = dialog(qtbot)
    settle(qtbot, window)
    assert "unknown language" in wizard.summary.text() and not wizard.mode.isVisible()
    choose(wizard.language, "Afrikaans")
    click(wizard, "Import")
    settle(qtbot, window)
    assert window.workspace.project.path.name == "new.lexproject"
    assert texts(window.workspace.project, "meer") == ["meer", "lake"]


def test_the_window_opens_without_the_formats_libraries(project):
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; from lexapp.ui import open_window\n"
        "app = QApplication([]); window = open_window(sys.argv[1]); app.processEvents()\n"
        "print(bool(window.frame), *{'lxml', 'openpyxl'} & set(sys.modules)); window.close()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, project.path], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["True"]
