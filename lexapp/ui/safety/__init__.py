"""Backups and packing."""

from lexapp.ui.frame import Frame


def install(frame: Frame) -> None:
    pass
