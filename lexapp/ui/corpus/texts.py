"""The corpus's texts: their metadata, and adding and removing them."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.corpora.changing import remove_texts
from lexapp.project.corpora.correcting import edit_texts
from lexapp.ui import menus
from lexapp.ui.corpus.building import Building
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.widgets import button, column, row


class TextsPage(PanelPage):
    def __init__(self, searcher: Searcher, building: Building) -> None:
        super().__init__(searcher)
        self._building = building
        self.table = RowTable(tr("Texts"))
        actions = self.workspace.commands
        top = row(
            *(
                button(actions[command].text(), actions[command].trigger)
                for command in (menus.ADD_TEXTS, menus.ADD_FOLDER)
            ),
            self.command_button(tr("Edit source and metadata…"), self._edit),
            self.command_button(tr("Remove…"), self._remove),
            button(actions[menus.RETAG].text(), actions[menus.RETAG].trigger),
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
        tagging = tr("none"), tr("by a tagger"), tr("its own")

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
            (tr("Text"), tr("Cited as"), *fields, tr("Tags"), tr("Tokens")),
            len(texts),
            describe,
            [0] * (len(fields) + 2) + [12, 12],
        )
        self.note.setText(tr("Texts: {:,}", len(texts)))

    def _chosen(self) -> list[int]:
        if not (rows := self.table.selected_rows()):
            raise LexappError(tr("Select some texts first."))
        return rows

    def _edit(self) -> None:
        corpus, link = self.source.required(), self.source.required_link()
        texts = [corpus.texts[number] for number in self._chosen()]
        dialog = FormDialog(
            self,
            tr("Source and metadata"),
            tr("Texts selected: {:,}. Only what you change is stored.", len(texts)),
        )
        boxes = {}
        for name in ("source", *self._fields()):
            values = {text.source if name == "source" else text.metadata.get(name, "") for text in texts}
            box = QLineEdit(values.pop()) if len(values) == 1 else QLineEdit(placeholderText=tr("several"))
            boxes[name] = dialog.add(tr("Examples cite it as") if name == "source" else name, box)
        new_name = dialog.add(tr("A new field"), QLineEdit(placeholderText=tr("such as genre or year")))
        new_value = dialog.add(tr("Its value"), QLineEdit())

        def store() -> None:
            changes = {name: box.text().strip() for name, box in boxes.items() if box.isModified()}
            changes |= {new_name.text().strip(): new_value.text().strip()} if new_name.text().strip() else {}
            if changes:
                edit_texts(self.source.corpora, link, {text.id: changes for text in texts})

        dialog.finish(tr("Save"), store)

    def _remove(self) -> None:
        corpus, link = self.source.required(), self.source.required_link()
        corpus.require_owner("change_texts")
        ids = [corpus.texts[number].id for number in self._chosen()]
        note = tr(
            "Texts to remove: {:,}. This cannot be undone, but the original files and the examples "
            "taken from them stay.",
            len(ids),
        )
        FormDialog(self, tr("Remove texts"), note).finish(
            tr("Remove"),
            partial(
                self._building.run,
                tr("Removing texts"),
                partial(remove_texts, self.source.corpora, link, ids),
            ),
        )
