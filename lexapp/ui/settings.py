"""The user's own preferences, which no project file holds. They are stored in clear."""

import json
from typing import Any

from PySide6.QtCore import QByteArray, QSettings

from lexapp.folders import user_folder


class Settings:
    def __init__(self, prefix: str = "") -> None:
        self._file = QSettings(str(user_folder("config") / "settings.ini"), QSettings.Format.IniFormat)
        self._prefix = prefix

    def get(self, name: str, default: Any = None) -> Any:
        stored = self._file.value(self._prefix + name)
        return json.loads(stored) if isinstance(stored, str) else default

    def set(self, name: str, value: Any) -> None:
        """Anything that JSON can hold. Qt writes the file as soon as the window is idle."""
        if value != self.get(name):
            self._file.setValue(self._prefix + name, json.dumps(value))

    def state(self, name: str) -> QByteArray:
        """What a widget's saveState or saveGeometry gave."""
        return QByteArray(bytes.fromhex(self.get(name, "")))

    def set_state(self, name: str, state: QByteArray) -> None:
        self.set(name, bytes(state.data()).hex())

    def flush(self) -> None:
        self._file.sync()
