"""Lists of words, lemmas, tags and n-grams, and keywords."""

from collections.abc import Callable, Iterable
from dataclasses import astuple
from functools import partial

from PySide6.QtWidgets import QLineEdit, QSpinBox

from lexapp.corpus.word_lists import LONGEST_GRAM, Keyword, WordList, keywords
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.widgets import column, named, row

# The commonest rows take longest to count the texts of, so that is done in the background.
_PREPARED = 40


class WordListPage(PanelPage):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self.kind = DropDown(tr("List"), {"lemma": tr("Lemmas"), "word": tr("Words"), "tag": tr("Tags")})
        self._length = named(
            QSpinBox(minimum=1, maximum=LONGEST_GRAM, suffix=tr(" at a time")),
            tr("Length of the n-grams"),
        )
        self.pattern = named(
            QLineEdit(placeholderText=tr("Pattern, such as un*able"), clearButtonEnabled=True),
            tr("Pattern"),
        )
        self.pattern.setMaximumWidth(200)
        self._tag, self._within, self._against = (
            DropDown(tr("Tag")),
            DropDown(tr("Texts")),
            DropDown(tr("Keywords")),
        )
        self.table = RowTable(tr("Word list"))
        self._rows: Callable[[], Iterable[Row]] = list
        self._open: Callable[[int], object] = lambda at: None
        export = self.command_button(
            tr("Export…"),
            lambda: self.export(
                tr("word list"),
                self.table.rows.headings,
                (cells for rows in [self._rows] for cells in rows()),
            ),
        )
        top = row(
            self.kind,
            self._length,
            self.pattern,
            self._tag,
            self._within,
            self._against,
            export,
            None,
            self.note,
        )
        self.setLayout(column(top, self.table, margin=6))
        for box in (self.kind, self._tag, self._within, self._against):
            box.activated.connect(self.outdate)
        self._length.valueChanged.connect(self.outdate)
        self.pattern.textChanged.connect(self.outdate)
        self.table.opened.connect(lambda at: self._open(at))
        self.setFocusProxy(self.table)

    def clear(self) -> None:
        self._rows, self._open = list, lambda at: None
        self.table.fill((), [])

    def refresh(self) -> None:
        corpus, corpora = self.source.required(), self.source.corpora
        links = {link.id: link for link in corpora.links(self.source.language) if link != self.source.link}
        self._tag.offer(
            {"": tr("Any tag")}
            | {tag: tag for tag in sorted({*corpus.universal_tags.values(), *corpus.tags})}
        )
        self._within.offer({"": tr("All texts")} | {name: name for name in corpus.subcorpora})
        others = (
            {"=": tr("all texts")} | {f"={name}": name for name in corpus.subcorpora}
            if corpus.subcorpora
            else {}
        )
        others |= {key: link.name for key, link in links.items()}
        self._against.offer(
            {"": tr("By frequency")} | {key: tr("Keywords against {}", name) for key, name in others.items()}
        )
        for box in (self._tag, self._within, self._against):
            box.setVisible(box.count() > 1)
        against, within, length = self._against.key, self._within.key, self._length.value()
        self._length.setEnabled(not against)
        listing = partial(WordList, kind=self.kind.key, pattern=self.pattern.text(), tag=self._tag.key)

        def count(progress: Progress) -> tuple[WordList, list[Row]]:
            found = listing(corpus, length=length, within=within, progress=progress)
            return found, [astuple(found[at]) for at in range(min(len(found), _PREPARED))]

        def compare(progress: Progress) -> tuple[WordList, list[Keyword]]:
            reference = (
                listing(corpora.open(links[against]))
                if against in links
                else listing(corpus, within=against[1:])
            )
            return (focus := listing(corpus, within=within, progress=progress)), keywords(focus, reference)

        self.table.copyable = corpus.is_owner
        if against:
            self.query.start(compare, lambda found: self._show_keywords(*found), self.complain)
        else:
            self.query.start(count, lambda found: self._show(*found), self.complain)

    def _show(self, found: WordList, first: list[Row]) -> None:
        self._rows = lambda: map(astuple, found)
        self._open = lambda at: self.searcher.show_hits(found.name(at), partial(found.hits, at))
        headings = self.kind.currentText(), tr("Frequency"), tr("Per million"), tr("Texts")
        self.table.fill_lazily(
            headings,
            len(found),
            lambda at: first[at] if at < len(first) else astuple(found[at]),
            (40, 14, 14, 14),
        )
        self.note.setText(tr("Rows: {:,}", len(found)))

    def _show_keywords(self, focus: WordList, found: list[Keyword]) -> None:
        rows = [astuple(keyword)[:-1] for keyword in found]
        self._rows = lambda: rows
        self._open = lambda at: self.searcher.show_hits(found[at].item, partial(focus.hits, found[at].row))
        self.table.fill(
            (
                tr("Keyword"),
                tr("Here"),
                tr("There"),
                tr("Keyness"),
                tr("Log-likelihood"),
            ),
            rows,
            (40, 14, 14, 14, 14),
        )
        self.note.setText(tr("Rows: {:,}", len(rows)))
