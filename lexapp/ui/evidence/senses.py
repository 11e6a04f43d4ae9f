"""Sorting lines into senses, and showing which lines are marked or used."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from lexapp.dictionary import Change, Node
from lexapp.dictionary.marks import REJECTED, mark
from lexapp.dictionary.references import describe
from lexapp.dictionary.summary import gloss
from lexapp.errors import LexappError
from lexapp.messages import plural, tr
from lexapp.progress import Progress
from lexapp.project.evidence.examples import UsedLines, target_sense
from lexapp.project.evidence.marks import Marks, marks_of, suggest
from lexapp.project.evidence.searches import Named, Unaccounted
from lexapp.ui import menus
from lexapp.ui.chooser import ChooserDialog, narrowed
from lexapp.ui.corpus.concordance import Concordance

if TYPE_CHECKING:
    from lexapp.corpus import Line

_MOST_MARKED = 2000
_NONE = Marks({}, {}, {})


class SenseMarks(QObject):
    def __init__(self, page: Concordance) -> None:
        super().__init__(page)
        self._page, self._searcher = page, page.searcher
        workspace = self._workspace = page.workspace
        self._query = workspace.query(self)
        self._marks = _NONE
        self._suggested: dict[int, str] = {}
        self._entry_id = ""
        self._used = UsedLines(workspace.dictionary.schema, None)
        page.table.lines.label_with(self._label)
        for number in map(str, range(1, 10)):
            page.add_key(number, partial(self._mark_sense, number))
        add = workspace.commands.add
        for command, key, act in (
            (menus.MARK_SENSE, "M", self._mark_current),
            (menus.MARK_HOMONYM, "H", self._give_away),
            (menus.REJECT_LINES, "X", partial(self._mark, REJECTED)),
            (menus.UNMARK_LINES, "0", partial(self._mark, None)),
            (menus.UNACCOUNTED_LINES, "U", self._show_unaccounted),
        ):
            page.add_key(key, add(command, act).trigger)
        self._suggesting = add(menus.SUGGEST_SENSES, self._load, checked=False)
        page.add_key("S", self._suggesting.trigger)
        add(menus.SHOW_SENSE_LINES, self._show_lines)
        workspace.selection.moved.connect(self._follow_cursor)
        workspace.changed.connect(self._follow_change)
        page.searcher.answered.connect(self._load)

    def _label(self, line: "Line") -> str:
        number, labels = self._used.sense_of(line), self._marks.labels
        label = labels.get(self._marks.at.get(line.start, ""), number or "")
        if number is not None:
            return tr("{sense} used", sense=label) if label else tr("used")
        return label or (
            f"{labels[meaning]}?" if (meaning := self._suggested.get(line.start, "")) in labels else ""
        )

    def _follow_cursor(self) -> None:
        if self._entry_id != self._workspace.selection.cursor.entry_id:
            self._entry_id = self._workspace.selection.cursor.entry_id
            self._show((_NONE, {}))
            if not self._searcher.query.busy:
                self._load()

    def _follow_change(self, change: Change) -> None:
        self._show((self._marks, self._suggested))
        if self._marks.at or change.touches("marks"):
            self._load()

    def _load(self) -> None:
        dictionary, entry, corpus, answer = (
            self._workspace.dictionary,
            self._workspace.selection.entry,
            self._page.source.corpus,
            self._searcher.answer,
        )
        if not entry or not corpus:
            self._query.cancel()
            return
        hits = answer.found if answer and self._suggesting.isChecked() else None

        def work(progress: Progress) -> tuple[Marks, dict[int, str]]:
            marks = marks_of(dictionary, entry, corpus)
            return marks, {} if hits is None else suggest(hits, marks, progress)

        self._query.start(work, self._show)

    def _show(self, found: tuple[Marks, dict[int, str]]) -> None:
        self._marks, self._suggested = found
        entry, schema = self._workspace.selection.entry, self._workspace.dictionary.schema
        self._used = UsedLines(schema, entry)
        counts = (
            {sense.id: len(self._marks.lines.get(sense.id, ())) for _, sense in schema.senses(entry)}
            if entry
            else {}
        )
        total = sum(counts.values())
        self._workspace.remarks_wanted.emit(
            {
                sense: plural(
                    "{own:,} of {count:,} marked line", "{own:,} of {count:,} marked lines", total, own=count
                )
                for sense, count in counts.items()
                if total
            }
        )
        self._page.table.viewport().update()

    def _entry(self) -> Node:
        if not self._workspace.selection.entry:
            raise LexappError(tr("Open the entry whose senses the lines belong to."))
        return self._workspace.selection.entry

    def _mark(self, meaning: str | None) -> None:
        entry_id, table = self._entry().id, self._page.table
        references = [line.reference for line in self._page.chosen_lines(_MOST_MARKED)]
        following = table.selected_ranges()[-1].stop
        self._workspace.change(
            tr("Mark lines"),
            lambda project: mark(project.dictionary, entry_id, references, meaning),
            lambda _: table.go_to_row(following),
        )

    def _mark_sense(self, number: str) -> None:
        senses = dict(self._workspace.dictionary.schema.senses(self._entry()))
        if number in senses:
            self._mark(senses[number].id)
        else:
            self._workspace.tell(
                tr(
                    "The entry has no sense {number}. {key} adds one.",
                    number=number,
                    key=self._workspace.commands.keys(menus.ADD_SENSE),
                )
            )

    def _current_sense(self) -> tuple[str, str]:
        head, number, sense = target_sense(
            self._workspace.dictionary.schema, self._entry(), self._workspace.selection.stored_cursor
        )
        if not sense or head.id != self._entry().id:
            raise LexappError(tr("Put the cursor in one of the entry's senses first."))
        return number, sense.id

    def _mark_current(self) -> None:
        self._mark(self._current_sense()[1])

    def _give_away(self) -> None:
        dictionary, entry = self._workspace.dictionary, self._entry()
        homonyms = dictionary.entries(
            dictionary.index.homonyms(entry.language, dictionary.schema.headword(entry))
        )
        names = {
            other.id: f"{describe(dictionary, other)}\t{gloss(dictionary.schema, other)}"
            for other in homonyms
            if other.id != entry.id
        }
        if len(names) > 1:
            ChooserDialog(
                self._page,
                tr("Give the lines to…"),
                partial(narrowed, names),
                lambda other: self._workspace.commands.run(partial(self._mark, other)),
            ).open()
        elif names:
            self._mark(next(iter(names)))
        else:
            self._workspace.tell(tr("The entry has no homonym."))

    def _show_lines(self) -> None:
        number, sense_id = self._current_sense()
        corpus = self._page.source.required()
        title = tr(
            "{headword}, sense {number}",
            headword=self._workspace.dictionary.schema.headword(self._entry()),
            number=number,
        )
        self._searcher.show_hits(title, partial(corpus.hits_of, self._marks.lines.get(sense_id, [])))

    def _show_unaccounted(self) -> None:
        self._searcher.narrow(Named(tr("unaccounted for"), Unaccounted(self._marks)))
