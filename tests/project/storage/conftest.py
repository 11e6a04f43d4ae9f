import pytest

from lexapp.dictionary.file.guard import PATIENCE


@pytest.fixture
def later():
    """Moves a project's clock on, to when a file that has stayed as it is cannot be a download."""

    def move(project):
        for _ in range(2):
            moment = project.file.clock() + 2 * PATIENCE
            project.file.clock = lambda moment=moment: moment
            project.file.watch()

    return move
