"""Colours and the look of controls, light and dark."""

from dataclasses import asdict, dataclass
from importlib.resources import files
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    window: str
    page: str
    text: str
    muted: str
    line: str
    accent: str
    selected: str
    # A card or row that has the cursor.
    wash: str
    warning: str
    warning_line: str
    error: str
    good: str
    amber: str
    # The three sort keys of a concordance, and series in plots.
    first_key: str
    second_key: str
    third_key: str


LIGHT = Colours(
    window="#f3f4f6", page="#ffffff", text="#1b1f24", muted="#667080", line="#d3d8df", accent="#1f5fad",
    selected="#dbe8fa", wash="#f6f9fe", warning="#fff6e2", warning_line="#e8c880", error="#b3261e",
    good="#2e9e55", amber="#dd9a1c", first_key="#b45309", second_key="#0f766e", third_key="#8b3fb8",
)  # fmt: skip
DARK = Colours(
    window="#24272c", page="#1a1c20", text="#e4e7eb", muted="#9aa3b0", line="#3d424a", accent="#7db3f5",
    selected="#28405f", wash="#1e2530", warning="#3a321e", warning_line="#7d6a35", error="#f2948c",
    good="#4fbf78", amber="#e5ad45", first_key="#f0a85c", second_key="#5ccfc2", third_key="#d0a0f0",
)  # fmt: skip


def colours() -> Colours:
    """Ask at each paint, or again on QEvent.PaletteChange."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply(scheme: str, zoom: int) -> None:
    """`scheme` is light, dark or system; `zoom` is points added to the system's text size."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if app.property("systemSize") is None:
        app.setProperty("systemSize", max(app.font().pointSizeF(), 10))
        app.setProperty("systemDark", colours() is DARK)
        app.setStyle("Fusion")
    system = app.styleHints().colorScheme()
    system_dark = (
        app.property("systemDark") if system == Qt.ColorScheme.Unknown else system == Qt.ColorScheme.Dark
    )
    chosen = DARK if scheme == "dark" or (scheme == "system" and system_dark) else LIGHT
    font, size = app.font(), app.property("systemSize") + zoom
    if app.styleSheet() and colours() is chosen and font.pointSizeF() == size:
        return
    font.setPointSizeF(size)
    app.setFont(font)
    app.setPalette(_palette(chosen))
    look = files("lexapp.resources").joinpath("look")
    sheet = Template(look.joinpath("controls.qss").read_text("utf-8"))
    app.setStyleSheet(
        sheet.substitute(asdict(chosen), look=str(look).replace("\\", "/"), title=round(size * 1.5))
    )


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.page), QColor(c.window))
    for colour, roles in (
        (c.page, (role.Base, role.Button, role.ToolTipBase)),
        (c.wash, (role.AlternateBase,)),
        (c.text, (role.Text, role.WindowText, role.ButtonText, role.HighlightedText, role.ToolTipText)),
        (c.muted, (role.PlaceholderText,)),
        (c.line, (role.Mid,)),
        (c.selected, (role.Highlight,)),
        (c.accent, (role.Link, role.LinkVisited, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(c.muted)
    faded.setAlpha(160)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette
