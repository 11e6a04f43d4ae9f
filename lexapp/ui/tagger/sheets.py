"""Sending sentences out in a spreadsheet, and taking them back."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSpinBox, QWidget

from lexapp.messages import plural, together, tr
from lexapp.project.taggers.annotation_sheet import Returned, read_sheets_of
from lexapp.ui.dialogs import FormDialog, choose_files, choose_output
from lexapp.ui.rows import RowTable
from lexapp.ui.tagger.sitting import Sitting


class Sheets(QObject):
    def __init__(self, page: QWidget, sitting: Sitting) -> None:
        super().__init__(page)
        self._page = page
        self._sitting = sitting
        self._workspace = sitting.workspace

    def ask_export(self) -> None:
        annotation = self._sitting.annotation
        annotation.corpus.require_owner("export")
        note = tr(
            "The annotator leaves the right tag leftmost in each row. To measure agreement, give two "
            "people the same sheet."
        )
        dialog = FormDialog(self._page, tr("Send out a sheet"), note)
        count = dialog.add(tr("Sentences"), QSpinBox(minimum=1, maximum=1000, value=100))

        def export() -> None:
            if path := choose_output(dialog, dialog.title, tr("to tag.xlsx"), tr("Excel workbook (*.xlsx)")):
                self._workspace.query(title=tr("Writing the sheet")).start(
                    partial(annotation.send_sheet, path, count.value()),
                    lambda _: self._workspace.tell(tr("Wrote {path}", path=path)),
                )

        dialog.finish(tr("Save…"), export)

    def take_back(self) -> None:
        title = tr("Take sheets back; choose two to compare them")
        if paths := choose_files(self._page, title, tr("Excel workbook (*.xlsx)")):
            self._workspace.query(title=tr("Reading the sheets")).start(
                lambda _: read_sheets_of(paths),
                lambda returned: self._workspace.commands.run(partial(self._ask_to_take, returned)),
            )

    def _ask_to_take(self, returned: Returned) -> None:
        annotation = self._sitting.annotation
        notes = [
            plural("{count:,} sentence has tags.", "{count:,} sentences have tags.", len(returned.sentences))
        ]
        if new := annotation.new_tags(returned):
            notes.append(plural("A new tag: {tags}.", "New tags: {tags}.", len(new), tags=", ".join(new)))
        if returned.compared:
            notes.append(
                plural(
                    "The annotators agree on {share:.1%} of {count:,} word. The others stay without a tag.",
                    "The annotators agree on {share:.1%} of {count:,} words. The others stay without a tag.",
                    returned.compared,
                    share=1 - len(returned.disputes) / returned.compared,
                )
            )
        dialog = FormDialog(self._page, tr("Take sheets back"), together(*notes, by=" "))
        if rows := [(each,) for each in (*returned.problems, *returned.disputes)]:
            table = RowTable(tr("To look at"))
            table.fill((tr("To look at"),), rows)
            dialog.body.addWidget(table)
            dialog.resize(860, 420)

        def store() -> None:
            change = annotation.take_back(returned)
            self._sitting.learn()
            self._workspace.announce(change)

        dialog.finish(tr("Take them"), store)
        dialog.confirm.setFocus()
