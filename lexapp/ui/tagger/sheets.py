"""Sending sentences out in a spreadsheet, and taking them back."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSpinBox

from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.taggers import annotation
from lexapp.project.taggers.annotation_sheet import candidates, read_sheets_of, write_sheet
from lexapp.project.taggers.tag_sets import put_tag
from lexapp.ui.dialogs import FormDialog, choose_files, choose_output
from lexapp.ui.rows import RowTable

if TYPE_CHECKING:
    from lexapp.ui.tagger.annotation import AnnotationPage


class Sheets(QObject):
    def __init__(self, page: "AnnotationPage") -> None:
        super().__init__(page)
        self._page, self._workspace = page, page.workspace

    def ask_export(self) -> None:
        page, corpus = self._page, self._page.source.required()
        corpus.require_owner("export")
        note = tr(
            "The annotator leaves the right tag leftmost in each row. To measure agreement, give two "
            "people the same sheet."
        )
        dialog = FormDialog(page, tr("Send out a sheet"), note)
        count = dialog.add(tr("Sentences"), QSpinBox(minimum=1, maximum=1000, value=100))

        def export() -> None:
            if not (
                path := choose_output(
                    dialog, dialog.windowTitle(), tr("to tag.xlsx"), tr("Excel workbook (*.xlsx)")
                )
            ):
                return
            wanted, tagger, listed, tags = count.value(), page.tagger, dict(page.listed), page.tags()

            def work(progress: Progress) -> None:
                sentences = annotation.next_sentences(corpus, tagger, wanted)
                write_sheet(
                    path,
                    sentences,
                    candidates(sentences, listed, tagger, corpus.profile.fold),
                    tags,
                    corpus.profile.right_to_left,
                )

            self._workspace.query(title=tr("Writing the sheet")).start(
                work, lambda _: self._workspace.tell(tr("Wrote {}", path))
            )

        dialog.finish(tr("Save…"), export)

    def take_back(self) -> None:
        page, corpus = self._page, self._page.source.required()
        if not (
            paths := choose_files(
                page,
                tr("Take sheets back; choose two to compare them"),
                tr("Excel workbook (*.xlsx)"),
            )
        ):
            return
        returned, compared, disputes = read_sheets_of(paths)
        new = {tag: meaning for tag, meaning in returned.tags.items() if tag not in page.tags()}
        notes = [tr("Sentences with tags: {:,}.", len(returned.sentences))]
        notes += [tr("New tags: {}.", ", ".join(new))] * bool(new)
        if compared:
            notes.append(
                tr(
                    "The annotators agree on {:.1%} of {:,} words. The others stay without a tag.",
                    1 - len(disputes) / compared,
                    compared,
                )
            )
        dialog = FormDialog(page, tr("Take sheets back"), " ".join(notes))
        if rows := [(each,) for each in returned.problems] + [
            (f"{word}: {one} / {other} — {sentence}",) for word, sentence, one, other in disputes
        ]:
            table = RowTable(tr("To look at"))
            table.fill((tr("To look at"),), rows)
            dialog.body.addWidget(table)
            dialog.resize(860, 420)

        def store() -> None:
            language = page.source.language
            annotation.store(corpus, returned.sentences)
            with self._workspace.dictionary.transaction(tr("Add tags")) as change:
                for tag, meaning in new.items():
                    put_tag(self._workspace.dictionary, language, "_".join(tag.split()), "", meaning)
            page.learn()
            self._workspace.announce(change)

        dialog.finish(tr("Take them"), store)
        dialog.confirm.setFocus()
