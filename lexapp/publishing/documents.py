"""Styles and editions as they are stored."""

from collections.abc import Mapping
from typing import Any

from lexapp.errors import LexappError
from lexapp.messages import tr

VERSION = 1


def known_values(defaults: object, data: Mapping[str, Any], what: str) -> dict[str, Any]:
    """The values in a document that a dataclass has a field for, each as the type of its default."""
    if data.get("version", VERSION) > VERSION:
        raise LexappError(tr("This {what} was made by a newer version of lexapp. Update lexapp.", what=what))
    return {name: type(value)(data[name]) for name, value in vars(defaults).items() if name in data}
