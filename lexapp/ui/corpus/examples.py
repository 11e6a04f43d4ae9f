"""Taking lines as examples, and going from an example back to its line."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QStackedWidget

from lexapp.dictionary.editing import enclosing
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.evidence.examples import (
    MOST_EXAMPLES,
    add_examples,
    quote_lines,
    quote_stretch,
    target_sense,
)
from lexapp.ui import menus
from lexapp.ui.corpus.concordance import Concordance
from lexapp.ui.corpus.page import PanelPage


class Examples(QObject):
    def __init__(self, page: Concordance) -> None:
        super().__init__(page)
        self._page, self._workspace = page, page.workspace
        add = self._workspace.commands.add
        add(menus.TAKE_EXAMPLE, self._take)
        add(menus.SHOW_EXAMPLE_LINE, self._show_line)
        page.table.doubleClicked.connect(self._workspace.commands[menus.TAKE_EXAMPLE].trigger)
        self._workspace.selection.moved.connect(self._show_hint)
        self._workspace.changed.connect(self._show_hint)

    def _show_hint(self) -> None:
        workspace, hint = self._workspace, ""
        if workspace.selection.entry:
            _, number, _ = target_sense(
                workspace.dictionary.schema, workspace.selection.entry, workspace.selection.stored_cursor
            )
            hint = tr(
                "{}  example for sense {}     1–9  mark a sense     T  correct the tag",
                workspace.commands.keys(menus.TAKE_EXAMPLE),
                number,
            )
        self._page.hint.setText(hint)

    def _take(self) -> None:
        if isinstance(stack := self._page.parentWidget(), QStackedWidget) and isinstance(
            shown := stack.currentWidget(), PanelPage
        ):
            shown.take()
            return
        workspace, context, corpus = self._workspace, self._page.context, self._page.source.required()
        entry_id, node_id = workspace.selection.cursor.entry_id, workspace.selection.stored_cursor
        if not entry_id:
            raise LexappError(tr("Open the entry that the example is for."))
        stretch = context.selection()
        quoted = quote_stretch(corpus, context.passage, *stretch) if stretch and context.passage else None
        quotations = [quoted] if quoted else quote_lines(self._page.chosen_lines(MOST_EXAMPLES))

        def show(added: list[str]) -> None:
            if added:
                workspace.go_to(entry_id, added[-1])
            else:
                workspace.tell(tr("The entry has this example already."))

        workspace.change(
            tr("Add example"),
            lambda project: add_examples(project.dictionary, entry_id, node_id, quotations),
            show,
        )

    def _show_line(self) -> None:
        workspace, searcher, corpus = self._workspace, self._page.searcher, self._page.source.required()
        example = workspace.selection.entry and enclosing(
            workspace.dictionary.schema,
            workspace.selection.entry,
            workspace.selection.stored_cursor,
            "example",
        )
        if not example or not (reference := example.attributes.get("line")):
            raise LexappError(tr("Put the cursor in an example that was taken from the corpus."))
        if searcher.answer and (row := searcher.answer.shown.rows_of([reference])[0]) is not None:
            searcher.shown_wanted.emit()
            self._page.table.go_to_row(row)
        elif len(hits := corpus.hits_of([reference])):
            searcher.show_hits(hits.lines()[0].node, lambda: hits)
        else:
            raise LexappError(
                tr(
                    "This example's sentence is not in the open corpus. The example keeps its wording "
                    "and source."
                )
            )
        self._page.table.setFocus()
