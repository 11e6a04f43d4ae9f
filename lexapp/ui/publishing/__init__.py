"""The entry preview, and publishing."""

from lexapp.ui.frame import Frame
from lexapp.ui.publishing.preview import Preview


def install(frame: Frame) -> None:
    workspace, add = frame.workspace, frame.workspace.commands.add
    frame.side.insertTab(0, Preview(workspace), frame.tr("Preview"))
    frame.side.setCurrentIndex(0)

    def publish() -> None:
        from lexapp.ui.publishing.dialog import PublishDialog

        PublishDialog(workspace)

    def edit_style() -> None:
        from lexapp.ui.publishing.style_page import StylePage

        frame.show_page(frame.tr("Style"), lambda: StylePage(workspace))

    def proofs(act: str) -> None:
        from lexapp.ui.publishing.proofreading import Proofreading

        getattr(Proofreading(workspace), act)()

    add("publish", frame.tr("Publish…"), publish, "file", "Ctrl+Shift+B", group=3)
    add("edit_style", frame.tr("Style of entries…"), edit_style, "file", group=3)
    add(
        "print_entries",
        frame.tr("Print selected entries…"),
        lambda: proofs("print_selected"),
        "file",
        "Ctrl+P",
        group=3,
    )
    add("print_list", frame.tr("Print listed entries…"), lambda: proofs("print_listed"), "file", group=3)
    add("copy_printed", frame.tr("Copy selected entries as printed"), lambda: proofs("copy"), "edit", group=3)
