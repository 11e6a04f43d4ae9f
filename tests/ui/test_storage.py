import shutil
import sqlite3
from contextlib import closing

import pytest

from lexapp.dictionary.database import BusyProjectError
from lexapp.messages import tr
from lexapp.project.storage import staging
from lexapp.project.storage.backup_folders import backups
from lexapp.project.storage.backups import back_up
from lexapp.ui import menus
from lexapp.ui.rows import RowTable
from lexapp.ui.storage.restoring import RestoreDialog
from lexapp.ui.workspace import Bulk, Workflow
from tests.project.storage.test_staging import add_two
from tests.project.storage.versions import add, by_rename, colleagues, in_file, in_place, words
from tests.ui.driving import LONG, choose_file, click, column, command, dialog, new_entry, part, settle, shoot
from tests.ui.keyboard import press


def said(window):
    return " ".join(window.notices.messages)


@pytest.fixture
def alone(show, qtbot, project):
    """The window on "bank", which no other program has open."""
    add(project, "bank")
    project.close()
    settle(qtbot, window := show(project.path))
    return window


@pytest.mark.parametrize("put", [in_place, by_rename])
def test_typing_goes_on_while_another_version_arrives(qtbot, alone, project, put):
    theirs = colleagues(project.path, "theirs")
    new_entry(qtbot, alone, "mine", "noun")
    put(project.path, theirs[:9000])
    new_entry(qtbot, alone, "later", "noun")
    put(project.path, theirs)
    qtbot.waitUntil(lambda: "edits of both" in said(alone), timeout=LONG)
    qtbot.waitUntil(lambda: len(column(part(alone, "headwordList"))) == 4)
    shoot(alone, "overwritten")
    assert in_file(project.path) == {"bank", "theirs", "mine", "later"}


@pytest.mark.parametrize(
    "work", [Bulk(add_two), Workflow(lambda project, progress: staging.change(project, add_two, progress))]
)
def test_a_long_change_outlives_an_overwrite(qtbot, alone, project, work):
    theirs = colleagues(project.path, "theirs")
    alone.workspace.change(tr("Add"), work)
    assert alone.workspace.changing
    settle(qtbot, alone)
    in_place(project.path, theirs)
    alone.close()
    assert in_file(project.path) == {"bank", "one", "two", "theirs"}


def test_another_programs_lock_leaves_the_window_reading(qtbot, alone, project):
    with closing(sqlite3.connect(project.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(BusyProjectError):
            add(alone.workspace.project, "refused")
        assert words(alone.workspace.dictionary) == {"bank"}


def test_missing_media_are_said_on_opening(show, project):
    project.dictionary.media.add("a.wav", b"sound")
    shutil.rmtree(project.dictionary.media.folder)
    assert "pictures and sounds are missing" in said(show(project.path))


def test_backing_up_and_going_back(qtbot, alone, project):
    command(qtbot, alone, "Back up now")
    settle(qtbot, alone)
    new_entry(qtbot, alone, "mistake", "noun")
    for offered, restored in (([""], {"bank"}), (["Before restoring", ""], {"bank", "mistake"})):
        command(qtbot, alone, "Restore a backup")
        chooser = dialog(qtbot, RestoreDialog)
        shoot(chooser, "restoring")
        assert column(chooser.findChild(RowTable), 5) == offered
        alone.notices.clear()
        press("Return")
        qtbot.waitUntil(lambda: "has been restored" in said(alone), timeout=LONG)
        settle(qtbot, alone)
        assert words(alone.workspace.dictionary) == restored


def test_a_damaged_project_is_offered_as_it_was_last_open(qtbot, show, project):
    back_up(project)
    add(project, "since")
    project.close()
    project.path.write_bytes(b"damaged")
    window = show(project.path)
    click(window, "Restore a backup")
    assert column(dialog(qtbot, RestoreDialog).findChild(RowTable), 1) == ["1", "0"]
    press("Return")
    qtbot.waitUntil(lambda: "has been restored" in said(window), timeout=LONG)
    assert words(window.workspace.dictionary) == {"since"}


def test_without_a_backup_that_is_said(qtbot, alone):
    command(qtbot, alone, "Restore a backup")
    qtbot.waitUntil(lambda: "no backup" in said(alone))


def test_the_timer_backs_up(qtbot, show, project, monkeypatch):
    monkeypatch.setattr("lexapp.ui.storage._FIRST_BACKUP_MS", 1)
    show(project.path)
    qtbot.waitUntil(lambda: len(backups(project.path)) == 1, timeout=LONG)


def test_packing_and_unpacking(qtbot, alone, tmp_path, monkeypatch):
    packed = tmp_path / "sent.lexpack"
    choose_file(monkeypatch, packed, packed, tmp_path)
    command(qtbot, alone, "Pack for another")
    click(dialog(qtbot), "Pack")
    settle(qtbot, alone)
    alone.commands[menus.UNPACK].trigger()
    qtbot.waitUntil(lambda: alone.workspace.project.path.parent == tmp_path / "sent", timeout=LONG)
    assert words(alone.workspace.dictionary) == {"bank"}
