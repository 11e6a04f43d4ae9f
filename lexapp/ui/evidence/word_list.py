"""Lists of words, lemmas, tags and n-grams, and keywords."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import astuple
from functools import partial

from PySide6.QtWidgets import QLineEdit, QSpinBox

from lexapp.corpus import Corpus
from lexapp.corpus.word_lists import LONGEST_GRAM, Keyword, WordList
from lexapp.messages import plural, tr
from lexapp.progress import Progress
from lexapp.project.corpora.links import CorpusLink
from lexapp.project.evidence.word_lists import Listing
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.widgets import column, label, named, row

# The commonest rows take longest to count the texts of, so that is done in the background.
_PREPARED = 40


class WordListPage(PanelPage):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self.kind = DropDown(tr("List"), {"lemma": tr("Lemmas"), "word": tr("Words"), "tag": tr("Tags")})
        self._length = named(QSpinBox(minimum=1, maximum=LONGEST_GRAM), tr("Words at a time"))
        self.pattern = named(
            QLineEdit(placeholderText=tr("Pattern: un*able"), clearButtonEnabled=True),
            tr("Pattern"),
        )
        self.pattern.setMaximumWidth(200)
        self._tag = DropDown(tr("Tag"))
        self._within = DropDown(tr("Texts"))
        self._against = DropDown(tr("Keywords"))
        self.table = RowTable(tr("Word list"))
        self._rows: Callable[[], Iterable[Row]] = list
        self._open: Callable[[int], object] = lambda at: None
        export = self.command_button(tr("Export…"), self._export)
        top = row(
            self.kind,
            label(tr("Words at a time")),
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
        self._rows = list
        self._open = lambda at: None
        self.table.fill((), [])

    def _export(self) -> None:
        make = self._rows

        def rows() -> Iterator[Row]:
            """Counting each row's texts is slow, so it starts only on the thread that writes them."""
            yield from make()

        self.export(tr("word list"), self.table.rows.headings, rows())

    def _offer(self, corpus: Corpus, links: Mapping[str, CorpusLink]) -> None:
        tags = sorted({*corpus.universal_tags.values(), *corpus.tags})
        self._tag.offer({"": tr("Any tag")} | {tag: tag for tag in tags})
        self._within.offer({"": tr("All texts")} | {name: name for name in corpus.subcorpora})
        # A key is another corpus's link, or = and a subcorpus of this one.
        names = {f"={name}": name for name in corpus.subcorpora} | {
            key: link.name for key, link in links.items()
        }
        orders = {"": tr("By frequency")}
        if corpus.subcorpora:
            orders["="] = tr("Keywords against all texts")
        self._against.offer(
            orders | {key: tr("Keywords against {name}", name=name) for key, name in names.items()}
        )
        for box in (self._tag, self._within, self._against):
            box.setVisible(box.count() > 1)

    def refresh(self) -> None:
        corpus, corpora = self.source.required(), self.source.corpora
        links = {link.id: link for link in corpora.links(self.source.language) if link != self.source.link}
        self._offer(corpus, links)
        against = self._against.key
        length = 1 if against else self._length.value()
        tag = self._tag.key if length == 1 else ""
        self._length.setEnabled(not against)
        self._tag.setEnabled(length == 1)
        listing = Listing(self.kind.key, length, self.pattern.text(), tag, self._within.key)

        def count(progress: Progress) -> tuple[WordList, list[Row]]:
            found = listing.count(corpus, progress)
            return found, [astuple(found[at]) for at in range(min(len(found), _PREPARED))]

        def compare(progress: Progress) -> tuple[WordList, list[Keyword]]:
            if against in links:
                return listing.keywords(corpus, corpora.open(links[against]), progress=progress)
            return listing.keywords(corpus, corpus, against.removeprefix("="), progress)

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
        self.note.setText(plural("{count:,} row", "{count:,} rows", len(found)))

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
        self.note.setText(plural("{count:,} keyword", "{count:,} keywords", len(rows)))
