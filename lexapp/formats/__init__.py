"""Dictionary files, a module a format."""
