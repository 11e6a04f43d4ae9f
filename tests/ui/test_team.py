"""The team's dialogs and the status bar, against a real server."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lexapp.project.corpora import changing
from lexapp.project.team import syncing
from tests.corpus.making import corpus_of
from tests.publishing.entries import banks
from tests.team.conftest import separate_computers  # noqa: F401
from tests.team.copies import add_note, all_texts
from tests.team.rights import rights
from tests.team.server import PASSWORD
from tests.team.teams import Team
from tests.ui.driving import (
    LONG,
    back_to,
    choose_file,
    click,
    column,
    dialog,
    open_entry,
    part,
    run,
    settle,
    shoot,
)
from tests.ui.keyboard import press, write


@pytest.fixture
def team(postgres, project):
    banks(project)
    with Team(postgres, project) as made:
        yield made


def told(qtbot, window, words):
    qtbot.waitUntil(lambda: any(words in message for message in window.notices.messages), timeout=LONG)
    settle(qtbot, window)


def log_in(qtbot, address, password):
    form = dialog(qtbot)
    write(address)
    press("Tab")
    write(password)
    click(form, "Connect")
    return form


def test_a_project_is_shared_joined_and_synced_without_a_keyring(show, qtbot, postgres, project, monkeypatch):
    banks(project)
    window = show(project.path)
    address = postgres.address(postgres.new_database())
    run(qtbot, window, "sync")
    form = log_in(qtbot, address, "wrong")
    qtbot.waitUntil(lambda: "did not accept" in form.problem.text(), timeout=LONG)
    shoot(form, "team-login")
    write(PASSWORD)
    click(form, "Connect")
    told(qtbot, window, "Changes sent")

    choose_file(monkeypatch, joined := project.path.with_stem("joined"))
    run(qtbot, window, "join_team")
    log_in(qtbot, address, PASSWORD)
    qtbot.waitUntil(lambda: window.workspace.project.path == joined, timeout=LONG)
    settle(qtbot, window)
    window.workspace.change("Note", lambda own: add_note(own, own.find("shore")[0].id, "by the sea"))
    press("F5")
    settle(qtbot, window)
    window.open_project(project.path)
    settle(qtbot, window)
    press("F5")
    told(qtbot, window, "1 changed")
    assert "by the sea" in all_texts(window.workspace.project)
    click(window.notices, "List the entries")
    settle(qtbot, window)
    assert len(column(part(window, "headwordList"))) == 1


def test_a_missing_password_is_asked_for(show, qtbot, team, project):
    window = show(project.path)
    press("F5")
    told(qtbot, window, "did not accept")
    assert part(window, "syncState").text().startswith("Not synced")
    click(window.notices, "Log in")
    dialog(qtbot)
    write(PASSWORD)
    press("Return")
    told(qtbot, window, "Nothing new came in")


def test_members_are_added_changed_and_removed(show, qtbot, team, project, monkeypatch):
    monkeypatch.setenv("LEXAPP_TEAM_PASSWORD", PASSWORD)
    run(qtbot, show(project.path), "members")
    form = dialog(qtbot)
    write(f"{team.database}e")
    click(form, "Give the role")
    qtbot.waitUntil(lambda: "Give it a password" in form.problem.text(), timeout=LONG)
    form.password.setFocus()
    write(PASSWORD)
    click(form, "Give the role")
    qtbot.waitUntil(lambda: column(form.table, 1) == ["Manager", "Editor"], timeout=LONG)
    shoot(form, "team-members")
    assert rights(team, "e") == "editor"

    cell = form.table.visualRect(form.table.model().index(1, 0))
    QTest.mouseClick(form.table.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    form.role.setFocus()
    press("End")
    click(form, "Give the role")
    qtbot.waitUntil(lambda: "no longer a member" in form.done_note.text(), timeout=LONG)
    assert column(form.table) == [team.database]
    assert rights(team, "e") == "none"
    click(form, "Close")


def test_the_status_bar_shows_locks_and_company(show, qtbot, team, project, monkeypatch):
    monkeypatch.setenv("LEXAPP_TEAM_PASSWORD", PASSWORD)
    syncing.sync(team.member("e"), open_entry=project.find("shore")[0].id)
    window = show(project.path)
    state = part(window, "syncState")
    open_entry(qtbot, window, "shore")
    run(qtbot, window, "lock_entries")
    qtbot.waitUntil(lambda: "Entry locked" in state.text(), timeout=LONG)
    assert f"Also open with {team.database}e" in state.text()
    shoot(window, "team-status")
    run(qtbot, window, "unlock_entries")
    qtbot.waitUntil(lambda: "Entry locked" not in state.text(), timeout=LONG)


def test_a_background_sync_says_that_the_corpus_has_been_encrypted(show, qtbot, team, project, monkeypatch):
    monkeypatch.setenv("LEXAPP_TEAM_PASSWORD", PASSWORD)
    with corpus_of(project.path.parent, "The_DET bank_NOUN shut_VERB") as made:
        link = project.attach_corpus(made.path)
    team.sync(project)
    editor = team.member("e")
    editor.path.with_name(link.path.name).write_bytes(link.path.read_bytes())
    changing.encrypt(project.corpora, link, "pw")
    team.sync(project)
    window = show(editor.path)
    told(qtbot, window, "has encrypted the corpus")
    back_to(qtbot, window)
    shoot(window, "team-encrypted")
