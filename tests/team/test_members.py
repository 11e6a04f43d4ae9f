import pytest

from lexapp.errors import LexappError
from lexapp.project.team.connecting import Login, connected
from lexapp.project.team.members import members, set_member
from lexapp.project.team.syncing import connect
from tests.team.rights import rights


def roles(team, by=""):
    found = members(team.project, login=team.login(by))
    return {name.removeprefix(team.database): role for name, role in found.items()}


def test_any_manager_can_give_any_other_member_any_role(team):
    team.give("second", "manager")
    team.give("third", "manager", by="second")
    for number, role in enumerate(
        ["editor", "reader", "manager", "none", "manager", "editor", "none", "reader"]
    ):
        team.give("x", role, by=["", "second", "third"][number % 3])
        assert rights(team, "x") == role == roles(team).get("x", "none")


@pytest.mark.parametrize("role", ["editor", "reader", "none"])
def test_the_founder_can_be_demoted_and_those_they_added_stay(team, role):
    team.give("second", "manager")
    team.give("e", "editor")
    said = team.give("", role, by="second")
    assert "administers the database" in said
    assert [rights(team, name) for name in ("", "second", "e")] == [role, "manager", "editor"]
    assert roles(team, by="second").get("", "none") == role
    with pytest.raises(LexappError, match=r"Only a manager|may not"):
        team.give("e", "none")
    team.give("", "manager", by="second")
    assert rights(team, "") == "manager"


def test_a_member_whose_grants_others_depend_on_goes_alone(team, postgres):
    team.give("second", "manager")
    for name in ("granter", "granted"):
        postgres.new_login(team.database + name)
    with postgres.admin() as admin:
        admin.execute(f"GRANT {team.database}_editor TO {team.database}granter WITH ADMIN OPTION")
    with connected(team.login("granter")) as server:
        server.execute(f"GRANT {team.database}_editor TO {team.database}granted")
    team.give("granter", "none", by="second")
    assert [rights(team, name) for name in ("granter", "granted")] == ["none", "editor"]
    assert roles(team) == {"": "manager", "second": "manager", "granted": "editor"}
    team.give("granted", "reader", by="second")
    assert rights(team, "granted") == "reader"


def test_a_database_made_again_starts_without_the_old_members(team, postgres):
    team.give("e", "editor")
    team.give("r", "reader")
    with postgres.admin() as admin:
        admin.execute(f"GRANT {team.database}_editor TO {team.database}r")
        team.give("r", "none")
        admin.execute(f"DROP DATABASE {team.database} WITH (FORCE)")
        admin.execute(f"CREATE DATABASE {team.database} OWNER {team.database}")
    connect(team.project, team.login(""))
    assert roles(team) == {"": "manager"}


def test_removal_ends_a_connection_that_is_open(team):
    team.give("e", "editor")
    with pytest.raises(LexappError, match="may not"), connected(team.login("e")) as server:
        server.execute("SELECT FROM lexapp.revisions")
        team.give("e", "none")
        server.execute("SELECT FROM lexapp.revisions")


def test_rights_that_lexapp_cannot_take_are_reported_and_nothing_changes(team, postgres):
    team.give("e", "editor")
    with postgres.admin() as admin:
        admin.execute(f"GRANT pg_read_all_data TO {team.database}e")
    with pytest.raises(LexappError, match="Nothing was changed"):
        team.give("e", "none")
    assert rights(team, "e") == "editor"


def test_only_managers_give_roles(team):
    team.give("e", "editor")
    with pytest.raises(LexappError, match="Only a manager"):
        team.give("x", "reader", by="e")
    with pytest.raises(LexappError, match="may not"), connected(team.login("e")) as server:
        server.execute("SELECT lexapp.set_member(%s, NULL, NULL)", (team.database,))


def test_bad_requests_are_named(team, project):
    for name, role, complaint in [
        ("nobody", "none", "Check its spelling"),
        ("nobody", "editor", "Give it a password"),
        ("nobody", "chief", "not a role"),
        ("", "editor", "a short name"),
        ("n" * 64, "editor", "a short name"),
        (team.database, "reader", "another manager"),
        (f"{team.database}_reader", "manager", "may not"),
    ]:
        with pytest.raises(LexappError, match=complaint):
            set_member(project, name, role)
    assert roles(team) == {"": "manager"}


def test_a_login_is_text_and_keeps_its_first_password(team, project):
    name = f'{team.database} O\'Neil "š"'
    assert set_member(project, name, "reader", "first") == f"“{name}” is now a reader."
    assert "keeps its password" in set_member(project, name, "editor", "second")
    login = Login(team.postgres.address(team.database, ' O\'Neil "š"'), "first")
    assert members(project, login=login)[name] == "editor"
