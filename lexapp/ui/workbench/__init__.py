"""Work on the dictionary as a whole."""

from lexapp.ui.frame import Frame


def install(frame: Frame) -> None:
    pass
