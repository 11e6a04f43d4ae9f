"""Every control of Publish, and entries on paper and on the clipboard."""

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from lexapp.dictionary.filters import Condition, Filter, save_filter
from lexapp.messages import verbatim
from lexapp.publishing.edition import editions, named_edition
from tests.publishing.entries import entry, node
from tests.publishing.test_outputs import text_of
from tests.ui.choosing import choose, click_item, control, open_tab, type_into
from tests.ui.driving import back_to, choose_file, click, dialog, open_entry, run, settle, shoot
from tests.ui.keyboard import press, write


def said(window):
    return " ".join(each.text() for each in window.workspace.notices.findChildren(QLabel))


def test_an_edition_is_made_published_remembered_and_deleted(qtbot, window, monkeypatch, tmp_path):
    dictionary = window.workspace.dictionary
    nouns = Filter((Condition("pos", "is", "noun"),), name="Nouns")
    window.workspace.change(verbatim("Save"), lambda project: save_filter(project.dictionary, nouns))
    run(qtbot, window, "publish")
    form = dialog(qtbot)
    click(form, "New edition")
    dialog(qtbot)
    write("Pocket")
    press("Return")
    dialog(qtbot)
    shoot(form, "publish")
    for name, text in (("Make", "A Word"), ("Style", "School"), ("Page size", "A5"), ("Direction", "Left")):
        choose(control(form, name), text)
    type_into(control(form, "Columns"), "1")
    click(form, "List the abbreviations")
    click(form, "Add an index")
    open_tab(form, "Front matter")
    for name in ("Title", "Subtitle", "Authors", "Publisher and licence", "Introduction"):
        type_into(control(form, name), f"Our {name}")
    open_tab(form, "Entries and fields")
    choose(form.entries.findChild(QComboBox), "Nouns")
    click_item(form.fields, "Example", on_box=True)
    shoot(form, "publish-fields")
    choose(form.edition, "Full")
    choose(form.edition, "Pocket")
    choose_file(monkeypatch, "", tmp_path / "pocket.docx")
    click(form, "Publish…")
    assert form.isVisible()
    click(form, "Publish…")
    settle(qtbot, window)
    pocket = named_edition(dictionary, "pocket")
    assert (pocket.style, pocket.page, pocket.direction, pocket.columns) == ("school", "A5", "ltr", 1)
    assert (pocket.abbreviations, pocket.reversal, pocket.left_out) == (False, False, ("example",))
    text = text_of(tmp_path / "pocket.docx")
    assert all(
        f"Our {name}" in text for name in ("Title", "Subtitle", "Authors", "Publisher", "Introduction")
    )
    assert "lends money" in text and "agreed" not in text and "Published 2 entries" in said(window)

    run(qtbot, window, "publish")
    choose((form := dialog(qtbot)).edition, "Pocket")
    click(form, "Delete")
    click(form, "Cancel")
    back_to(qtbot, window)
    assert list(editions(dictionary)) == ["full"]


@pytest.mark.parametrize("offer", ["Open", "Copy the list"])
def test_a_website_is_opened_or_its_problems_copied(qtbot, window, monkeypatch, tmp_path, offer):
    pictured = entry("odd", *(node("picture", f"gone{number}.png") for number in range(10)))
    window.workspace.change(verbatim("Add"), lambda project: project.dictionary.put(pictured))
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    run(qtbot, window, "publish")
    choose(control(form := dialog(qtbot), "Make"), "A website")
    choose_file(monkeypatch, tmp_path / "site")
    click(form, "Publish…")
    settle(qtbot, window)
    assert "and 2 more" in said(window)
    click(window.workspace.notices, offer)
    if offer == "Open":
        assert [url.toLocalFile() for url in opened] == [(tmp_path / "site/index.html").as_posix()]
    else:
        assert QApplication.clipboard().text().count(".png") == 10


def test_entries_are_copied_as_printed(qtbot, window):
    open_entry(qtbot, window, "bank")
    run(qtbot, window, "copy_printed")
    copied = QApplication.clipboard().mimeData()
    assert "lends money" in copied.text() and "lends money" in copied.html() and "SECRET" not in copied.html()


@pytest.mark.parametrize(("name", "with_shore"), [("print_entries", False), ("print_list", True)])
def test_entries_are_printed(qtbot, window, monkeypatch, tmp_path, name, with_shore):
    def to_file(asking):
        asking.printer().setOutputFileName(str(tmp_path / "proof.pdf"))
        return True

    monkeypatch.setattr("lexapp.ui.publishing.proofreading.QPrintDialog.exec", to_file)
    run(qtbot, window, name)
    text = text_of(tmp_path / "proof.pdf")
    assert "oewer" in text and ("strand" in text) == with_shore
