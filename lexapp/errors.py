"""Failures that a lexicographer can act on."""

import errno


class LexappError(Exception):
    """The message is shown as it is: what happened, where, and what to do."""


def explain(error: LexappError | OSError) -> str:
    """The one plain message for a failure."""
    if not isinstance(error, OSError):
        return str(error)
    causes = {
        errno.ENOENT: "there is no such file or folder. Check its name and where it is.",
        errno.EISDIR: "this is a folder. Choose a file.",
        errno.EACCES: "you do not have permission to use it. Choose another folder, or change its rights.",
        errno.EROFS: "this disk is read-only. Choose another folder.",
        errno.ENOSPC: "the disk is full. Free some space and try again.",
    }
    cause = causes.get(error.errno or 0) or f"{error.strerror or error}."
    return f"{error.filename}: {cause}" if error.filename else cause[0].upper() + cause[1:]
