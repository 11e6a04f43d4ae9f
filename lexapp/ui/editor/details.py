"""The language of one field, and the attributes that an imported file gave it."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from lexapp.dictionary import Node
from lexapp.messages import tr
from lexapp.ui.widgets import label

# The program looks after these.
_OURS = ("target", "line", "order", "reordered", "draft")


def _is_shown(name: str) -> bool:
    """A format's own name, or a name with #, holds what its exporter needs."""
    from lexapp.formats.registry import FORMATS

    return name not in _OURS and name not in FORMATS and "#" not in name


class DetailsDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        node: Node,
        languages: list[str],
        apply: Callable[[str, dict[str, str]], object],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        form = QFormLayout(self)
        language = QComboBox(editable=True)
        language.addItems(list(dict.fromkeys([node.language, *languages])))
        form.addRow(tr("Language"), language)
        boxes = {name: QLineEdit(value) for name, value in node.attributes.items() if _is_shown(name)}
        for name, box in boxes.items():
            box.setReadOnly(name == "original")
            form.addRow(
                label(tr("Wording in the corpus") if name == "original" else re.split("[:}]", name)[-1]),
                box,
            )
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(buttons)
        self.accepted.connect(
            lambda: apply(
                language.currentText().strip(),
                {n: box.text() for n, box in boxes.items() if box.isModified()},
            )
        )
