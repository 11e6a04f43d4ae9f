"""The places of an open project's window, which features fill."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QDockWidget,
    QMainWindow,
    QSizePolicy,
    QSplitter,
    QTabBar,
    QTabWidget,
    QToolBar,
    QWidget,
)

from lexapp.messages import Message, tr
from lexapp.ui.commands import Command
from lexapp.ui.widgets import column, literal, on_page
from lexapp.ui.workspace import Workspace

DropTarget = Callable[[list[Path]], bool]


@dataclass(frozen=True)
class Page:
    """A page beside the daily one, and the command that shows it."""

    command: Command
    # Called when the page is first shown. It imports the page's module, so that the window opens quickly.
    make: Callable[[], QWidget]
    # Where the command's text is too long for a tab.
    short_title: Message | None = None

    @property
    def title(self) -> Message:
        return self.short_title or self.command.text


class Frame(QTabWidget):
    """The first tab is the daily page: list, editor and side tabs above the corpus. Other pages open
    beside it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._drop_targets: list[DropTarget] = []
        self._copy_targets: list[DropTarget] = []
        self._pages: dict[Command, QWidget] = {}

        self.toolbar = QToolBar(tr("Tools"))
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._toolbar_gap = self.toolbar.addWidget(spacer)

        self.side = QTabWidget()
        self.side.setDocumentMode(True)
        self.side.tabBar().setExpanding(False)
        side = QWidget()
        # Below the side tabs there is room for what concerns the open entry.
        self.side_column = column(self.side)
        side.setLayout(self.side_column)
        on_page(side)
        self.panes = QSplitter(handleWidth=1, childrenCollapsible=False)
        self.panes.addWidget(side)

        self.daily = QMainWindow()
        self.daily.setWindowFlags(Qt.WindowType.Widget)
        self.daily.setCentralWidget(self.panes)
        self.daily.addToolBar(self.toolbar)
        self.toolbar.setObjectName("tools")
        self.toolbar.setMovable(False)
        self.daily.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

        self.setTabBarAutoHide(True)
        self.setTabsClosable(True)
        self.addTab(self.daily, tr("Dictionary"))
        for end in QTabBar.ButtonPosition:
            self.tabBar().setTabButton(0, end, None)
        self.tabCloseRequested.connect(self.close_page)
        workspace.daily_wanted.connect(self.show_daily)
        workspace.list_wanted.connect(self.show_daily)

    def add_tool(self, action: QAction, far_end: bool = False) -> None:
        if far_end:
            self.toolbar.addAction(action)
        else:
            self.toolbar.insertAction(self._toolbar_gap, action)

    def add_status(self, widget: QWidget, far_end: bool = True) -> None:
        bar = self.workspace.window.statusBar()
        (bar.addPermanentWidget if far_end else bar.addWidget)(widget)
        self.workspace.closing.connect(widget.deleteLater)

    def set_bottom(self, dock: QDockWidget) -> None:
        """The dock needs an object name for its place to be remembered."""
        self.daily.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)

    def show_daily(self) -> None:
        self.setCurrentIndex(0)

    def add_drop_target(self, target: DropTarget) -> None:
        """Each is offered dropped files in turn, and returns whether it took them."""
        self._drop_targets.append(target)

    def add_copy_target(self, target: DropTarget) -> None:
        """Likewise for a project or pack, which is otherwise opened."""
        self._copy_targets.append(target)

    def take_copy(self, path: Path) -> bool:
        return any(take([path]) for take in self._copy_targets)

    def take_files(self, paths: list[Path]) -> None:
        any(take(paths) for take in self._drop_targets)

    def add_side_tab(self, command: Command, title: Message, tab: QWidget) -> None:
        def bring_forward() -> None:
            self.show_daily()
            self.side.setCurrentWidget(tab)
            tab.setFocus()

        self.side.addTab(tab, title)
        self.workspace.commands.add(command, bring_forward)

    def add_page(self, page: Page) -> None:
        self.workspace.commands.add(page.command, partial(self.show_page, page))

    def show_page(self, page: Page) -> None:
        """Bring a page forward, making it on first use. Closing its tab only hides it."""
        if page.command not in self._pages:
            self._pages[page.command] = page.make()
            on_page(self._pages[page.command])
        widget = self._pages[page.command]
        if self.indexOf(widget) < 0:
            self.addTab(widget, literal(page.title))
        self.setCurrentWidget(widget)
        widget.setFocus()

    def close_page(self, index: int) -> None:
        if index > 0:
            self.removeTab(index)

    def restore_layout(self) -> None:
        settings, size = self.workspace.preferences, self.workspace.window.size()
        for pane in range(self.panes.count()):
            self.panes.setStretchFactor(pane, 1)
        if not self.panes.restoreState(settings.state("layout/panes")):
            self.panes.setSizes([size.width() * share // 100 for share in (19, 54, 27)])
        if not self.daily.restoreState(settings.state("layout/docks")):
            docks = self.daily.findChildren(QDockWidget)
            self.daily.resizeDocks(docks, [size.height() * 39 // 100] * len(docks), Qt.Orientation.Vertical)

    def save_layout(self) -> None:
        if self.daily.isVisible():
            self.workspace.preferences.set_state("layout/panes", self.panes.saveState())
            self.workspace.preferences.set_state("layout/docks", self.daily.saveState())
