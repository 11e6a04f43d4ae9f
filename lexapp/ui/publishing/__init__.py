"""The entry preview, and publishing."""

from lexapp.ui.frame import Frame


def install(frame: Frame) -> None:
    pass
