"""The entry preview, and publishing."""

from lexapp.ui.frame import Frame
from lexapp.ui.publishing.preview import Preview


def install(frame: Frame) -> None:
    frame.side.insertTab(0, Preview(frame.workspace), frame.tr("Preview"))
    frame.side.setCurrentIndex(0)
