"""Building, encrypting, correcting and finding corpora, in the real window."""

import shutil
import threading

import pytest
from PySide6.QtWidgets import QLineEdit

from lexapp import Corpus
from lexapp.project.corpora.building import rebuild
from lexapp.ui.corpus.closed import ClosedPage
from lexapp.ui.corpus.source import CorpusSource
from lexapp.ui.rows import RowTable
from tests.corpus.making import corpus_of, in_clear, planted, tags_of
from tests.ui.driving import (
    LONG,
    back_to,
    choose_file,
    click,
    column,
    dialog,
    drop_files,
    open_entry,
    part,
    run,
    settle,
    shoot,
)
from tests.ui.keyboard import press, write


@pytest.fixture
def window(show, qtbot, project, tmp_path):
    """On the entry “shut”, with its 30 lines."""
    project.add_entry("shut")
    corpus_of(tmp_path, planted()).close()
    (tmp_path / "text.txt").unlink()
    project.attach_corpus(tmp_path / "made.lexcorpus")
    project.close()
    settle(qtbot, window := show(project.path))
    open_entry(qtbot, window, "shut")
    return window


@pytest.fixture
def more(tmp_path_factory):
    (file := tmp_path_factory.mktemp("texts") / "more.txt").write_text(planted(5, first=100))
    return file


def lines(window):
    return part(window, "concordanceTable").model().rowCount()


def look(qtbot, window):
    """What the timer does."""
    window.findChild(CorpusSource).look_at_files()
    settle(qtbot, window)


def type_passwords(qtbot, password):
    for box in [box for box in dialog(qtbot).findChildren(QLineEdit) if box.echoMode().value][:2]:
        box.setFocus()
        write(password)
    press("Return")


def correct_first_line(qtbot, window, tag):
    part(window, "concordanceTable").setFocus()
    press("T")
    shoot(dialog(qtbot), "correct")
    write(tag)
    press("Return")
    settle(qtbot, window)


def test_encrypting_is_refused_while_texts_are_added(window, qtbot, more):
    corpora, waiting, going_on = window.workspace.project.corpora, threading.Event(), threading.Event()

    def held_up(work, progress):
        waiting.set()
        going_on.wait(60)
        return work(progress)

    corpora.run = held_up
    drop_files(window, more)
    shoot(dialog(qtbot), "add-texts")
    dialog(qtbot).confirm.click()
    qtbot.waitUntil(waiting.is_set, timeout=LONG)
    run_now = window.commands.actions["encrypt_corpus"].trigger
    run_now()
    type_passwords(qtbot, "owner")
    qtbot.waitUntil(lambda: bool(window.notices.messages), timeout=LONG)
    shoot(window, "busy")
    assert "has not been encrypted" in window.notices.messages[0] and lines(window) == 30
    going_on.set()
    settle(qtbot, window)
    assert lines(window) == 35 and not window.workspace.project.corpus().encrypted


def test_encrypt_lock_unlock_change_and_decrypt(window, qtbot, tmp_path, private_home):
    correct_first_line(qtbot, window, "zqxplanted")
    press("Ctrl+Shift+F")
    write("zqxplanted1")
    press("Return")
    run(qtbot, window, "encrypt_corpus")
    type_passwords(qtbot, "owner")
    settle(qtbot, window)
    assert lines(window) == 30 and not in_clear(tmp_path, private_home)
    run(qtbot, window, "encrypt_corpus")
    type_passwords(qtbot, "new")
    settle(qtbot, window)
    run(qtbot, window, "lock_corpus")
    assert lines(window) == 0
    window.findChild(ClosedPage).password.setFocus()
    write("new")
    press("Return")
    settle(qtbot, window)
    run(qtbot, window, "decrypt_corpus").confirm.click()
    settle(qtbot, window)
    assert lines(window) == 30 and not window.notices.messages
    assert tags_of(Corpus.open(tmp_path / "made.lexcorpus")) == {2: "zqxplanted"}


