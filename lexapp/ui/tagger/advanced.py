"""The choices about training that most users never need."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from lexapp.project.training import read_renames
from lexapp.tagging import Reduction, Settings
from lexapp.ui.dialogs import choose_file
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.widgets import button, literal, row


class AdvancedSettings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        methods = {
            "crf": self.tr("CRF (the best)"),
            "maxent": self.tr("Maximum entropy (MaxTag)"),
            "tnt": self.tr("Trigram HMM (TnT)"),
            "memory": self.tr("Memory-based (IGTree)"),
            "mle": self.tr("Commonest tag (the baseline)"),
            "bayes": self.tr("Naive Bayes on affixes"),
            "knn": self.tr("Nearest neighbours on affixes"),
        }
        self.method = DropDown(self.tr("Method"), methods)
        self._rules = QCheckBox(self.tr("The profile's affix rules tag unknown words"))
        self._depth = QSpinBox(maximum=9, prefix=self.tr("parts kept: "))
        self._depth.setSpecialValueText(self.tr("whole tags"))
        self._rarest = QSpinBox(maximum=10_000, prefix=self.tr("merge below "))
        self._rarest.setSpecialValueText(self.tr("none merged"))
        self._renames: Path | None = None
        self._rename = button(self.tr("Rename by a table…"), self._choose_renames, "link")
        self._unknown, self._cap = (
            QLineEdit(placeholderText=self.tr("the commonest among rare words")),
            QSpinBox(maximum=1_000_000),
        )
        self._cap.setSpecialValueText(self.tr("none"))
        self._affix = DropDown(
            self.tr("Affix"),
            {"circumfix": self.tr("both ends"), "prefix": self.tr("prefix"), "suffix": self.tr("suffix")},
        )
        self._letters, self._neighbours = (
            QSpinBox(minimum=1, maximum=5, value=5),
            QSpinBox(minimum=1, maximum=50),
        )
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.addRow(self.tr("Method"), row(self.method, self._rules, None))
        self._form.addRow(self.tr("Fewer tags"), row(self._depth, self._rarest, self._rename, None))
        self._only: dict[QWidget, tuple[str, ...]] = {
            self._unknown: ("mle",),
            self._cap: ("tnt",),
            self._affix: ("bayes", "knn"),
            self._letters: ("bayes", "knn"),
            self._neighbours: ("knn",),
        }
        for caption, widget in zip(
            (
                self.tr("Unknown words get"),
                self.tr("Highest trigram count"),
                self.tr("Affix"),
                self.tr("Its letters"),
                self.tr("Neighbours"),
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
            self.tr("A table of an old tag and its new name a row"),
            self.tr("Tables (*.csv *.tsv *.xlsx *.txt)"),
        )
        self._rename.setText(literal(self._renames.name) if self._renames else self.tr("Rename by a table…"))

    def settings(self) -> Settings:
        reduction = Reduction(
            read_renames(self._renames) if self._renames else {}, self._depth.value(), self._rarest.value()
        )
        return Settings(
            self.method.key,
            reduction,
            self._rules.isChecked(),
            self._unknown.text().strip() or None,
            self._cap.value() or None,
            self._affix.key,
            self._letters.value(),
            self._neighbours.value(),
        )
