from concurrent.futures import ThreadPoolExecutor

import pytest

from lexapp import Project
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.errors import LexappError
from lexapp.project.team import managing, syncing
from lexapp.project.team.connecting import LoginError, connected, settings
from tests.corpus.making import corpus_of
from tests.publishing.entries import banks, entry, node, store
from tests.team.copies import add_note, all_texts, retype
from tests.team.server import PASSWORD


class Team:
    def __init__(self, postgres, project):
        self.postgres, self.project, self.database = postgres, project, postgres.new_database()
        self.entries = banks(project)
        with connected(address := postgres.address(self.database)) as server:
            syncing.connect_project(project, server, address)

    def server(self, project):
        return connected(project.dictionary.local(syncing.ADDRESS))

    def member(self, name, role="editor"):
        with self.server(self.project) as server:
            managing.set_member(server, self.database + name, role, PASSWORD)
        (folder := self.project.path.parent / name).mkdir()
        with connected(address := self.postgres.address(self.database, name)) as server:
            syncing.join(folder / "joined.lexproject", server, address)
        return Project.open(folder / "joined.lexproject", name)

    def sync(self, *projects):
        for project in projects:
            with self.server(project) as server:
                outcome = syncing.sync(project, server)
        return outcome

    def count(self):
        with self.server(self.project) as server:
            return server.execute("SELECT count(*) FROM lexapp.revisions").fetchone()[0]


@pytest.fixture
def team(postgres, project, monkeypatch):
    monkeypatch.setenv("LEXAPP_TEAM_PASSWORD", PASSWORD)
    return Team(postgres, project)


def test_edits_go_both_ways_under_the_login(team, project, lexapp):
    editor = team.member("e")
    assert list(editor.dictionary.entries()) == list(project.dictionary.entries())
    add_note(editor, team.entries[0].id, "from the editor")
    add_note(project, team.entries[0].id, "from the manager")
    assert "Changes sent: 1" in lexapp("sync", editor.path).out
    (author,) = team.sync(project).report.by_author()
    assert author.endswith(f"{team.database}e")
    team.sync(editor)
    assert {"from the editor", "from the manager"} <= all_texts(editor) == all_texts(project)
    assert team.sync(editor).lines(editor.dictionary) == ["Nothing new came in."]


def test_the_database_enforces_the_roles(team, project):
    reader, editor = team.member("r", "reader"), team.member("e")
    add_note(reader, team.entries[0].id, "private")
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
    with pytest.raises(LexappError, match="may not"), team.server(editor) as server:
        managing.set_member(server, f"{team.database}r", "manager")


def test_an_edit_to_a_locked_entry_is_a_proposal(team, project):
    editor, bank = team.member("e"), team.entries[0]
    with team.server(project) as server:
        managing.set_locks(server, [bank.id], True)
        managing.company(server, bank.id)
    with team.server(editor) as server:
        assert managing.company(server, bank.id) == ([team.database], True)
    retype(editor, bank.children[2], "proposed")
    team.sync(editor, project)
    assert "proposed" not in all_texts(project) | all_texts(editor)
    (proposal,) = open_conflicts(project.dictionary)
    settle(project.dictionary, proposal, 1)
    team.sync(project, editor)
    assert "proposed" in all_texts(editor) and not open_conflicts(editor.dictionary)


@pytest.mark.parametrize("cut_at", range(1, 16))
def test_a_cut_connection_loses_and_repeats_nothing(team, project, cut_at, monkeypatch):
    editor = team.member("e")
    add_note(project, team.entries[0].id, "theirs")
    team.sync(project)
    add_note(editor, team.entries[0].id, "ours")
    before, calls = team.count(), iter(range(1, 100))
    try:
        with team.server(editor) as server:
            execute = server.execute

            def cutting(*arguments, **options):
                answer = execute(*arguments, **options)
                if next(calls) == cut_at:
                    server.pgconn.finish()
                return answer

            monkeypatch.setattr(server, "execute", cutting)
            syncing.sync(editor, server)
    except LexappError as error:
        assert "Your work is safe" in str(error)
    team.sync(editor, project)
    assert team.count() == before + 1
    assert {"ours", "theirs"} <= all_texts(project) == all_texts(editor)


def test_a_server_restored_from_an_older_backup_is_refilled(team, project, postgres):
    editor = team.member("e")
    with postgres.admin() as admin:
        admin.execute(f"CREATE DATABASE {team.database}_old TEMPLATE {team.database}")
        add_note(editor, team.entries[0].id, "after the backup")
        team.sync(editor)
        admin.execute(f"DROP DATABASE {team.database} WITH (FORCE)")
        admin.execute(f"ALTER DATABASE {team.database}_old RENAME TO {team.database}")
    add_note(project, team.entries[1].id, "after the restore")
    team.sync(project, editor, project)
    assert {"after the backup", "after the restore"} <= all_texts(project) == all_texts(editor)


def test_twenty_clients_converge(team):
    clients = [team.member(f"c{number}") for number in range(20)]

    def work(number):
        for turn in range(3):
            add_note(clients[number], team.entries[turn % 2].id, f"{number}.{turn}")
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


def test_corrections_reach_colleagues(team, project, tmp_path):
    made = corpus_of(tmp_path, "The_DET cat_NOUN sat_VERB")
    project.attach_corpus(made.path)
    team.sync(project)
    editor = team.member("e")
    editor.path.with_name(made.path.name).write_bytes(made.path.read_bytes())
    editor.corpus().correct([1], tag="PROPN")
    assert team.sync(editor, project).corpus_edits == 1
    assert len(project.corpus().search("cat_PROPN")) == 1


def test_trouble_is_named(team, postgres, tmp_path):
    address = postgres.address(team.database)
    with pytest.raises(LoginError), connected(address, "wrong"):
        pass
    with pytest.raises(LexappError, match="could not be reached"), connected(f"{address}x"):
        pass
    with (
        Project.create(tmp_path / "other.lexproject", "en") as other,
        connected(address) as server,
        pytest.raises(LexappError, match="another project"),
    ):
        syncing.connect_project(other, server, address)


def test_other_machines_must_prove_who_they_are():
    assert settings("me@server.example/words")["sslmode"] == "verify-full"
    with pytest.raises(LexappError, match="without the password"):
        settings("me:secret@server.example/words")
