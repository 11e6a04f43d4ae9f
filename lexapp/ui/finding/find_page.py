"""Find in any field, and replace with a preview."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QCheckBox, QLineEdit

from lexapp.dictionary import replacing
from lexapp.dictionary.contents import FoldedContents
from lexapp.dictionary.differences import differences
from lexapp.dictionary.patterns import How, Matcher, Pattern
from lexapp.dictionary.search import matching_nodes, search
from lexapp.errors import LexappError, explain
from lexapp.messages import tr
from lexapp.project.bulk import apply_edit
from lexapp.ui.drop_downs import DropDown, field_labels
from lexapp.ui.live_view import LiveView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column, label, named, row
from lexapp.ui.workspace import Bulk, Workspace


class FindPage(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._contents, self._ids = FoldedContents(self.dictionary, keep=True), list[str]()
        # What the rows were found by, which the boxes may be ahead of.
        self._shown: replacing.Replace | None = None
        self.text, self.replacement = (
            named(QLineEdit(), tr("Find")),
            named(QLineEdit(), tr("Replace with")),
        )
        ways = {
            "contains": tr("anywhere"),
            "words": tr("as whole words"),
            "is": tr("as the whole field"),
            "begins": tr("at the beginning"),
            "ends": tr("at the end"),
            "wildcards": tr("with wildcards (* ?)"),
            "regex": tr("as a regular expression"),
        }
        self.how, self.field = DropDown(tr("How"), ways), DropDown(tr("Field"))
        self.exact, self.replacing = QCheckBox(tr("Match &case and accents")), QCheckBox(tr("&Replace with"))
        self.replacement.setEnabled(False)
        self.table = RowTable(tr("Entries found"))
        self.replace_all = button(tr("Replace &all"), self._replace)
        for signal in (
            self.text.textChanged,
            self.replacement.textChanged,
            self.how.currentIndexChanged,
            self.field.currentIndexChanged,
            self.exact.toggled,
            self.replacing.toggled,
        ):
            signal.connect(self._asked)
        self.replacing.toggled.connect(self._allow_replacing)
        self.text.returnPressed.connect(self._to_results)
        self.table.opened.connect(self._open)
        listing = button(
            tr("Show in the headword list"),
            lambda: workspace.list_wanted.emit(self.text.text(), self._ids),
            "link",
        )
        self.setLayout(
            column(
                row(label(tr("Find")), self.text, self.how, self.field, self.exact),
                row(self.replacing, self.replacement, self.replace_all),
                self.table,
                row(self.status, listing),
                margin=12,
            )
        )
        self.setFocusProxy(self.text)

    def _asked(self) -> None:
        self.replace_all.setEnabled(False)
        self.outdate()

    def _allow_replacing(self, allowed: bool) -> None:
        self.replacement.setEnabled(allowed)
        self.replacement.setFocus()

    def _to_results(self) -> None:
        self.table.setFocus()
        self.table.selectRow(0)

    def refresh(self) -> None:
        self.field.offer(
            {"": tr("in any field"), **field_labels(self.dictionary.schema, ("text", "choice", "media"))}
        )
        edit = replacing.Replace(
            Pattern(self.text.text(), cast(How, self.how.key), self.exact.isChecked()),
            self.replacement.text(),
            self.field.key,
        )
        if not edit.pattern.text:
            self.query.start(self._contents.prepare, lambda _: self._show(edit, []))
            return
        fields = (
            edit.fields(self.dictionary.schema)
            if self.replacing.isChecked()
            else list(filter(None, [edit.field]))
        )
        self.query.start(
            partial(search, self.dictionary, edit.pattern, fields, contents=self._contents),
            partial(self._show, edit),
            self._failed,
        )

    def _failed(self, error: LexappError | OSError) -> None:
        self._ids = []
        self.table.fill((), [])
        self.complain(error)

    def _show(self, edit: replacing.Replace, ids: list[str]) -> None:
        self._shown, self._ids, previewing = edit, ids, self.replacing.isChecked()
        headings = (tr("Entry"), tr("Field"), tr("Text"), *[tr("Becomes")] * previewing)
        self.table.fill_lazily(headings, len(ids), partial(self._row, edit, previewing), (24, 18))
        self.replace_all.setEnabled(previewing and bool(ids))
        self.status.setText(
            tr("Entries: {0:,}", len(ids)) if edit.pattern.text else tr("Type what to look for.")
        )

    def _row(self, edit: replacing.Replace, previewing: bool, place: int) -> tuple[str, ...]:
        schema, entry = self.dictionary.schema, self.dictionary.get(self._ids[place])
        if entry is None:
            return ("",) * 4
        try:
            if previewing:
                changes = differences(schema, entry, edit.editor(self.dictionary)(entry))
                old, new = [c.before for c in changes if c.before], [c.after for c in changes if c.after]
            else:
                old, new = (
                    list(
                        matching_nodes(
                            Matcher(self.dictionary, edit.pattern), entry, list(filter(None, [edit.field]))
                        )
                    ),
                    [],
                )
        except LexappError as error:
            return schema.headword(entry), "", explain(error), ""
        labels = ", ".join(dict.fromkeys(schema[node.field].label for node in old))
        return (
            schema.headword(entry),
            labels,
            *(" | ".join(node.text for node in nodes) for nodes in (old, new)),
        )

    def _open(self, place: int) -> None:
        if self._shown and (entry := self.dictionary.get(self._ids[place])):
            nodes = matching_nodes(
                Matcher(self.dictionary, self._shown.pattern), entry, list(filter(None, [self._shown.field]))
            )
            self.workspace.go_to(entry.id, next(nodes, entry).id, edit=True)

    def _replace(self) -> None:
        if self._shown:
            title, workspace = tr("Replace “{0}”", self._shown.pattern.text), self.workspace
            workspace.change(
                title,
                Bulk(partial(apply_edit, self._shown, self._ids, title), len(self._ids)),
                lambda count: workspace.tell(tr("Entries changed: {0:,}", count)),
            )
