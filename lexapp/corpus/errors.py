"""Failures that the window answers in a way of their own."""

from pathlib import Path

from lexapp.errors import LexappError


class PasswordError(LexappError):
    """The corpus is encrypted, and the password is missing or wrong."""


class OwnerOnlyError(LexappError):
    """The corpus was opened with the reader's password, which does not allow this."""


class DamagedError(LexappError):
    """Stored data is not what was written."""


class QueryError(LexappError):
    """`reason` is what is wrong, and `position` where in the query, counted in characters from 0."""

    def __init__(self, reason: str, position: int = 0, query: str = "") -> None:
        super().__init__(reason, position, query)
        self.reason, self.position, self.query = reason, position, query

    def __str__(self) -> str:
        if not self.query:
            return self.reason
        before = self.query[max(0, self.position - 60) : self.position]
        excerpt = (before + self.query[self.position : self.position + 40]).replace("\n", " ")
        return f"Query, character {self.position + 1}: {self.reason}\n  {excerpt}\n  {' ' * len(before)}^"


def damaged(path: Path) -> DamagedError:
    return DamagedError(f"{path} is damaged or incomplete. Use another copy, or build the corpus again.")