def test_a_correction_is_undone_after_switching_corpus(window, qtbot, more):
    first = window.workspace.project.corpus()
    correct_first_line(qtbot, window, "ADJ")
    assert window.commands.actions["undo"].text() == "Undo: Correct tags"
    drop_files(window, corpus_of(more.parent, planted(2)).path)
    settle(qtbot, window)
    assert lines(window) == 2
    run(qtbot, window, "undo")
    assert not first.corrections and window.statusBar().currentMessage() == "Undone: Correct tags"
    window.workspace.project.corpora.close()
    run(qtbot, window, "redo")
    settle(qtbot, window)
    assert tags_of(Corpus.open(first.path)) == {2: "ADJ"}


def test_a_new_corpus_is_made_and_its_texts_are_edited_retagged_and_removed(window, qtbot, more):
    (second := more.with_name("second.txt")).write_text("They shut it.")
    drop_files(window, more, second)
    form = dialog(qtbot)
    form._place.choose("en")
    form.confirm.click()
    settle(qtbot, window)
    assert lines(window) == 6
    run(qtbot, window, "page_texts")
    (table,) = [each for each in window.findChildren(RowTable) if each.isVisible()]
    table.selectRow(0)
    click(table.parent(), "Edit source")
    box = dialog(qtbot).findChildren(QLineEdit)[0]
    box.setFocus()
    box.selectAll()
    write("The Times")
    press("Return")
    back_to(qtbot, window)
    assert column(table, 1) == ["The Times", "second.txt"]
    run(qtbot, window, "retag").confirm.click()
    settle(qtbot, window)
    table.selectRow(1)
    click(table.parent(), "Remove")
    dialog(qtbot).confirm.click()
    settle(qtbot, window)
    assert column(table, 1) == ["The Times"] and not window.notices.messages


def test_the_window_follows_other_programs(window, qtbot, more, tmp_path):
    path = tmp_path / "made.lexcorpus"
    press("Ctrl+Shift+F")
    write("_VERB")
    press("Return")
    settle(qtbot, window)
    Corpus.open(path).correct([2], tag="X")
    look(qtbot, window)
    assert lines(window) == 29
    rebuild(newer := shutil.copy(path, more.with_name("newer.lexcorpus")), add=[more], tagger=None)
    path.write_bytes(newer.read_bytes()[:1000])
    look(qtbot, window)
    assert lines(window) == 0
    shutil.copyfile(newer, path)
    look(qtbot, window)
    assert lines(window) == 35 and not window.notices.messages


def test_lines_that_can_no_longer_be_read_give_way(window, qtbot):
    table = part(window, "concordanceTable")
    corpus = window.findChild(CorpusSource).corpus
    corpus.close()
    table.lines.line.cache_clear()
    assert column(table, 2) == [""] * 30
    qtbot.waitUntil(lambda: window.findChild(CorpusSource).corpus not in (None, corpus))
    settle(qtbot, window)
    assert column(table, 2) == ["shut"] * 30


@pytest.mark.parametrize(("button", "expected"), [("Use the other", 2), ("Show where", 30)])
def test_another_corpus_in_its_place_is_asked_about(
    show, qtbot, project, tmp_path, more, monkeypatch, button, expected
):
    project.add_entry("shut")
    corpus_of(tmp_path, planted()).close()
    link = project.attach_corpus(tmp_path / "made.lexcorpus")
    project.close()
    choose_file(monkeypatch, shutil.move(link.path, more.with_name("moved.lexcorpus")))
    corpus_of(tmp_path, planted(2)).close()
    settle(qtbot, window := show(project.path))
    open_entry(qtbot, window, "shut")
    shoot(window, "other-corpus")
    click(window.findChild(ClosedPage), button)
    settle(qtbot, window)
    assert lines(window) == expected


def test_a_locked_corpus_takes_the_keyboard_when_its_project_opens(window, qtbot):
    run(qtbot, window, "encrypt_corpus")
    type_passwords(qtbot, "owner")
    settle(qtbot, window)
    window.open_project(window.workspace.project.path)
    settle(qtbot, window)
    write("owner")
    assert part(window, "headwordSearch").text() == ""
    press("Return")
    settle(qtbot, window)
    assert lines(window) == 30
