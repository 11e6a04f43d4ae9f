import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

SHARED = Path(__file__).parents[2] / "shared"


def lacking(reason):
    """Skip a test that needs something from outside the project. In CI all of it must be there."""
    (pytest.fail if os.environ.get("LEXAPP_REQUIRE_ALL") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    if not SHARED.is_dir():
        lacking("the folder ../shared, with real corpora and dictionaries, is not there")
    return SHARED


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test sees the user's settings or saved passwords."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LEXAPP_HOME", str(home))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.delenv("LEXAPP_PASSWORD", raising=False)
    return home


@dataclass(frozen=True)
class Outcome:
    failed: bool
    out: str
    err: str


@pytest.fixture
def lexapp(capsys, monkeypatch):
    """Runs the command line in this process: lexapp("info", path, "--json").out"""
    from lexapp.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lexapp", *map(str, arguments)])
        monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return Outcome(bool(code), out, err + (code if isinstance(code, str) else ""))

    return run


@pytest.fixture
def project(tmp_path):
    """An empty English–Afrikaans project."""
    from lexapp import Project

    with Project.create(tmp_path / "test.lexproject", "en", ["af"]) as made:
        yield made


def program(name, *folders):
    """The path of a program that some tests need. In CI it must be there."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if not found:
        lacking(f"{name} is not installed")
    return found


@pytest.fixture(scope="session")
def postgres():
    from tests.team.server import throwaway_server

    with throwaway_server() as server:
        yield server
