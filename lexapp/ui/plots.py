"""Bar and line plots in the window's colours."""

from collections.abc import Sequence

import pyqtgraph
from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QWidget

from lexapp.ui import theme
from lexapp.ui.widgets import column


class Plot(QWidget):
    # The number of a bar.
    clicked = Signal(int)

    def __init__(self, name: str, across: str, up: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._view = pyqtgraph.PlotWidget(enableMenu=False)
        self._view.setMouseEnabled(False, False)
        self._view.hideButtons()
        self._view.setLabel("bottom", across)
        self._view.setLabel("left", up)
        self._view.scene().sigMouseClicked.connect(
            lambda click: self.clicked.emit(
                round(self._view.getViewBox().mapSceneToView(click.scenePos()).x()) - 1
            )
        )
        self.setLayout(column(self._view))
        self._restyle()

    def _restyle(self) -> None:
        colours = theme.colours()
        self._view.setBackground(colours.page)
        for side in ("left", "bottom"):
            axis = self._view.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._restyle()

    def show_bars(self, heights: Sequence[float]) -> None:
        self._view.clear()
        if heights:
            self._view.addItem(
                pyqtgraph.BarGraphItem(
                    x=range(1, len(heights) + 1),
                    height=heights,
                    width=0.85,
                    brush=theme.colours().accent,
                    pen=None,
                )
            )

    def show_curve(self, points: Sequence[tuple[float, float]]) -> None:
        """Of percentages."""
        self._view.clear()
        self._view.setLimits(yMin=0, yMax=100)
        accent = theme.colours().accent
        pen = pyqtgraph.mkPen(accent, width=2)
        self._view.plot(
            [x for x, _ in points],
            [y for _, y in points],
            pen=pen,
            symbol="o",
            symbolSize=6,
            symbolBrush=accent,
            symbolPen=None,
            antialias=True,
        )
