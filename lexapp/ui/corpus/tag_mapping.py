"""Which of the corpus's tags each part of speech means."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QScrollArea, QWidget

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.tags import choose_tags, chosen_tags, tags_for
from lexapp.ui.corpus.source import CorpusSource
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.widgets import label, named


class TagMappingDialog(FormDialog):
    def __init__(self, source: CorpusSource) -> None:
        corpus, workspace = source.required(), source.workspace
        if not corpus.has_tags:
            raise LexappError(tr("This corpus has no tags yet. The Tagger menu gives it some."))
        listed = tr("The corpus's tags, commonest first: {}", " ".join(list(corpus.tags)[:120]))
        super().__init__(workspace.window, tr("Parts of speech and tags"), listed)
        self.resize(620, 560)
        self._source, self._tags = source, corpus.tags
        schema, known = workspace.dictionary.schema, corpus.universal_tags
        self._chosen = chosen_tags(workspace.dictionary, source.language)
        names = [
            *(schema.parts_of_speech(workspace.selection.entry) if workspace.selection.entry else ()),
            *schema.for_role("pos").choices,
            *self._chosen,
        ]
        form, self.boxes = QFormLayout(page := QWidget()), {}
        for name in dict.fromkeys(names):
            tags = tags_for(name, {tag: known.get(tag, "") for tag in self._tags}, self._chosen)
            self.boxes[name] = named(QLineEdit(" ".join(tags), placeholderText=tr("any tag")), name)
            form.addRow(label(name), self.boxes[name])
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setWidget(page)
        self.body.addWidget(area, 1)
        self.finish(tr("Save"), self._save)
        next(iter(self.boxes.values()), self).setFocus()

    def _save(self) -> None:
        spelled, mapping = {tag.casefold(): tag for tag in self._tags}, dict(self._chosen)
        for name, box in self.boxes.items():
            if box.isModified():
                typed = box.text().replace(", ", " ").split()
                if unknown := [tag for tag in typed if tag.casefold() not in spelled]:
                    raise LexappError(tr("The corpus has no tag “{}”.", unknown[0]))
                mapping[name] = [tag if tag in self._tags else spelled[tag.casefold()] for tag in typed]
        language = self._source.language
        self._source.workspace.change(
            tr("Map parts of speech"), lambda project: choose_tags(project.dictionary, language, mapping)
        )
