"""A dictionary together with its corpora, and what can be done to them."""

from lexapp.project.opened import OpenProject


class Project(OpenProject):
    """The door for scripts. Each method is the workflow that the window and the commands use."""
