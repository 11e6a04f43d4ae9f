"""Where lexapp keeps what belongs to the user rather than to a project."""

import os
from pathlib import Path
from typing import Literal

import platformdirs


def user_folder(purpose: Literal["config", "data", "cache"]) -> Path:
    """LEXAPP_HOME moves them all, for a copy that runs from a memory stick."""
    home = os.environ.get("LEXAPP_HOME")
    folders = platformdirs.PlatformDirs("lexapp", appauthor=False)
    folder = Path(home, purpose) if home else Path(getattr(folders, f"user_{purpose}_dir"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
