"""The window."""

from lexapp.ui.application import open_window, run

__all__ = ["open_window", "run"]
