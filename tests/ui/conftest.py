import shutil

import pytest

from lexapp import Project
from lexapp.project.sample import make_sample
from lexapp.ui import open_window
from tests.publishing.entries import banks
from tests.ui.driving import back_to, settle


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    """Qt's offscreen platform crashes at exit while its clipboard holds data made in Python."""
    yield
    qapp.clipboard().clear()


@pytest.fixture
def show(qtbot):
    """Opens the real window on a project file, or on the welcome page."""

    def show(path=None):
        window = open_window(path)
        qtbot.addWidget(window)
        window.resize(1366, 768)
        back_to(qtbot, window)
        return window

    return show


@pytest.fixture(scope="session")
def sample_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    make_sample(folder / "Sample.lexproject")
    with Project.open(folder / "Sample.lexproject") as project:
        project.dictionary.set_local("corpus_places", {})  # so that no copy finds this folder's corpus
    return folder


@pytest.fixture
def sample(show, qtbot, sample_files, tmp_path):
    """The window on a fresh copy of the sample project."""
    window = show(shutil.copytree(sample_files, tmp_path / "sample") / "Sample.lexproject")
    settle(qtbot, window)
    return window


@pytest.fixture
def window(show, qtbot, project):
    """The window on bank¹, bank² and shore."""
    banks(project)
    settle(qtbot, window := show(project.path))
    return window
