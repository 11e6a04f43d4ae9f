"""How long work reports progress, and how it is stopped."""

from collections.abc import Callable

# Called with what is being done and the share done (0 to 1, or None if unknown). It raises
# Cancelled to stop the work, so long work calls it several times a second.
Progress = Callable[[str, float | None], None]


class Cancelled(Exception):  # noqa: N818
    """The user no longer wants the result."""


def silent(stage: str, share: float | None) -> None:
    """The Progress of a caller who does not watch."""
