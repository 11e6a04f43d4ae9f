"""Messages that stay until read, without stopping the work."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from lexapp.errors import LexappError, explain
from lexapp.log import log_failure
from lexapp.messages import Message, tr
from lexapp.ui.widgets import button, column, label, row

Offers = Mapping[Message, Callable[[], object]]

_MOST = 3


class Notices(QWidget):
    # An error that has been shown.
    reported = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notices")
        self._column = column(margin=5)
        self.setLayout(self._column)
        self._shown: dict[str, QFrame] = {}
        self.setVisible(False)

    @property
    def messages(self) -> list[str]:
        return list(self._shown)

    def report(self, error: LexappError | OSError, offers: Offers | None = None) -> None:
        log_failure(error)
        self.add(explain(error), offers)
        self.reported.emit(error)

    def add(self, message: Message, offers: Offers | None = None) -> None:
        """`offers` are buttons beside the message; pressing one closes it."""
        for old in [message, *list(self._shown)[: 1 - _MOST]]:
            self.dismiss(old)
        text = label(message, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = row(text)
        line.setStretch(0, 1)
        for name, act in {**(offers or {}), tr("Close"): lambda: None}.items():
            offer = button(name, lambda: self.dismiss(message), "link")
            offer.clicked.connect(lambda _=False, act=act: act())
            line.addWidget(offer)
        frame = self._shown[message] = QFrame()
        frame.setProperty("role", "notice")
        frame.setAccessibleName(message)
        frame.setLayout(line)
        self._column.addWidget(frame)
        self.show()

    def dismiss(self, message: str) -> None:
        if frame := self._shown.pop(message, None):
            frame.hide()
            frame.deleteLater()
        self.setVisible(bool(self._shown))

    def clear(self) -> None:
        for message in self.messages:
            self.dismiss(message)
