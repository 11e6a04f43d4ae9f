"""The log file: messages' templates, kinds of error and places in the code, but none of the user's text."""

import logging
import platform
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from lexapp.errors import LexappError
from lexapp.folders import user_folder
from lexapp.messages import Message

_LONGEST = 500_000

_logger = logging.getLogger("lexapp")
_logger.addHandler(logging.NullHandler())
_logger.propagate = False


def log_path() -> Path:
    return user_folder("data") / "lexapp.log"


def start_log() -> None:
    """The window and the commands keep a log; a script that imports lexapp does not."""
    for earlier in _logger.handlers[1:]:
        _logger.removeHandler(earlier)
        earlier.close()
    handler = RotatingFileHandler(log_path(), maxBytes=_LONGEST, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    _logger.addHandler(handler)
    _logger.setLevel(logging.INFO)


def log_event(message: Message) -> None:
    _logger.info("%s", _template(message))


def log_failure(error: BaseException) -> None:
    _logger.error("%s", describe_failure(error))


def describe_failure(error: BaseException) -> str:
    """An error's own text may quote a dictionary, a corpus or a file's name, so it is left out."""
    from importlib.metadata import version

    cause = ""
    if isinstance(error, LexappError):
        cause = _template(error.message)
    elif isinstance(error, OSError):
        cause = f"errno {error.errno}"
    places = [
        f"  {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}"
        for frame in traceback.extract_tb(error.__traceback__)
    ]
    system = f"lexapp {version('lexapp')}, Python {platform.python_version()}, {platform.system()}"
    return "\n".join([f"{type(error).__name__} {cause}".strip(), *places, f"  {system}"])


def _template(message: str) -> str:
    # A script may pass any string where a message is expected.
    return message.template if isinstance(message, Message) else ""
