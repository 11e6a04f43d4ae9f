"""How long work reports progress, and how it is stopped."""

from collections.abc import Callable

from lexapp.messages import Message, verbatim

# Called with what is being done and the share done (0 to 1, or None if unknown). It raises
# Cancelled to stop the work, so long work calls it several times a second.
Progress = Callable[[Message, float | None], None]
# The stage of work that has no name of its own, for which the name of the whole is shown.
UNNAMED = verbatim("")


class Cancelled(Exception):  # noqa: N818
    """The user no longer wants the result."""


def silent(stage: Message, share: float | None) -> None:
    """The Progress of a caller who does not watch."""
