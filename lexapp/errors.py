"""Failures that a lexicographer can act on."""

import errno

from lexapp.messages import Message, tr, verbatim


class LexappError(Exception):
    """The message is shown as it is: what happened, where, and what to do."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def explain(error: LexappError | OSError) -> Message:
    """The one plain message for a failure."""
    if not isinstance(error, OSError):
        return error.message
    causes = {
        errno.ENOENT: tr("there is no such file or folder. Check its name and where it is."),
        errno.EISDIR: tr("this is a folder. Choose a file."),
        errno.EACCES: tr(
            "you do not have permission to use it. Choose another folder, or change its rights."
        ),
        errno.EROFS: tr("this disk is read-only. Choose another folder."),
        errno.ENOSPC: tr("the disk is full. Free some space and try again."),
    }
    cause = causes.get(error.errno or 0) or f"{error.strerror or error}."
    if error.filename:
        return tr("{path}: {cause}", path=error.filename, cause=cause)
    return verbatim(cause[0].upper() + cause[1:])
