"""Which entries the list shows: one side of the dictionary, what is typed, a filter, or a given list."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QMenu, QWidget

from lexapp.dictionary import Change
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.ui import menus
from lexapp.ui.drop_downs import DropDown, language_labels
from lexapp.ui.headwords.rows import HeadwordPainter, Headwords
from lexapp.ui.large_table import LargeTable
from lexapp.ui.selection import Cursor
from lexapp.ui.widgets import SearchBox, button, column, label, menu_button, named, offer, on_page, row
from lexapp.ui.workspace import Workspace

# Up to this many entries, listing them is quicker than asking a thread to.
_SMALL = 3000
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
Lister = Callable[[Progress], list[str]]


class HeadwordPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._dictionary = workspace, workspace.dictionary
        self._query = workspace.query(self)
        self._chosen: list[str] | None = None
        self._title = ""
        self._following = False
        # Whether an arrow key has chosen a row since the search was typed.
        self._stepped = False
        # The open entry's place in the alphabet when it was last listed, and its row.
        self._place: tuple[str, ...] = ()
        self._row = 0
        self._model = Headwords(workspace)

        self._search = named(
            SearchBox(placeholderText=tr("Find a headword"), clearButtonEnabled=True),
            tr("Find a headword"),
        )
        self._search.setObjectName("headwordSearch")
        self._search.textChanged.connect(self._typed)
        self._search.returnPressed.connect(self._open_best)
        self._search.installEventFilter(self)
        self._side = DropDown(tr("Language of the headwords"))
        self._side.activated.connect(self._turn)
        self._all = button(tr("All"), self._show_all)
        self._bare = button(tr("No example"), self._show_bare)
        self._filters = menu_button(tr("Filters…"), self._offer_filters)
        self._note = label(role="muted", wrap=True)
        self._list = self._make_list()
        for each in (self._all, self._bare):
            each.setCheckable(True)
        self._all.setChecked(True)
        top = column(
            row(self._search, self._side),
            row(self._all, self._bare, self._filters, None),
            self._note,
            margin=8,
        )
        self.setLayout(layout := column(top, self._list))
        layout.setSpacing(0)
        top.setSpacing(6)
        on_page(self)

        self._add_commands()
        self._model.modelReset.connect(self._share_list)
        self._list.selectionModel().selectionChanged.connect(self._share_list)
        workspace.selection.moved.connect(self._follow_cursor)
        workspace.changed.connect(self._follow_change)
        workspace.list_wanted.connect(self._show_chosen)
        workspace.fonts.changed.connect(self._restyle)
        workspace.opened.connect(self._begin)
        workspace.closing.connect(partial(self._model.show, []))

    def _share_list(self) -> None:
        self._workspace.selection.set_list(self._model.ids, self._list.selected_ranges())

    def _make_list(self) -> LargeTable:
        table = LargeTable(tr("Headwords"))
        table.setObjectName("headwordList")
        table.setModel(self._model)
        table.setItemDelegate(HeadwordPainter(self._model))
        table.horizontalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.setDragDropMode(QAbstractItemView.DragDropMode.DropOnly)
        table.selectionModel().currentRowChanged.connect(self._open_row)
        table.activated.connect(self._edit)
        table.installEventFilter(self)
        return table

    def _add_commands(self) -> None:
        add = self._workspace.commands.add
        add(menus.NEW_ENTRY, self._new_entry)
        add(menus.FIND_HEADWORD, self._take_keyboard)
        add(menus.EDIT_ENTRY, self._edit)
        add(menus.NEXT_ENTRY, partial(self._step, 1))
        add(menus.PREVIOUS_ENTRY, partial(self._step, -1))
        add(menus.OTHER_SIDE, self._next_side)

    def _begin(self) -> None:
        self._offer_sides()
        self._workspace.go_to(self._workspace.settings.get("entry", ""))
        self._restyle()
        self._load(then=self._open_any)
        self._search.setFocus()

    def _open_any(self) -> None:
        if not self._workspace.selection.entry and self._model.ids:
            self._workspace.go_to(self._model.ids[min(self._row, len(self._model.ids) - 1)])

    # What is listed

    def _offer_sides(self) -> None:
        codes = dict.fromkeys([*self._dictionary.languages, *self._dictionary.index.languages()])
        self._side.offer({code: code for code in codes})
        self._side.setToolTip(" / ".join(language_labels(self._dictionary, codes).values()))
        self._side.setVisible(len(codes) > 1)

    def _next_side(self) -> None:
        self._side.setCurrentIndex((self._side.currentIndex() + 1) % self._side.count())
        self._turn()

    def _turn(self) -> None:
        self._workspace.go_to("")
        self._row = 0
        self._restyle()
        self._choose(None)
        self._take_keyboard()

    def _restyle(self) -> None:
        self._workspace.selection.set_side(self._side.key)
        for widget in (self._search, self._list):
            widget.setFont(self._workspace.fonts.font(self._side.key))
            widget.setLayoutDirection(self._workspace.fonts.direction(self._side.key))

    def _ask(self, work: Lister, done: Callable[[list[str]], object]) -> None:
        if self._dictionary.index.has_more_than(_SMALL):
            self._query.start(work, done)
        else:
            self._query.cancel()
            done(work(silent))

    def _typed(self) -> None:
        self._stepped = False
        self._load()

    def _load(self, then: Callable[[], object] | None = None) -> None:
        index, side, typed, chosen = (
            self._dictionary.index,
            self._side.key,
            self._search.text().strip(),
            self._chosen,
        )

        def work(progress: Progress) -> list[str]:
            if not typed:
                return index.ids(side) if chosen is None else chosen
            found = dict.fromkeys(
                index.beginning(side, typed) + index.headwords_containing(side, typed, progress)
            )
            return list(found) if chosen is None else list(filter(set(chosen).__contains__, found))

        def done(ids: list[str]) -> None:
            scrolled = self._list.verticalScrollBar().value()
            self._model.show(ids)
            self._list.verticalScrollBar().setValue(0 if typed else scrolled)
            self._mark_open(scroll=not typed)
            self._explain(typed)
            if then:
                then()

        self._ask(work, done)

    def _explain(self, typed: str) -> None:
        note = ""
        if typed and not self._model.ids:
            note = tr(
                "Nothing found. {} makes the entry “{}”.",
                self._workspace.commands.keys(menus.NEW_ENTRY),
                typed[:40],
            )
        elif self._chosen is not None:
            note = tr("{}: {:,}", self._title, len(self._model.ids))
        self._note.setText(note)
        self._note.setVisible(bool(note))

    def _choose(self, ids: list[str] | None, title: str = "") -> None:
        self._chosen, self._title = ids, title
        self._all.setChecked(ids is None)
        self._bare.setChecked(title == self._bare.text())
        self._clear_search()
        self._load(then=self._open_any)

    def _clear_search(self) -> None:
        self._search.blockSignals(True)
        self._search.clear()
        self._search.blockSignals(False)

    def _show_all(self) -> None:
        self._choose(None)

    def _show_chosen(self, title: str, ids: list[str]) -> None:
        self._choose(ids, title)
        if ids and self._workspace.selection.cursor.entry_id not in ids:
            self._workspace.go_to(ids[0])

    def _show_bare(self) -> None:
        side = self._side.key
        self._ask(
            lambda _: self._dictionary.index.without_examples(side),
            partial(self._show_chosen, self._bare.text()),
        )

    def _offer_filters(self, menu: QMenu) -> None:
        from lexapp.dictionary.filters import saved_filters, select

        for saved in saved_filters(self._dictionary).values():
            work = partial(select, self._dictionary, saved)
            offer(menu, saved.name, partial(self._query.start, work, partial(self._show_chosen, saved.name)))
        menu.addSeparator()
        menu.addAction(self._workspace.commands[menus.FILTERS])

    # The cursor

    def _mark_open(self, scroll: bool = True) -> None:
        wanted, ids = self._workspace.selection.cursor.entry_id, self._model.ids
        self._place = self._model.summary(wanted).place if wanted else ()
        current = self._list.currentIndex().row()
        if not wanted or (0 <= current < len(ids) and ids[current] == wanted):
            return
        self._following = True
        self._list.selectionModel().clear()
        with suppress(ValueError):
            self._row = ids.index(wanted)
            self._list.setAutoScroll(scroll)
            self._list.setCurrentIndex(self._model.index(self._row, 0))
            self._list.setAutoScroll(True)
        self._following = False

    def _follow_cursor(self, cursor: Cursor) -> None:
        if not (entry := self._workspace.selection.entry):
            return
        self._workspace.settings.set("entry", cursor.entry_id)
        if entry.language != self._side.key:
            self._offer_sides()
            self._side.choose(entry.language)
            self._restyle()
            self._clear_search()
            self._load()
        self._mark_open()

    def _follow_change(self, change: Change) -> None:
        self._model.summary.cache_clear()
        wanted = self._workspace.selection.cursor.entry_id
        if (
            change.touches("settings", "profile")
            or (change.entries and change.entries != {wanted})
            or self._model.summary(wanted).place != self._place
        ):
            self._offer_sides()
            self._restyle()
            if self._chosen is not None:
                self._chosen = list(
                    filter(set(self._dictionary.index.in_order(self._chosen)).__contains__, self._chosen)
                )
            self._load(then=self._open_any)
        self._list.viewport().update()

    def _open_row(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._row = index.row()
            self._workspace.go_to(self._model.ids[self._row])

    def _step(self, step: int) -> None:
        self._list.go_to_row(self._list.currentIndex().row() + step)

    def _open_best(self) -> None:
        typed = self._search.text().strip()
        if self._query.busy:
            self._load(then=self._open_best)
        elif self._model.ids:
            chosen = self._list.currentIndex().row() if self._stepped or not typed else 0
            self._workspace.go_to(self._model.ids[max(chosen, 0)], edit=True)

    def _edit(self) -> None:
        self._workspace.editing_wanted.emit()

    def _take_keyboard(self) -> None:
        self._workspace.daily_wanted.emit()
        self._search.setFocus()
        self._search.selectAll()

    def _new_entry(self) -> None:
        headword, side = self._search.text().strip() if self._search.hasFocus() else "", self._side.key
        self._chosen = None
        self._clear_search()
        self._all.setChecked(True)
        self._bare.setChecked(False)
        self._workspace.change(
            tr("New entry"),
            lambda project: project.add_entry(headword, language=side),
            lambda entry: self._workspace.go_to(entry.id, edit=True),
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if watched is self._search:
            if event.key() in _ARROWS:
                first = not self._stepped and self._search.text()
                self._stepped = True
                self._list.go_to_row(0) if first else self._list.keyPressEvent(event)
                return True
            if event.key() == Qt.Key.Key_Escape:
                self._search.clear()
        elif event.text().isprintable() and event.text().strip():
            self._search.setFocus()
            self._search.setText(event.text())
            return True
        return False
