"""Importing and exporting dictionaries."""

from lexapp.ui.frame import Frame


def install(frame: Frame) -> None:
    pass
