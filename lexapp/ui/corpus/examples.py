"""Taking lines as examples, and going from an example back to its line."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QStackedWidget

from lexapp.dictionary.editing import enclosing
from lexapp.errors import LexappError
from lexapp.project.examples import MOST_EXAMPLES, add_examples, quote_lines, quote_stretch, target_sense
from lexapp.ui.corpus.concordance import Concordance
from lexapp.ui.corpus.page import Page


class Examples(QObject):
    def __init__(self, page: Concordance) -> None:
        super().__init__(page)
        self._page, self._workspace = page, page.workspace
        add = partial(self._workspace.commands.add, menu="corpus", group=1)
        add("take_example", self.tr("Add the selected lines as examples"), self._take, keys="Ctrl+F7")
        add("show_example_line", self.tr("Show this example's line"), self._show_line)
        page.table.doubleClicked.connect(self._workspace.commands.actions["take_example"].trigger)
        self._workspace.moved.connect(self._show_hint)
        self._workspace.changed.connect(self._show_hint)

    def _show_hint(self) -> None:
        workspace, hint = self._workspace, ""
        if workspace.entry:
            _, number, _ = target_sense(workspace.dictionary.schema, workspace.entry, workspace.stored_cursor)
            hint = self.tr("{}  example for sense {}     1–9  mark a sense     T  correct the tag").format(
                workspace.commands.keys("take_example"), number
            )
        self._page.hint.setText(hint)

    def _take(self) -> None:
        if isinstance(stack := self._page.parentWidget(), QStackedWidget) and isinstance(
            shown := stack.currentWidget(), Page
        ):
            shown.take()
            return
        workspace, context, corpus = self._workspace, self._page.context, self._page.source.required()
        entry_id, node_id = workspace.cursor.entry_id, workspace.stored_cursor
        if not entry_id:
            raise LexappError(self.tr("Open the entry that the example is for."))
        stretch = context.selection()
        quoted = quote_stretch(corpus, context.passage, *stretch) if stretch and context.passage else None
        quotations = [quoted] if quoted else quote_lines(self._page.chosen_lines(MOST_EXAMPLES))
        added = workspace.change(
            self.tr("Add example"),
            lambda project: add_examples(project.dictionary, entry_id, node_id, quotations),
        )
        if added:
            workspace.go_to(entry_id, added[-1])
        elif added is not None:
            workspace.tell(self.tr("The entry has this example already."))

    def _show_line(self) -> None:
        workspace, searcher, corpus = self._workspace, self._page.searcher, self._page.source.required()
        example = workspace.entry and enclosing(
            workspace.dictionary.schema, workspace.entry, workspace.stored_cursor, "example"
        )
        if not example or not (reference := example.attributes.get("line")):
            raise LexappError(self.tr("Put the cursor in an example that was taken from the corpus."))
        if searcher.answer and (row := searcher.answer.shown.rows_of([reference])[0]) is not None:
            searcher.shown_wanted.emit()
            self._page.table.go_to_row(row)
        elif len(hits := corpus.hits_of([reference])):
            searcher.show_hits(hits.lines()[0].node, lambda: hits)
        else:
            raise LexappError(
                self.tr(
                    "This example's sentence is not in the open corpus. The example keeps its wording "
                    "and source."
                )
            )
        self._page.table.setFocus()
