"""The headword's forms in the corpus, ready to add."""

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.evidence.drafting import add_forms, attested_forms
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.rows import RowTable


class FormsDialog(FormDialog):
    def __init__(self, searcher: Searcher) -> None:
        workspace, answer = searcher.source.workspace, searcher.answer
        if not (entry := workspace.selection.entry) or not answer:
            raise LexappError(tr("Open an entry that has lines in the corpus first."))
        schema = workspace.dictionary.schema
        listed = {node.text for node in schema.having(entry, "form")}
        forms = [
            each
            for each in attested_forms(answer.found.sample(200_000), schema.headword(entry))
            if each[0] not in listed
        ]
        if not forms:
            raise LexappError(
                tr(
                    "The lines have no form that the entry lacks. In a corpus without lemmas, search "
                    "with * first."
                )
            )
        super().__init__(
            workspace.window,
            tr("Forms in the corpus"),
            tr("The selected forms are added to the entry."),
        )
        table = RowTable(tr("Forms"))
        table.fill((tr("Form"), tr("Lines")), forms, (0, 10))
        table.selectAll()
        self.body.addWidget(table)
        self.finish(
            tr("Add"),
            lambda: workspace.change(
                tr("Add forms"),
                lambda p: add_forms(p.dictionary, entry.id, [forms[at][0] for at in table.selected_rows()]),
            ),
        )
        self.confirm.setFocus()
