"""The corpus's texts: their metadata, and adding and removing them."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from lexapp.errors import LexappError
from lexapp.ui.corpus.building import Building
from lexapp.ui.corpus.page import Page
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.widgets import button, column, row


class TextsPage(Page):
    def __init__(self, searcher: Searcher, building: Building) -> None:
        super().__init__(searcher)
        self._building = building
        self.table = RowTable(self.tr("Texts"))
        actions = self.workspace.commands.actions
        top = row(
            *(button(actions[name].text(), actions[name].trigger) for name in ("add_texts", "add_folder")),
            self.command_button(self.tr("Edit source and metadata…"), self._edit),
            self.command_button(self.tr("Remove…"), self._remove),
            button(actions["retag"].text(), actions["retag"].trigger),
            None,
            self.note,
        )
        self.setLayout(column(top, self.table, margin=6))
        self.table.opened.connect(lambda: self.workspace.commands.run(self._edit))
        self.setFocusProxy(self.table)

    def clear(self) -> None:
        self.table.fill((), [])

    def _fields(self) -> list[str]:
        return [
            name for name in self.source.required().texts.fields() if name not in ("source", "name", "file")
        ]

    def refresh(self) -> None:
        texts, fields = self.source.required().texts, self._fields()[:8]
        tagging = self.tr("none"), self.tr("by a tagger"), self.tr("its own")

        def describe(number: int) -> Row:
            text = texts[number]
            return (
                text.name,
                text.source,
                *(text.metadata.get(name, "") for name in fields),
                tagging[text.tagging],
                text.tokens,
            )

        self.table.fill_lazily(
            (self.tr("Text"), self.tr("Cited as"), *fields, self.tr("Tags"), self.tr("Tokens")),
            len(texts),
            describe,
            [0] * (len(fields) + 2) + [12, 12],
        )
        self.note.setText(self.tr("Texts: {:,}").format(len(texts)))

    def _chosen(self) -> list[int]:
        if not (rows := self.table.selected_rows()):
            raise LexappError(self.tr("Select some texts first."))
        return rows

    def _edit(self) -> None:
        corpus = self.source.required()
        texts = [corpus.texts[number] for number in self._chosen()]
        dialog = FormDialog(
            self,
            self.tr("Source and metadata"),
            self.tr("Texts selected: {:,}. Only what you change is stored.").format(len(texts)),
        )
        boxes = {}
        for name in ("source", *self._fields()):
            values = {text.source if name == "source" else text.metadata.get(name, "") for text in texts}
            box = (
                QLineEdit(values.pop()) if len(values) == 1 else QLineEdit(placeholderText=self.tr("several"))
            )
            boxes[name] = dialog.add(self.tr("Examples cite it as") if name == "source" else name, box)
        new_name = dialog.add(
            self.tr("A new field"), QLineEdit(placeholderText=self.tr("such as genre or year"))
        )
        new_value = dialog.add(self.tr("Its value"), QLineEdit())

        def store() -> None:
            changes = {name: box.text().strip() for name, box in boxes.items() if box.isModified()}
            changes |= {new_name.text().strip(): new_value.text().strip()} if new_name.text().strip() else {}
            corpus.edit_texts({text.id: changes for text in texts})
            self.source.edited.emit()

        dialog.finish(self.tr("Save"), store)

    def _remove(self) -> None:
        corpus = self.source.required()
        corpus.require_owner("change the corpus's texts")
        ids = [corpus.texts[number].id for number in self._chosen()]
        note = self.tr(
            "Texts to remove: {:,}. This cannot be undone, but the original files and the examples "
            "taken from them stay."
        ).format(len(ids))
        FormDialog(self, self.tr("Remove texts"), note).finish(
            self.tr("Remove"), partial(self._building.rebuild, self.tr("Removing texts"), remove=ids)
        )
