"""The corpus panel."""

from lexapp.ui.frame import Frame


def install(frame: Frame) -> None:
    pass
