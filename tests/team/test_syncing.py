from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from lexapp import Project
from lexapp.corpus import Keys
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.errors import LexappError
from lexapp.project.team import syncing
from lexapp.project.team.connecting import Login
from lexapp.project.team.locks import Company, set_locks
from tests.corpus.making import corpus_of
from tests.publishing.entries import banks, entry, node, store
from tests.team.copies import add_note, all_texts, retype
from tests.team.rights import rights
from tests.team.server import PASSWORD
from tests.team.teams import sync_cut_short


@pytest.fixture
def entries(team, project):
    made = banks(project)
    team.sync(project)
    return made


def test_edits_go_both_ways_under_the_login(team, entries, project, lexapp):
    editor = team.member("e")
    assert list(editor.dictionary.entries()) == list(project.dictionary.entries())
    add_note(editor, entries[0].id, "from the editor")
    add_note(project, entries[0].id, "from the manager")
    assert "Changes sent: 1" in lexapp("sync", editor.path).out
    (author,) = team.sync(project).report.by_author()
    assert author.endswith(f"{team.database}e")
    team.sync(editor)
    assert {"from the editor", "from the manager"} <= all_texts(editor) == all_texts(project)
    assert team.sync(editor).lines() == ["Nothing new came in."]


def test_the_database_enforces_the_roles(team, entries, project):
    reader, editor = team.member("r", "reader"), team.member("e")
    add_note(reader, entries[0].id, "private")
    assert "reader" in team.sync(reader).warnings[0]
    insert = "INSERT INTO lexapp.revisions VALUES (0, 'x', 'x', 'entry', '', '', 0, '', NULL, false)"
    refused = [(reader, insert), (editor, "INSERT INTO lexapp.locks VALUES ('x')")]
    refused += [
        (who, f"{change}")
        for who in (editor, project)
        for change in ("DELETE FROM lexapp.revisions", "UPDATE lexapp.revisions SET author = ''")
    ]
    for who, statement in refused:
        with pytest.raises(LexappError, match="may not"), team.server(who) as server:
            server.execute(statement)


def test_an_edit_to_a_locked_entry_is_a_proposal(team, entries, project):
    editor, bank = team.member("e"), entries[0]
    assert set_locks(project, [bank.id], True) == "1 entry is locked."
    syncing.sync(project, open_entry=bank.id)
    assert syncing.sync(editor, open_entry=bank.id).company == Company((team.database,), locked=True)
    retype(editor, bank.children[2], "proposed")
    team.sync(editor, project)
    assert "proposed" not in all_texts(project) | all_texts(editor)
    (proposal,) = open_conflicts(project.dictionary)
    settle(project.dictionary, proposal, 1)
    team.sync(project, editor)
    assert "proposed" in all_texts(editor) and not open_conflicts(editor.dictionary)
    set_locks(project, [bank.id], False)
    retype(editor, bank.children[2], "free again")
    team.sync(editor, project)
    assert "free again" in all_texts(project)


def test_a_connection_cut_at_any_point_loses_and_repeats_nothing(team, entries, project):
    editor = team.member("e")
    for cut_at in count(1):
        add_note(project, entries[0].id, f"theirs {cut_at}")
        team.sync(project)
        add_note(editor, entries[1].id, f"ours {cut_at}")
        before = team.count()
        was_cut = sync_cut_short(editor, cut_at)
        team.sync(editor, project)
        assert team.count() == before + 1
        assert {f"ours {cut_at}", f"theirs {cut_at}"} <= all_texts(project) == all_texts(editor)
        if not was_cut:
            break
    assert cut_at > 10


def test_a_server_restored_from_an_older_backup_is_refilled(team, entries, project, postgres):
    editor = team.member("e")
    with postgres.admin() as admin:
        admin.execute(f"CREATE DATABASE {team.database}_old TEMPLATE {team.database}")
        add_note(editor, entries[0].id, "after the backup")
        team.sync(editor)
        admin.execute(f"DROP DATABASE {team.database} WITH (FORCE)")
        admin.execute(f"ALTER DATABASE {team.database}_old RENAME TO {team.database}")
    add_note(project, entries[1].id, "after the restore")
    team.sync(project, editor, project)
    assert {"after the backup", "after the restore"} <= all_texts(project) == all_texts(editor)


