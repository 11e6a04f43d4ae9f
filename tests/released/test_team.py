"""A team database as lexapp 0.1 left it: the script that made it, and its rows. The text is model-written."""

import shutil
from pathlib import Path

import pytest

from lexapp.errors import LexappError
from lexapp.project.corpora import changing
from lexapp.project.team.connecting import connected
from tests.team.conftest import postgres, separate_computers, team_password  # noqa: F401
from tests.team.copies import all_texts, lemmas
from tests.team.rights import rights
from tests.team.teams import Team

FILES = Path(__file__).with_name("1") / "team"
# What lexapp 0.1 says to the server.
SEND_SIDECAR = """INSERT INTO lexapp.sidecars(corpus, digest, content) VALUES (%s, %s, %b) ON CONFLICT
    (corpus, login) DO UPDATE SET digest = excluded.digest, content = excluded.content"""


@pytest.fixture
def team(postgres, project):  # noqa: F811
    """Besides the founder: a second manager, an editor "e" and a reader "r"."""
    from psycopg import sql

    database = postgres.new_database()
    names = {role: f"{database}_{role}" for role in ("manager", "editor", "reader")}
    script = sql.SQL((FILES / "server.sql").read_text("utf-8"))
    with postgres.admin(database, user=database) as founder:
        for name in names.values():
            founder.execute(f"CREATE ROLE {name}")
        identifiers = {role: sql.Identifier(name) for role, name in names.items()}
        founder.execute(script.format(manager_name=names["manager"], **identifiers))
        for name, role in (("second", "manager"), ("e", "editor"), ("r", "reader")):
            postgres.new_login(database + name)
            founder.execute(f"GRANT {names[role]} TO {database}{name}")
    with postgres.admin(database) as admin:
        admin.execute("SET session_replication_role = replica")
        admin.execute((FILES / "rows.sql").read_text("utf-8"))
    with Team(postgres, project, database) as made:
        made.project = joined(made, "second")
        yield made


def joined(team, name):
    project = team.join(name)
    shutil.copy(FILES / "texts.lexcorpus", project.path.parent)
    return project


def test_everyone_syncs_entries_before_and_after_the_founder_updates_it(team):
    editor = joined(team, "e")
    editor.add_entry("bird")
    editor.corpus().correct([2], lemma="waiting")
    (warning,) = team.sync(editor).warnings
    assert "stay on this computer" in warning and f"Ask “{team.database}” to sync" in warning
    team.sync(team.project)
    assert {"cat", "dog", "bird"} <= all_texts(team.project)
    assert lemmas(team.project) == {"frombossbefore", "fromedbefore"}

    founder = joined(team, "")
    assert not team.sync(founder, editor, founder, team.project, editor).warnings
    for project in (founder, editor, team.project):
        assert lemmas(project) == {"frombossbefore", "fromedbefore", "waiting"}
        assert not project.corpus().edits.conflicts()
    assert [rights(team, name) for name in ("", "second", "e", "r")] == ["manager"] * 2 + ["editor", "reader"]
    with connected(team.login("e")) as server:
        assert server.execute("SELECT version FROM lexapp.project").fetchall() == [(1,)]


def test_before_the_update_a_change_of_role_is_made_or_refused_but_never_only_claimed(team):
    if team.postgres.version < 16:
        team.give("e", "none", by="second")
        assert rights(team, "e") == "none"
    else:
        with pytest.raises(LexappError, match=f"Ask “{team.database}” to sync"):
            team.give("e", "none", by="second")
        assert rights(team, "e") == "editor"
    with pytest.raises(LexappError, match="must first be updated"):
        team.give("", "none", by="second")
    assert rights(team, "") == "manager"


def test_after_the_update_a_second_manager_can_change_everyone(team, postgres):  # noqa: F811
    for name in ("byhand", "bysecond"):
        postgres.new_login(team.database + name)
    with postgres.admin() as admin:
        admin.execute(f"GRANT {team.database}_manager TO {team.database}second WITH ADMIN OPTION")
    with connected(team.login("second")) as server:
        server.execute(f"GRANT {team.database}_manager TO {team.database}byhand")
        server.execute(f"GRANT {team.database}_editor TO {team.database}bysecond")
    team.sync(joined(team, ""))
    wanted = {"e": "reader", "r": "manager", "new": "editor", "": "none", "second": "none"}
    for name, role in wanted.items():
        team.give(name, role, by="byhand")
    wanted |= {"byhand": "manager", "bysecond": "editor"}
    assert {name: rights(team, name) for name in wanted} == wanted


def test_encrypting_removes_the_old_files_of_corrections_and_bars_new_ones(team):
    (link,) = team.project.corpora.links()
    changing.encrypt(team.project.corpora, link, "pw")
    assert "can still be read there" in team.sync(team.project).warnings[0]
    with connected(team.login("e")) as server:
        ((clear,),) = server.execute("SELECT content FROM lexapp.sidecars WHERE login = 'ed'")
    team.sync(team.join(""), team.project)
    assert lemmas(team.project) == {"frombossbefore", "fromedbefore"}
    with connected(team.login("e")) as server:
        assert not server.execute(SEND_SIDECAR, (link.id, "digest", clear)).rowcount
        assert server.execute(SEND_SIDECAR, (link.id, "digest", b"LEXSEAL1 sealed")).rowcount
    assert b"fromedbefore" in clear
    assert b"before" not in team.everything_stored()
