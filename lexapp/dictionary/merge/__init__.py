"""Three-way merging of copies of a project.

A record's current version depends only on which of its revisions a copy holds. Copies that hold the same
revisions therefore agree, in whatever order they met, and on what is left in conflict too.
"""
