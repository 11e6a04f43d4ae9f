"""The headword's forms in the corpus, ready to add."""

from functools import partial

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.evidence.drafting import add_forms, missing_forms
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.rows import RowTable
from lexapp.ui.workspace import Workspace


def offer_forms(searcher: Searcher) -> None:
    workspace, answer = searcher.source.workspace, searcher.answer
    if not (entry := workspace.selection.entry) or not answer:
        raise LexappError(tr("Open an entry that has lines in the corpus first."))
    schema = workspace.dictionary.schema
    workspace.query(title=tr("Counting forms")).start(
        lambda _: missing_forms(schema, entry, answer.found), partial(_ask, workspace, entry.id)
    )


def _ask(workspace: Workspace, entry_id: str, forms: list[tuple[str, int]]) -> None:
    if not forms:
        workspace.tell(
            tr(
                "The lines have no form that the entry lacks. In a corpus without lemmas, "
                "search with * first."
            )
        )
        return

    def add() -> None:
        chosen = [forms[at][0] for at in table.selected_rows()]
        workspace.change(tr("Add forms"), lambda project: add_forms(project.dictionary, entry_id, chosen))

    dialog = FormDialog(
        workspace.window, tr("Forms in the corpus"), tr("The selected forms are added to the entry.")
    )
    table = RowTable(tr("Forms"))
    table.fill((tr("Form"), tr("Lines")), forms, (0, 10))
    table.selectAll()
    dialog.body.addWidget(table)
    dialog.finish(tr("Add"), add)
    dialog.confirm.setFocus()
