"""A dictionary together with its corpora, and what can be done to them.

Most workflows are imported when first used, so that the window opens without loading them all.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from lexapp.dictionary import Node
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.jobs import Runner, run_here
from lexapp.project.opened import OpenProject
from lexapp.project.storage.backups import back_up, keep_backups_sealed
from lexapp.project.taggers.adopting import adopt_taggers

if TYPE_CHECKING:
    from lexapp.dictionary.filters import Condition
    from lexapp.project.exchange.exporting import ExportResult
    from lexapp.project.exchange.importing import ImportResult
    from lexapp.project.publishing import Publication
    from lexapp.project.storage.backup_folders import Backup
    from lexapp.project.team.outcome import Outcome
    from lexapp.project.undo import Stepped

Place = str | os.PathLike[str]


class Project(OpenProject):
    """The door for scripts. Each method calls the workflow that the window and the commands use."""

    @classmethod
    def open(
        cls, path: Place, author: str = "", *, run: Runner = run_here, progress: Progress = silent
    ) -> Self:
        project = super().open(path, author, run=run, progress=progress)
        try:
            adopt_taggers(project)
            keep_backups_sealed(project)
        except BaseException:
            project.close()
            raise
        return project

    # Entries

    def entries(self) -> list[Node]:
        """In alphabetical order."""
        return list(self.dictionary.entries())

    def filter(self, *conditions: "Condition", any_of: bool = False, saved: str = "") -> list[Node]:
        """The entries that meet all the conditions, or any of them, and pass the `saved` filter."""
        from lexapp.dictionary import filters

        ids = filters.select(self.dictionary, filters.Filter(conditions, any_of))
        if saved:
            passing = set(filters.select(self.dictionary, filters.filter_named(self.dictionary, saved)))
            ids = [entry_id for entry_id in ids if entry_id in passing]
        return list(self.dictionary.entries(ids))

    def edit(self, entry: Node, edit: Callable[[Node], Node]) -> Node:
        """Change the entry as it is stored now, in one undo step. Two-way references follow."""
        from lexapp.dictionary.restructuring import edit_with_inverses

        with self.dictionary.transaction(tr("Edit entry")):
            edit_with_inverses(self.dictionary, entry.id, edit)
            return self.dictionary.entry(entry.id)

    def delete(self, entry: Node) -> None:
        from lexapp.dictionary.restructuring import edit_with_inverses

        with self.dictionary.transaction(tr("Delete entry")):
            edit_with_inverses(self.dictionary, entry.id, lambda _: None)

    def undo(self) -> "Stepped":
        """The last step, in the dictionary or a corpus."""
        from lexapp.project.undo import undo

        return undo(self)

    def redo(self) -> "Stepped":
        from lexapp.project.undo import redo

        return redo(self)

    # Files

    def import_file(
        self,
        path: Place,
        *,
        mode: Literal["update", "add", "skip"] = "update",
        language: str = "",
        mapping: Mapping[str, str] | None = None,
        progress: Progress = silent,
    ) -> "ImportResult":
        """As one undo step. `mode` says what becomes of an entry that the project has already."""
        from lexapp.project.exchange.importing import Choices, import_file

        return import_file(Path(path), Choices(mode, language, mapping or {}), self, progress)

    def export(
        self,
        path: Place,
        format: str = "",
        *,
        entries: Sequence[Node] | None = None,
        replace: bool = False,
        progress: Progress = silent,
    ) -> "ExportResult":
        """By default all entries, in the format that the name's ending stands for."""
        from lexapp.project.exchange.exporting import export

        ids = None if entries is None else [entry.id for entry in entries]
        return export(self, Path(path), format, ids=ids, replace=replace, progress=progress)

    def publish(
        self,
        path: Place,
        format: str = "",
        *,
        edition: str = "",
        replace: bool = False,
        progress: Progress = silent,
    ) -> "Publication":
        from lexapp.project.publishing import publish

        return publish(self, Path(path), format, edition=edition, replace=replace, progress=progress)

    def back_up(self, progress: Progress = silent) -> "Backup":
        return back_up(self, progress)

    def pack(self, path: Place, *, with_corpora: bool = True, progress: Progress = silent) -> None:
        from lexapp.project.storage.packing import pack

        self.notices += pack(self, Path(path), with_corpora, progress)

    # Colleagues

    def merge(self, path: Place, progress: Progress = silent) -> "Outcome":
        """Take in a colleague's copy or pack."""
        from lexapp.project.team.merging import merge

        return merge(self, Path(path), progress)

    def sync(self, progress: Progress = silent) -> "Outcome":
        from lexapp.project.team.syncing import sync

        return sync(self, progress)
