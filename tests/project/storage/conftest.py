import time

import pytest

from lexapp.dictionary.file.guard import PATIENCE


@pytest.fixture
def later():
    """Moves a project's clock on, to when a file that has stayed as it is cannot be a download."""

    def move(project):
        project.file.clock = lambda: time.time() + 2 * PATIENCE
        project.file.watch()
        project.file.clock = lambda: time.time() + 4 * PATIENCE
        project.file.watch()

    return move
