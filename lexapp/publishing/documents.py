"""Styles and editions as they are stored."""

from collections.abc import Mapping
from typing import Any

VERSION = 1


def known_values(defaults: object, data: Mapping[str, Any]) -> dict[str, Any]:
    """The values in a document that a dataclass has a field for, each as the type of its default."""
    return {name: type(value)(data[name]) for name, value in vars(defaults).items() if name in data}