def test_twenty_clients_converge(team, entries):
    clients = [team.member(f"c{number}") for number in range(20)]

    def work(number):
        for turn in range(3):
            add_note(clients[number], entries[turn % 2].id, f"{number}.{turn}")
            team.sync(clients[number])

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(work, range(20)))
    team.sync(*clients)
    assert all(
        list(client.dictionary.entries()) == list(clients[0].dictionary.entries()) for client in clients
    )
    assert {f"{number}.{turn}" for number in range(20) for turn in range(3)} <= all_texts(clients[0])


def test_two_pictures_of_one_name_both_arrive(team, project):
    editor = team.member("e")
    for who, word in ((project, "one"), (editor, "two")):
        store(who, entry(word, node("picture", who.dictionary.media.add("photo.png", word.encode()))))
    team.sync(project, editor, project)
    for who in (project, editor):
        for word in ("one", "two"):
            assert who.dictionary.media.path(who.find(word)[0].children[1].text).read_bytes() == word.encode()


def test_a_database_of_another_project_or_of_none_is_refused(team, postgres, project, tmp_path):
    with Project.create(tmp_path / "other.lexproject", "en") as other:
        with pytest.raises(LexappError, match="has no server yet"):
            syncing.sync(other)
        with pytest.raises(LexappError, match="another project"):
            syncing.connect(other, team.login(""))
    empty = Login(postgres.address(postgres.new_database()))
    with pytest.raises(LexappError, match="holds no project"):
        syncing.sync(project, login=empty)
    with pytest.raises(LexappError, match="holds no project yet"):
        syncing.join(tmp_path / "joined.lexproject", empty)
    assert not (tmp_path / "joined.lexproject").exists()


def test_a_database_that_needs_a_newer_lexapp_is_refused(team, postgres, project):
    with postgres.admin(team.database) as admin:
        admin.execute("UPDATE lexapp.project SET layout = 3")
        assert team.sync(project).lines() == ["Nothing new came in."]
        admin.execute("UPDATE lexapp.project SET version = 3")
    with pytest.raises(LexappError, match="Update lexapp"):
        team.sync(project)


def test_a_login_that_may_not_make_roles_is_told_what_it_needs(postgres, project):
    database = postgres.new_database()
    with postgres.admin() as admin:
        admin.execute(f"ALTER ROLE {database} NOCREATEROLE")
    with pytest.raises(LexappError, match="right to create roles"):
        syncing.connect(project, Login(postgres.address(database)))


def test_the_commands_share_join_and_manage(postgres, project, lexapp, tmp_path):
    database = postgres.new_database()
    postgres.new_login(f"{database}e")
    banks(project)
    assert "Changes sent" in lexapp("team", "connect", project.path, postgres.address(database)).out
    assert "now an editor" in lexapp("team", "member", project.path, f"{database}e", "editor").out
    assert lexapp("team", "members", project.path).out == f"{database}\tmanager\n{database}e\teditor\n"
    joining = "team", "join", postgres.address(database, "e"), tmp_path / "joined.lexproject"
    assert "is your copy" in lexapp(*joining).out
    assert "--force" in lexapp(*joining).err
    assert not lexapp(*joining, "--force").failed
    with Project.open(tmp_path / "joined.lexproject") as joined:
        assert all_texts(joined) == all_texts(project)


def test_at_a_terminal_the_commands_ask_for_passwords(team, project, lexapp, monkeypatch, tmp_path):
    with corpus_of(tmp_path, "The_DET cat_NOUN", keys=Keys.create("the corpus's")) as made:
        project.attach_corpus(made.path, "the corpus's")
    monkeypatch.delenv("LEXAPP_TEAM_PASSWORD")
    assert "did not accept" in lexapp("sync", project.path).err
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr(
        "typer.prompt", lambda question, *_, **__: "the corpus's" if "corpus" in question else PASSWORD
    )
    assert lexapp("sync", project.path).out == "Nothing new came in.\nChanges sent: 1.\n"
    assert not lexapp("team", "member", project.path, f"{team.database}e", "editor", "--new").failed
    assert rights(team, "e") == "editor"
