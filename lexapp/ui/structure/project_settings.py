"""The project's title and languages."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from lexapp.messages import tr
from lexapp.project.bulk import apply_settings
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import LanguageBox
from lexapp.ui.workspace import Bulk, Workspace

_SPARE = 2


def edit_settings(workspace: Workspace) -> None:
    dictionary = workspace.dictionary
    dialog = FormDialog(
        workspace.window,
        tr("Title and languages"),
        tr(
            "Choose a language or type its code. A second script is a language of its own, such as "
            "fa-Latn. Taking a language away keeps its text."
        ),
    )
    title = dialog.add(tr("Title"), QLineEdit(dictionary.title))
    boxes = [
        dialog.add(tr("Translated into") if place else tr("Headwords in"), LanguageBox(code=code))
        for place, code in enumerate([*dictionary.languages, *[""] * _SPARE])
    ]
    boxes[0].setEnabled(not dictionary.index.languages())

    def keep() -> None:
        languages = list(
            dict.fromkeys(
                [boxes[0].code() or dictionary.languages[0], *filter(None, (box.code() for box in boxes))]
            )
        )
        entries = 0 if languages == dictionary.languages else dictionary.index.counts().entries
        workspace.change(
            dialog.title,
            Bulk(
                partial(apply_settings, title.text().strip() or dictionary.title, languages, dialog.title),
                entries,
            ),
        )

    dialog.finish(tr("OK"), keep)
