"""A project's files: backups, packing, and a file that is replaced while it is open."""
