"""Choosing another entry, or a sense of one, by typing its headword."""

from collections.abc import Callable

from lexapp.ui.chooser import ChooserDialog
from lexapp.ui.editor.suggestions import targets_for
from lexapp.ui.workspace import Workspace


def pick_entry(
    workspace: Workspace, title: str, chosen: Callable[[str], object], typed: str = "", parts: bool = False
) -> None:
    dictionary, entry = workspace.dictionary, workspace.selection.entry
    languages = list(
        dict.fromkeys([entry.language if entry else dictionary.languages[0], *dictionary.languages])
    )

    def options(text: str) -> dict[str, str]:
        found = targets_for(dictionary, languages, text, parts)
        return {
            node_id: shown
            for node_id, shown in found.items()
            if node_id != workspace.selection.cursor.entry_id
        }

    ChooserDialog(
        workspace.window,
        title,
        options,
        lambda node_id: workspace.commands.run(lambda: chosen(node_id)),
        typed,
    ).open()
