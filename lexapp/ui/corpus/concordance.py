"""The concordance page: the query, its lines, and the context of the current one."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QSplitter, QWidget

from lexapp.errors import LexappError, explain
from lexapp.messages import Message, plural, together, tr
from lexapp.project.evidence.auto_search import remember_query
from lexapp.project.evidence.examples import check_amount
from lexapp.project.evidence.searches import Search
from lexapp.ui import menus
from lexapp.ui.corpus.arranging import Arranging
from lexapp.ui.corpus.context import ContextPane
from lexapp.ui.corpus.lines import LineTable
from lexapp.ui.corpus.query_box import QueryBox
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import ask_text, choose_table
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.widgets import button, column, label, menu_button, offer, row

if TYPE_CHECKING:
    from lexapp.corpus import Line

_COPIED_LINES = 5000


class Concordance(QWidget):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__()
        self.searcher, self.source, self.workspace = searcher, searcher.source, searcher.source.workspace
        # What each letter or digit does in the table.
        self._keys: dict[str, Callable[[], object]] = {}
        # The reference of a line to go to once the search is answered.
        self.wanted_line = ""
        self._shown: Search | None = None
        self.table, self.context, self.box = LineTable(), ContextPane(), QueryBox()
        self._mode = DropDown(
            tr("Kind of query"), {"simple": tr("Simple"), "regex": tr("Regex"), "cql": "CQL"}
        )
        self._auto = button(tr("Auto-search"), lambda: self.workspace.commands[menus.AUTO_SEARCH].trigger())
        self._auto.setCheckable(True)
        self._auto.setChecked(searcher.auto)
        self._count = label()
        self._stop = button(tr("Cancel"), self._cancel, "link")
        self._other_tags = button("", searcher.widen_tags, "link")
        self._accents = button("", self._toggle_loose, "link")
        self._mapping = button("", lambda: self.workspace.commands[menus.MAP_TAGS].trigger(), "link")
        self.note = label(role="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.table.viewport().setLayout(column(self.note, margin=12))
        self._about, self.hint = label(role="muted"), label(role="muted")
        for text in (self._about, self.hint, self._count):
            text.setMinimumWidth(1)
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.arranging = Arranging(searcher, self)
        self.bar = row(
            self._mode,
            self.box,
            menu_button("⋯", self._offer_queries),
            self._auto,
            *self.arranging.buttons,
            None,
            self._stop,
            self._count,
        )
        self.bar.setStretchFactor(self.box, 4)
        self.bar.setContentsMargins(8, 2, 8, 4)
        foot = row(self._about, self._mapping, self._other_tags, self._accents, self.hint)
        foot.setStretch(0, 1)
        foot.setSpacing(14)
        foot.setContentsMargins(6, 0, 8, 2)
        parts = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        parts.addWidget(self.table)
        parts.addWidget(self.context)
        parts.setStretchFactor(0, 1)
        self.context.setMinimumHeight(self.fontMetrics().height() + 12)
        parts.setSizes([1000, self.fontMetrics().height() * 2 + 14])
        self.setLayout(layout := column(self.bar, parts, foot))
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.bar.setSpacing(5)
        self._connect()
        self._add_commands()
        self._show_answer()
        self._stop.hide()

    def _connect(self) -> None:
        self.box.returnPressed.connect(self._submit)
        self.box.down_pressed.connect(self.take_keyboard)
        self.box.history = lambda: self.source.log.history if self.source.log else []
        self.box.recall = self._put
        self._mode.currentIndexChanged.connect(lambda: setattr(self.box, "mode", self._mode.key))
        self.table.selectionModel().currentRowChanged.connect(self._show_context)
        self.table.key_pressed.connect(
            lambda key: self.workspace.commands.run(self._keys.get(key, lambda: None))
        )
        self.table.copy_wanted.connect(lambda: self.workspace.commands.run(self._copy))
        self.table.lines.failed.connect(self._drop_lines, Qt.ConnectionType.QueuedConnection)
        self.searcher.answered.connect(self._show_answer)
        self.searcher.widened.connect(self._show_wider)
        self.searcher.query.progressed.connect(self._show_progress)
        self.searcher.query.busy_changed.connect(self._show_busy)
        self.source.changed.connect(self._follow_corpus)
        self.workspace.fonts.changed.connect(self._restyle)

    def _add_commands(self) -> None:
        add = self.workspace.commands.add
        add(menus.AUTO_SEARCH, self._toggle_auto, checked=self.searcher.auto)
        add(menus.OTHER_TAGS, self.searcher.widen_tags)
        add(menus.IGNORE_ACCENTS, self._toggle_loose)
        add(menus.REMEMBER_QUERY, self._remember)
        add(menus.CONTEXT_TAGS, self._toggle_tags, checked=False)
        add(menus.EXPORT_LINES, self._export)

    def add_key(self, key: str, act: Callable[[], object]) -> None:
        """Say what a letter or digit does in the table."""
        self._keys[key] = act

    def add_ordering_button(self, button: QWidget) -> None:
        self.bar.insertWidget(self.bar.indexOf(self.arranging.buttons[1]), button)

    # The query

    def _put(self, query: str, mode: str) -> None:
        self._mode.choose(mode)
        self.box.setText(query)

    def run(self, query: str, mode: str) -> None:
        self._put(query, mode)
        self._submit()

    def _submit(self) -> None:
        query, mode = self.box.text().strip(), self._mode.key
        if mode == "simple" and query.startswith("[") and "=" in query:
            self._mode.choose(mode := "cql")
        self.box.setModified(False)
        self.searcher.find(query, mode)
        if query and (log := self.source.log):
            self.workspace.commands.run(partial(log.add, query, mode))

    def _offer_queries(self, menu: QMenu) -> None:
        offer(menu, tr("Query form…"), self._show_form)
        offer(menu, tr("How to search…"), self._show_sheet)
        menu.addAction(self.workspace.commands[menus.REMEMBER_QUERY])
        if not (log := self.source.log):
            return
        query = self.box.text().strip(), self._mode.key
        if query[0]:
            offer(
                menu,
                tr("Save this query…"),
                lambda: ask_text(
                    self, tr("Save this query"), tr("Name"), lambda name: log.save(name, *query)
                ),
            )
        menu.addSeparator()
        for name, saved in log.saved.items():
            offer(menu, f"★ {name}", partial(self.run, *saved))
            if saved == query:
                offer(menu, tr("Forget “{}”", name), partial(log.forget, name))
        menu.addSeparator()
        for earlier in log.history[:12]:
            offer(menu, earlier[0][:80], partial(self.run, *earlier))
        if log.history:
            offer(menu, tr("Clear the history"), log.clear_history)

    def _show_form(self) -> None:
        from lexapp.ui.corpus.query_form import QueryForm

        if corpus := self.source.corpus:
            form = QueryForm(self, sorted(corpus.tags), corpus.has_lemmas)
            form.written.connect(self.run)
            form.open()

    def _show_sheet(self) -> None:
        from lexapp.ui.corpus.cheat_sheet import CheatSheet

        sheet = CheatSheet(self)
        sheet.chosen.connect(self.run)
        sheet.show()

    def _remember(self) -> None:
        cursor, query, mode = self.workspace.selection.cursor, self.box.text().strip(), self._mode.key
        if not cursor.entry_id:
            raise LexappError(tr("Open an entry first."))
        self.workspace.change(
            tr("Remember query"),
            lambda p: remember_query(
                p.dictionary, cursor.entry_id, self.workspace.selection.stored_cursor, query, mode
            ),
        )

    def _toggle_auto(self) -> None:
        self.searcher.set_auto(not self.searcher.auto)
        self._auto.setChecked(self.searcher.auto)

    def _toggle_loose(self) -> None:
        self.searcher.change(loose=not self.searcher.search.loose)

    def _toggle_tags(self) -> None:
        self.context.with_tags = not self.context.with_tags
        self._show_context()

    def _cancel(self) -> None:
        self.searcher.query.cancel()
        self._count.setText(tr("Cancelled"))

    # The answer

    def _follow_corpus(self) -> None:
        corpus = self.source.corpus
        if corpus:
            names = ["pos", *corpus.index.attribute_names]
            self.box.attributes = dict.fromkeys(names, ()) | {
                "tag": sorted(corpus.tags),
                "upos": sorted(set(corpus.universal_tags.values())),
            }
        self._restyle()

    def _restyle(self) -> None:
        for widget in (self.table, self.context, self.box):
            widget.setFont(self.workspace.fonts.font(self.source.language))
        for view in (self.table, self.context):
            view.setLayoutDirection(self.workspace.fonts.direction(self.source.language))
        self._show_context()

    def _show_busy(self, busy: bool) -> None:
        if not busy:
            self._stop.hide()

    def _show_progress(self, stage: Message, share: float | None) -> None:
        self._stop.setVisible(self.searcher.query.elapsed > 0.3)

    def _show_answer(self) -> None:
        answer, problem = self.searcher.answer, self.searcher.problem
        row = self.table.currentIndex().row() if answer and answer.search == self._shown else 0
        self._shown = answer.search if answer else None
        self.table.lines.show(
            answer.shown if answer else None,
            answer.search.sort if answer and not answer.search.ordering else (),
        )
        if answer and not (self.box.hasFocus() and self.box.isModified()):
            self._put(answer.search.query, answer.search.mode)
            self.box.setCursorPosition(0)
        if answer and self.wanted_line:
            row, self.wanted_line = answer.shown.rows_of([self.wanted_line])[0] or 0, ""
        if (position := getattr(problem, "position", None)) is not None:
            self.box.point_at(position)
        self.table.go_to_row(max(0, min(row, self.table.lines.rowCount() - 1)))
        self._count.setText(self._figures())
        self._show_context()
        self._show_wider()

    def _drop_lines(self, failure: tuple[object, LexappError]) -> None:
        hits, error = failure
        if hits is self.table.lines.hits:
            self.searcher.refuse(error)
            self.source.look_at_files()

    def _figures(self) -> str:
        if not (answer := self.searcher.answer):
            return ""
        found, shown = len(answer.found), len(answer.shown)
        if shown == found:
            hits = plural("{count:,} hit", "{count:,} hits", found)
        else:
            hits = plural("{shown:,} of {count:,} hit", "{shown:,} of {count:,} hits", found, shown=shown)
        rate = tr("{rate:,.1f} per million", rate=answer.found.per_million)
        return together(
            hits, rate, plural("in {count:,} text", "in {count:,} texts", answer.texts), by="  ·  "
        )

    def _show_wider(self) -> None:
        answer, wider, keys = self.searcher.answer, self.searcher.wider, self.workspace.commands.keys
        made = answer and answer.entry
        tags = (
            plural("{count:,} more with another tag", "{count:,} more with other tags", wider.tags)
            if wider.tags
            else ""
        )
        if answer and made and made.query != answer.search.query:
            tags = tr("Only this part of speech")
        accents = (
            plural("{count:,} more ignoring accents", "{count:,} more ignoring accents", wider.accents)
            if wider.accents
            else ""
        )
        if answer and answer.search.loose:
            accents = tr("Mind accents again")
        texts = (
            tags and f"{tags} ({keys(menus.OTHER_TAGS)})",
            accents and f"{accents} ({keys(menus.IGNORE_ACCENTS)})",
            tr("Which tags mean “{}”?", made.unmapped.replace("&", "&&")) if made and made.unmapped else "",
        )
        for link, text in zip((self._other_tags, self._accents, self._mapping), texts, strict=True):
            link.setText(text)
            link.setVisible(bool(text))
        self.note.setText(self._why_empty(" ".join(f"{text}." for text in texts[:2] if text)))
        self.note.setVisible(not self.table.lines.rowCount())

    def _why_empty(self, wider: str) -> str:
        answer, problem = self.searcher.answer, self.searcher.problem
        if problem:
            reason = getattr(problem, "reason", "") or explain(problem)
            return reason[0].upper() + reason[1:]
        if not answer:
            return tr("Open an entry to see its lines, or type a word above and press Enter.")
        if answer.search.filters:
            return tr("No lines pass the filters. Take the last one off under Filter.")
        if answer.search.subcorpus:
            return tr(
                "No lines in the subcorpus “{}”. Choose all texts under Filter.", answer.search.subcorpus
            )
        if wider:
            return tr("No lines for exactly this. {}", wider)
        if answer.entry:
            return tr(
                "The corpus does not have this word. If it writes it differently, add an inflected form "
                "or a variant to the entry."
            )
        return tr("No lines. Try * for any letters, or fewer words.")

    def _show_context(self) -> None:
        line, corpus = self.table.current_line(), self.source.corpus
        passage = corpus.context(line.start, line.end, 1) if line and corpus else None
        self.context.show_passage(passage)
        facts = []
        if line and passage:
            words = [word for word in passage.words if line.start <= word.position < line.end and word.tag]
            facts = [
                " ".join(word.tag for word in words),
                " ".join(word.lemma for word in words),
                line.source,
            ]
            facts += [value for name, value in line.text.metadata.items() if name not in ("file", "folder")]
        self._about.setText("  ·  ".join(f"\u2068{fact}\u2069" for fact in dict.fromkeys(facts) if fact))

    # Lines

    def take_keyboard(self) -> None:
        (self.table if self.table.lines.rowCount() else self.box).setFocus()

    def chosen_lines(self, most: int) -> list["Line"]:
        count = self.table.selected_count()
        if not count:
            raise LexappError(tr("Select a line in the concordance first."))
        check_amount(self.source.required(), count)
        if count > most:
            raise LexappError(
                plural(
                    "Select at most {count:,} line for this.",
                    "Select at most {count:,} lines for this.",
                    most,
                )
            )
        return self.table.selected_lines()

    def _copy(self) -> None:
        lines = self.chosen_lines(_COPIED_LINES)
        QApplication.clipboard().setText(
            "\n".join(
                "\t".join(" ".join(part.split()) for part in (x.before, x.node, x.after, x.source))
                for x in lines
            )
        )

    def _export(self) -> None:
        self.source.required().require_owner("export")
        if not (answer := self.searcher.answer):
            raise LexappError(tr("Search for something first."))
        if path := choose_table(self, tr("concordance")):
            self.workspace.query(title=tr("Exporting")).start(
                partial(answer.shown.export, path), lambda _: self.workspace.tell(tr("Wrote {}", path))
            )
