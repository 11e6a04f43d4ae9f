"""The dock below the entry, whose pages all show one corpus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QDockWidget, QMenu, QStackedWidget, QTabBar, QWidget

from lexapp.messages import plural, tr
from lexapp.ui import menus
from lexapp.ui.commands import Command
from lexapp.ui.corpus.building import Building
from lexapp.ui.corpus.closed import ClosedPage
from lexapp.ui.corpus.concordance import Concordance
from lexapp.ui.corpus.examples import Examples
from lexapp.ui.corpus.passwords import Encryption
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.corpus.source import CorpusSource
from lexapp.ui.dialogs import ask_text
from lexapp.ui.frame import Frame, Page
from lexapp.ui.widgets import column, label, literal, menu_button, offer, on_page, row


class CorpusPanel(QDockWidget):
    def __init__(self, frame: Frame) -> None:
        super().__init__(tr("Corpus"))
        self.setObjectName("corpusPanel")
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetFloatable)
        workspace = self.workspace = frame.workspace
        commands = workspace.commands
        commands.add(menus.CORPUS_PANEL, self._swap_focus)
        commands.add(menus.SEARCH_CORPUS, self._focus_query)
        self.source = CorpusSource(workspace)
        self.searcher, self.building = Searcher(self.source), Building(self.source)
        self.concordance, self._closed = Concordance(self.searcher), ClosedPage(self.building)
        Examples(self.concordance)
        Encryption(self.source)
        commands.add(menus.MAP_TAGS, self._map_tags)
        self._float = commands.add(
            menus.FLOAT_CORPUS, lambda: self.setFloating(not self.isFloating()), checked=False
        )

        self._tabs, self._stack = QTabBar(expanding=False), QStackedWidget()
        self._makers: dict[str, Callable[[], QWidget]] = {}
        self._pages: dict[str, QWidget] = {}
        self._stack.addWidget(self._closed)
        self._stack.addWidget(self.concordance)
        self.add_page(Page(menus.PAGE_CONCORDANCE, lambda: self.concordance))
        self.add_page(Page(menus.PAGE_TEXTS, self._make_texts))
        self.add_page(Page(menus.PAGE_FREQUENCIES, self._make_frequencies))
        self._choice, self._size = menu_button("", self._offer_corpora, "link"), label(role="muted")
        body = QWidget()
        body.setLayout(layout := column(row(self._tabs, None, self._choice), self._stack))
        layout.setSpacing(0)
        on_page(body)
        self.setWidget(body)
        self._follow_floating(False)
        frame.add_status(self._size)
        frame.add_drop_target(self.building.take)
        self._tabs.currentChanged.connect(self._show_page)
        self.topLevelChanged.connect(self._follow_floating)
        self.source.changed.connect(self._follow_corpus)
        self.searcher.shown_wanted.connect(self._show_lines)

    def add_page(self, page: Page) -> None:
        """It stands before the page of texts, and is made when it is first shown."""
        name = page.command.name
        self._makers[name] = page.make
        self._tabs.setTabData(self._tabs.insertTab(max(self._tabs.count() - 1, 1), page.title), name)
        self.workspace.commands.add(page.command, partial(self._go_to_page, page.command))

    def _make_frequencies(self) -> QWidget:
        from lexapp.ui.corpus.frequencies import FrequencyPage

        return FrequencyPage(self.searcher)

    def _make_texts(self) -> QWidget:
        from lexapp.ui.corpus.texts import TextsPage

        return TextsPage(self.searcher, self.building)

    def _map_tags(self) -> None:
        from lexapp.ui.corpus.tag_mapping import TagMappingDialog

        TagMappingDialog(self.source)

    def _show_page(self) -> None:
        place = self._tabs.tabData(self._tabs.currentIndex())
        if self.source.corpus and place not in self._pages:
            self._pages[place] = self._makers[place]()
            self._stack.addWidget(self._pages[place])
        self._stack.setCurrentWidget(self._pages[place] if self.source.corpus else self._closed)

    def _go_to_page(self, command: Command) -> None:
        self._tabs.setCurrentIndex(
            [self._tabs.tabData(at) for at in range(self._tabs.count())].index(command.name)
        )
        self._take_keyboard()

    def _show_lines(self) -> None:
        self.workspace.daily_wanted.emit()
        if self._tabs.currentIndex():
            self._tabs.setCurrentIndex(0)
            self.concordance.table.setFocus()

    def _follow_corpus(self) -> None:
        link, corpus = self.source.link, self.source.corpus
        facts = [tr("Corpus: {}", link.name) if link else tr("No corpus")]
        if corpus and corpus.encrypted:
            facts.append(tr("encrypted") if corpus.is_owner else tr("encrypted, as a reader"))
        self._choice.setText(literal("  ·  ".join(facts)))
        self._size.clear()
        if corpus:
            tagging = (
                tr("last tagged with {}", corpus.tagger_name)
                if corpus.tagger_name
                else tr("tagged")
                if corpus.has_tags
                else tr("not tagged")
            )
            tokens = plural("{count:,} token", "{count:,} tokens", corpus.token_count)
            self._size.setText(f"{tokens}  ·  {tagging}  ")
        self._tabs.setEnabled(bool(corpus))
        self._show_page()

    def _offer_corpora(self, menu: QMenu) -> None:
        source, link = self.source, self.source.link
        for other in source.corpora.links(self.workspace.selection.side):
            offer(menu, other.name, partial(self._relink, source.corpora.choose, other), other == link)
        menu.addSeparator()
        for command in (
            menus.ADD_TEXTS,
            menus.ADD_FOLDER,
            menus.ATTACH_CORPUS,
            menus.ENCRYPT_CORPUS,
            menus.FLOAT_CORPUS,
        ):
            menu.addAction(self.workspace.commands[command])
        if link:
            offer(
                menu,
                tr("Rename…"),
                lambda: ask_text(
                    self,
                    tr("Rename the corpus"),
                    tr("Name"),
                    partial(self._relink, source.corpora.rename, link),
                    link.name,
                ),
            )
            offer(
                menu,
                tr("Stop using this corpus (its file stays)"),
                partial(self._relink, source.corpora.detach, link),
            )

    def _relink(self, change: Callable[..., object], *arguments: object) -> None:
        self.workspace.commands.run(partial(change, *arguments))

    def _follow_floating(self, floating: bool) -> None:
        self.setTitleBarWidget(None if floating else QWidget())  # type: ignore[arg-type]
        self._float.setChecked(floating)

    def _take_keyboard(self) -> None:
        self.workspace.daily_wanted.emit()
        self.activateWindow()
        if (page := self._stack.currentWidget()) is self.concordance:
            self.concordance.take_keyboard()
        elif page:
            page.setFocus()

    def _swap_focus(self) -> None:
        if (focus := QApplication.focusWidget()) and self.isAncestorOf(focus):
            self.workspace.window.activateWindow()
            self.workspace.editing_wanted.emit()
        else:
            self._take_keyboard()

    def _focus_query(self) -> None:
        self._go_to_page(menus.PAGE_CONCORDANCE)
        if self.source.corpus:
            self.concordance.box.setFocus()
            self.concordance.box.selectAll()
