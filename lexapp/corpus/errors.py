"""Failures that the window answers in a way of their own."""

from pathlib import Path

from lexapp.errors import LexappError
from lexapp.messages import Message, together, tr, verbatim


class PasswordError(LexappError):
    """The corpus is encrypted, and the password is missing or wrong."""


class OwnerOnlyError(LexappError):
    """The corpus was opened with the reader's password, which does not allow this."""


class DamagedError(LexappError):
    """Stored data is not what was written."""


class ReplacedError(LexappError):
    """The open corpus has been closed, or its file is no longer the one that was opened."""


class BusyError(LexappError):
    """Another job is changing the corpus."""


class QueryError(LexappError):
    """`reason` is what is wrong, and `position` where in the query, counted in characters from 0."""

    def __init__(self, reason: Message, position: int = 0, query: str = "") -> None:
        self.reason, self.position, self.query = reason, position, query
        if query:
            before = query[max(0, position - 60) : position]
            excerpt = (before + query[position : position + 40]).replace("\n", " ")
            place = tr("Query, character {number}: {reason}", number=position + 1, reason=reason)
            reason = together(place, verbatim(f"  {excerpt}\n  {' ' * len(before)}^"))
        super().__init__(reason)

    def __reduce__(self) -> tuple[object, ...]:
        return QueryError, (self.reason, self.position, self.query)


def damaged(path: Path) -> DamagedError:
    return DamagedError(
        tr("{path} is damaged or incomplete. Use another copy, or build the corpus again.", path=path)
    )


def too_new(path: Path | str) -> LexappError:
    return LexappError(
        tr("{path} was made by a newer version of lexapp. Update lexapp to open it.", path=path)
    )
