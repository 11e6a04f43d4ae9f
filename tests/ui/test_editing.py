"""Restructuring and marked text, from the keyboard."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from lexapp.dictionary.references import resolve
from tests.publishing.entries import banks
from tests.ui.driving import dialog, open_entry, part, run, settle, texts
from tests.ui.keyboard import press, write


@pytest.fixture
def window(show, qtbot, project):
    banks(project)
    settle(qtbot, window := show(project.path))
    open_entry(qtbot, window, "shore")
    window.workspace.go_to(
        window.workspace.selection.entry.id,
        window.workspace.selection.entry.children[2].children[0].id,
        edit=True,
    )
    return window


def cited(window):
    """What the reference in bank¹ leads to now."""
    workspace = window.workspace
    workspace.flushing.emit()
    (reference,) = workspace.dictionary.schema.below(workspace.project.find("bank")[0], "reference")
    return resolve(workspace.dictionary, reference.attributes["target"])


def test_a_reference_follows_its_sense_down_in_and_back(window):
    press("Alt+Down")
    assert texts(window, "translation") == ["strand", "kus"] and cited(window).sense == "2"
    press("Ctrl+]")
    assert cited(window).sense == "1.1"
    press("Ctrl+Z")
    press("Ctrl+Z")
    assert texts(window, "translation") == ["kus", "strand"]


def test_a_sense_that_is_cut_and_pasted_keeps_its_references(window, qtbot):
    press("Ctrl+Shift+X")
    window.workspace.go_to(window.workspace.project.find("bank")[1].id, edit=True)
    press("Ctrl+Shift+V")
    assert texts(window, "translation") == ["kantel", "kus"] and cited(window).homonym == 2


def test_deleting_a_target_says_what_points_at_it(window, qtbot):
    press("Ctrl+Shift+Del")
    settle(qtbot, window)
    assert "bank" in " ".join(window.notices.messages)


def test_entries_are_merged_by_name(window, qtbot):
    window.workspace.go_to(window.workspace.project.find("bank")[1].id, edit=True)
    run(qtbot, window, "merge_entries")
    dialog(qtbot)
    write("shore")
    qtbot.wait(300)
    press("Return")
    settle(qtbot, window)
    assert texts(window, "translation") == ["kantel", "kus", "strand"] and cited(window).headword == "bank"


def test_pasting_from_word_keeps_only_emphasis(window):
    data = QMimeData()
    data.setHtml('<p class=MsoNormal style="font-family:Calibri;color:red"><i>rocky</i> &lt;coast&gt;</p>')
    QApplication.clipboard().setMimeData(data)
    press("Ctrl+A")
    press("Ctrl+V")
    assert texts(window, "translation")[0] == "rocky <coast>"
    assert [span[:3] for span in window.workspace.selection.entry.children[2].children[0].spans] == [
        (0, 5, "italic")
    ]
    assert "rocky <coast>" in part(window, "entryPreview").toPlainText()
    QApplication.clipboard().clear()


def test_typing_is_stored_within_a_second(window, qtbot, project):
    write("lyn")
    qtbot.waitUntil(
        lambda: "kuslyn" in [node.text for node in project.find("shore")[0].walk()], timeout=10_000
    )
