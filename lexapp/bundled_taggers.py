"""The taggers that come with lexapp. Listing them needs no numpy, so the window may do it as it opens."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from lexapp.text.languages import base_language

SUFFIX = ".lextagger"


def bundled_models() -> list[str]:
    """The codes of the languages that come with a tagger."""
    names = (file.name for file in files("lexapp.resources").joinpath("models").iterdir())
    return sorted(name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX) and name[0] != ".")


def bundled_model(language: str) -> Traversable | None:
    code = base_language(language)
    return files("lexapp.resources").joinpath("models", code + SUFFIX) if code in bundled_models() else None
