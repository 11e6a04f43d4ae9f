"""Commands that mark a stretch of text, and follow links."""

from functools import partial

from lexapp.dictionary.references import resolve
from lexapp.dictionary.spans import marked, unmarked
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.chooser import ChooserDialog, narrowed
from lexapp.ui.editor.actions import EntryActions
from lexapp.ui.editor.field_edit import FieldEdit
from lexapp.ui.editor.picker import pick_entry
from lexapp.ui.editor.view import EntryEditor


class Marking(EntryActions):
    def __init__(self, editor: EntryEditor) -> None:
        super().__init__(editor)
        add = self.command
        add(menus.ITALIC, partial(self._toggle, "italic"))
        add(menus.BOLD, partial(self._toggle, "bold"))
        add(menus.MARK_HEADWORD, partial(self._toggle, "headword"))
        add(menus.MARK_LANGUAGE, self._choose_language)
        add(menus.MARK_LINK, self._choose_link)
        add(menus.CLEAR_MARKS, self._clear)
        self.command(menus.FOLLOW, self._follow)

    def _text(self) -> FieldEdit | None:
        edit = self.editor.current
        return edit if edit and self.schema[edit.node.field].kind == "text" else None

    def _selection(self) -> tuple[FieldEdit, int, int]:
        if (edit := self._text()) and edit.textCursor().hasSelection():
            return edit, *edit.selection()
        raise LexappError(tr("Select some words in the entry first."))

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
            other: dict[str, str] = {typed.strip(): tr("The language with the code “{}”", typed.strip())}
            return narrowed(names, typed) or other

        ChooserDialog(
            self.editor,
            tr("These words are in…"),
            options,
            lambda code: edit.mark(marked(edit.node, start, end, "language", code)),
        ).open()

    def _choose_link(self) -> None:
        edit, start, end = self._selection()
        pick_entry(
            self.workspace,
            tr("Link these words to…"),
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
            self.workspace.commands[menus.SHOW_EXAMPLE_LINE].trigger()
        else:
            self.workspace.tell(tr("Nothing here leads to an entry or a corpus line."))
