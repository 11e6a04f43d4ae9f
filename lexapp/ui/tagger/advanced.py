"""The choices about training that most users never need."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from lexapp.messages import tr
from lexapp.project.taggers.training import read_renames
from lexapp.tagging import Reduction, TrainingSettings
from lexapp.ui.dialogs import choose_file
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.widgets import button, literal, row


class AdvancedSettings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        methods = {
            "crf": tr("CRF (the best)"),
            "maxent": tr("Maximum entropy (MaxTag)"),
            "tnt": tr("Trigram HMM (TnT)"),
            "memory": tr("Memory-based (IGTree)"),
            "mle": tr("Commonest tag (the baseline)"),
            "bayes": tr("Naive Bayes on affixes"),
            "knn": tr("Nearest neighbours on affixes"),
        }
        self.method = DropDown(tr("Method"), methods)
        self._rules = QCheckBox(tr("The profile's affix rules tag unknown words"))
        self._depth = QSpinBox(maximum=9, prefix=tr("parts kept: "))
        self._depth.setSpecialValueText(tr("whole tags"))
        self._rarest = QSpinBox(maximum=10_000, prefix=tr("merge below "))
        self._rarest.setSpecialValueText(tr("none merged"))
        self._renames: Path | None = None
        self._rename = button(tr("Rename by a table…"), self._choose_renames, "link")
        self._unknown, self._cap = (
            QLineEdit(placeholderText=tr("the commonest among rare words")),
            QSpinBox(maximum=1_000_000),
        )
        self._cap.setSpecialValueText(tr("none"))
        self._affix = DropDown(
            tr("Affix"),
            {"circumfix": tr("both ends"), "prefix": tr("prefix"), "suffix": tr("suffix")},
        )
        self._letters, self._neighbours = (
            QSpinBox(minimum=1, maximum=5, value=5),
            QSpinBox(minimum=1, maximum=50),
        )
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.addRow(tr("Method"), row(self.method, self._rules, None))
        self._form.addRow(tr("Fewer tags"), row(self._depth, self._rarest, self._rename, None))
        self._only: dict[QWidget, tuple[str, ...]] = {
            self._unknown: ("mle",),
            self._cap: ("tnt",),
            self._affix: ("bayes", "knn"),
            self._letters: ("bayes", "knn"),
            self._neighbours: ("knn",),
        }
        for caption, widget in zip(
            (
                tr("Unknown words get"),
                tr("Highest trigram count"),
                tr("Affix"),
                tr("Its letters"),
                tr("Neighbours"),
            ),
            self._only,
            strict=True,
        ):
            self._form.addRow(caption, widget)
        self.method.currentIndexChanged.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        for widget, methods in self._only.items():
            self._form.setRowVisible(widget, self.method.key in methods)

    def _choose_renames(self) -> None:
        self._renames = choose_file(
            self,
            tr("A table of an old tag and its new name a row"),
            tr("Tables (*.csv *.tsv *.xlsx *.txt)"),
        )
        self._rename.setText(literal(self._renames.name) if self._renames else tr("Rename by a table…"))

    def settings(self) -> TrainingSettings:
        reduction = Reduction(
            read_renames(self._renames) if self._renames else {}, self._depth.value(), self._rarest.value()
        )
        return TrainingSettings(
            self.method.key,
            reduction,
            self._rules.isChecked(),
            self._unknown.text().strip() or None,
            self._cap.value() or None,
            self._affix.key,
            self._letters.value(),
            self._neighbours.value(),
        )
