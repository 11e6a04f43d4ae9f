import pytest

from lexapp.ui import open_window


@pytest.fixture
def show(qtbot):
    """Opens the real window on a project file, or on the welcome page."""

    def show(path=None):
        window = open_window(path)
        qtbot.addWidget(window)
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.activateWindow()
        return window

    return show
