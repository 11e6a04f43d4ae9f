"""Commands that mark a stretch of text, and follow links."""

from functools import partial

from lexapp.dictionary.references import resolve
from lexapp.dictionary.spans import marked, unmarked
from lexapp.errors import LexappError
from lexapp.ui.chooser import Chooser, narrowed
from lexapp.ui.editor.actions import EntryActions
from lexapp.ui.editor.field_edit import FieldEdit
from lexapp.ui.editor.picker import pick_entry
from lexapp.ui.editor.view import EntryEditor


class Marking(EntryActions):
    def __init__(self, editor: EntryEditor) -> None:
        super().__init__(editor)
        add = partial(self.command, group=2, menu="edit")
        add("italic", self.tr("Italic"), partial(self._toggle, "italic"), "Ctrl+I")
        add("bold", self.tr("Bold"), partial(self._toggle, "bold"), "Ctrl+B")
        add(
            "mark_headword",
            self.tr("Mark as the headword"),
            partial(self._toggle, "headword"),
            "Ctrl+Shift+H",
        )
        add("mark_language", self.tr("Mark as another language…"), self._choose_language, "Ctrl+Shift+L")
        add("mark_link", self.tr("Link to an entry…"), self._choose_link, "Ctrl+Shift+K")
        add("clear_marks", self.tr("Clear formatting"), self._clear, "Ctrl+\\")
        self.command(
            "follow", self.tr("Follow reference, or show the example's line"), self._follow, "F12", 6
        )

    def _text(self) -> FieldEdit | None:
        edit = self.editor.current
        return edit if edit and self.schema[edit.node.field].kind == "text" else None

    def _selection(self) -> tuple[FieldEdit, int, int]:
        if (edit := self._text()) and edit.textCursor().hasSelection():
            return edit, *edit.selection()
        raise LexappError(self.tr("Select some words in the entry first."))

    def _toggle(self, kind: str) -> None:
        if edit := self._text():
            self.editor.draft.end_run()
            edit.toggle(kind)

    def _clear(self) -> None:
        if edit := self._text():
            start, end = edit.selection() if edit.textCursor().hasSelection() else (0, len(edit.node.text))
            edit.mark(unmarked(edit.node, start, end, *(span.kind for span in edit.node.spans)))

    def _choose_language(self) -> None:
        edit, start, end = self._selection()
        names = {code: f"{self.dictionary.profile(code).name}\t{code}" for code in self.dictionary.languages}

        def options(typed: str) -> dict[str, str]:
            other = {typed.strip(): self.tr("The language with the code “{}”").format(typed.strip())}
            return narrowed(names, typed) or other

        Chooser(
            self.editor,
            self.tr("These words are in…"),
            options,
            lambda code: edit.mark(marked(edit.node, start, end, "language", code)),
        ).open()

    def _choose_link(self) -> None:
        edit, start, end = self._selection()
        pick_entry(
            self.workspace,
            self.tr("Link these words to…"),
            lambda target: edit.mark(marked(edit.node, start, end, "link", target)),
            edit.node.text[start:end],
            parts=True,
        )

    def _follow(self) -> None:
        node, at = self.path[-1], edit.selection()[0] if (edit := self.editor.current) else -1
        links = [span.value for span in node.spans if span.kind == "link" and span.start <= at <= span.end]
        target_id = node.attributes.get("target") or next(iter(links), "")
        example = self.around("example")
        if target_id and (target := resolve(self.dictionary, target_id)):
            self.workspace.go_to(target.entry_id, target.node_id, edit=True)
        elif example and "line" in example.attributes:
            self.workspace.commands.actions["show_example_line"].trigger()
        else:
            self.workspace.tell(self.tr("Nothing here leads to an entry or a corpus line."))
