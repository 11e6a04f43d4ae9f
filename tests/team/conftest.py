import pytest

from tests.team.server import PASSWORD, installed_servers, throwaway_server
from tests.team.teams import Team


@pytest.fixture(scope="session", params=list(installed_servers()) or [None], ids="postgresql-{}".format)
def postgres(request):
    """Each installed version in turn."""
    with throwaway_server(request.param) as server:
        yield server


@pytest.fixture(autouse=True)
def team_password(monkeypatch):
    monkeypatch.setenv("LEXAPP_TEAM_PASSWORD", PASSWORD)


@pytest.fixture(autouse=True)
def separate_computers(monkeypatch):
    """On one computer, copies of a corpus would find each other's corrections without any sync."""
    monkeypatch.setattr("lexapp.side_files.places", lambda _: [])


@pytest.fixture
def team(postgres, project):
    with Team(postgres, project) as made:
        yield made
