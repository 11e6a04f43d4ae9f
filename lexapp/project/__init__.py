"""Where the dictionary, its corpora and its taggers meet."""

from lexapp.project.project import Project

__all__ = ["Project"]
