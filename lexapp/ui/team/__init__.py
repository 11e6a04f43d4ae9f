"""Merging and syncing."""

from lexapp.ui.frame import Frame


def install(frame: Frame) -> None:
    pass
