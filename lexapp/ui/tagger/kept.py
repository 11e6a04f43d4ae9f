"""The list of the language's taggers, for going back to an earlier one and for tidying."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QPushButton, QWidget

from lexapp.messages import Message, tr
from lexapp.project.taggers.models import (
    KeptTagger,
    choose_tagger,
    delete_tagger,
    list_taggers,
    now_in_use,
    rename_tagger,
)
from lexapp.ui.dialogs import FormDialog, ask_text
from lexapp.ui.rows import RowTable
from lexapp.ui.tagger.actions import TaggerActions
from lexapp.ui.widgets import button, column, row


class KeptTaggers(QWidget):
    def __init__(self, actions: TaggerActions) -> None:
        super().__init__()
        self._actions = actions
        self._taggers: list[KeptTagger] = []
        self.table = RowTable(tr("Taggers"))
        self.table.setSelectionMode(RowTable.SelectionMode.SingleSelection)
        self.table.setFixedHeight(self.table.verticalHeader().defaultSectionSize() * 11 // 2)
        self._use = self._button(tr("Use"), self._choose)
        self._rename = self._button(tr("Rename…"), self._ask_name)
        self._delete = self._button(tr("Delete…"), self._ask_to_delete)
        self._export = self._button(tr("Export…"), lambda: actions.export_file(self._selected.name))
        buttons = (
            self._use,
            self._rename,
            self._delete,
            None,
            self._button(tr("Import…"), actions.import_file),
        )
        self.setLayout(column(self.table, row(*buttons, self._export)))
        self.table.reached.connect(self._enable)
        self.table.opened.connect(lambda: actions.workspace.commands.run(self._choose))

    def _button(self, text: Message, act: Callable[[], object]) -> QPushButton:
        return button(text, partial(self._actions.workspace.commands.run, act))

    @property
    def _selected(self) -> KeptTagger:
        return self._taggers[max(self.table.currentIndex().row(), 0)]

    def refresh(self) -> None:
        self._taggers = list_taggers(self._actions.project, self._actions.language)
        rows = [(kept.name, _when(kept), tr("in use") if kept.chosen else "") for kept in self._taggers]
        self.table.fill((tr("Tagger"), tr("File written"), ""), rows, (0, 15, 6))
        if self._taggers:
            self.table.go_to_row(0)
        self._enable()

    def _enable(self) -> None:
        kept = self._selected if self._taggers else None
        self._use.setEnabled(bool(kept and not kept.chosen))
        self._export.setEnabled(bool(kept))
        for each in (self._rename, self._delete):
            each.setEnabled(bool(kept and not kept.bundled))

    def _choose(self) -> None:
        kept = choose_tagger(self._actions.project, self._selected.language, self._selected.name)
        self._actions.changed.emit()
        self._actions.workspace.tell(now_in_use(kept))

    def _ask_name(self) -> None:
        kept = self._selected

        def rename(name: str) -> None:
            rename_tagger(self._actions.project, kept.language, kept.name, name)
            self._actions.changed.emit()

        ask_text(self, tr("Rename the tagger"), tr("Name"), rename, kept.name)

    def _ask_to_delete(self) -> None:
        kept = self._selected

        def delete() -> None:
            delete_tagger(self._actions.project, kept.language, kept.name)
            self._actions.changed.emit()

        note = tr(
            "Undo cannot bring “{name}” back. The corpus's tags and the sentences that you tagged stay.",
            name=kept.name,
        )
        FormDialog(self, tr("Delete the tagger"), note).finish(tr("Delete"), delete)


def _when(kept: KeptTagger) -> str:
    changed = kept.changed
    if not changed:
        return ""
    return QLocale().toString(
        QDateTime.fromSecsSinceEpoch(int(changed.timestamp())), QLocale.FormatType.ShortFormat
    )
