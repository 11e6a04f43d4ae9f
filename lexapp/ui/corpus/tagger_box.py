"""Choosing which of the project's taggers tags a corpus."""

from collections.abc import Callable
from functools import partial

from lexapp.messages import tr, verbatim
from lexapp.project import Project
from lexapp.project.taggers import models
from lexapp.ui.drop_downs import DropDown


class TaggerBox(DropDown):
    def __init__(self, project: Project, *, optional: bool = True) -> None:
        super().__init__(tr("Tagger"))
        self._project = project
        self._optional = optional
        self._language = ""

    def offer_for(self, language: str) -> None:
        self._language = language
        options = {
            tagger.name: verbatim(tagger.name) for tagger in models.list_taggers(self._project, language)
        }
        if not options:
            options[""] = tr("None yet: words are searched by their forms")
        elif self._optional:
            options[""] = tr("No tagging")
        self.offer(options)
        self.setCurrentIndex(0)

    def reader(self) -> Callable[[], bytes | None]:
        """Reads the chosen model, so it is called on a thread."""
        if not self.key:
            return lambda: None
        return partial(models.model_for_building, self._project, self._language, self.key)
