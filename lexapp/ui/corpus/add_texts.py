"""Where texts go and how they are tagged, with their first lines as they will be read."""

import html
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QTextBrowser

from lexapp.corpus.keys import Keys
from lexapp.errors import explain
from lexapp.messages import Message, plural, tr
from lexapp.progress import Progress
from lexapp.project.corpora.building import BuildResult
from lexapp.project.corpora.changing import add_texts, new_corpus
from lexapp.readers import TextPreview, preview
from lexapp.ui import theme
from lexapp.ui.corpus.passwords import NewPasswords
from lexapp.ui.corpus.source import CorpusSource
from lexapp.ui.corpus.tagger_box import TaggerBox
from lexapp.ui.dialogs import FormDialog, choose_file
from lexapp.ui.drop_downs import DropDown, language_labels
from lexapp.ui.widgets import button, label, literal, named


class AddTextsDialog(FormDialog):
    def __init__(
        self,
        source: CorpusSource,
        paths: list[Path],
        run: Callable[[Message, Callable[[Progress], BuildResult]], None],
    ) -> None:
        self._source = source
        self._paths = paths
        self._run = run
        workspace = self._workspace = source.workspace
        super().__init__(workspace.window, tr("Add texts"))
        self.resize(760, 540)
        self._query = workspace.query(self)
        self._table: Path | None = None
        link = self._link = source.link
        corpus = source.corpus
        places = {"": tr("The corpus “{}”", link.name)} if link and corpus and corpus.is_owner else {}
        for code, name in language_labels(
            workspace.dictionary, dict.fromkeys([workspace.selection.side, *workspace.project.languages()])
        ).items():
            places[code] = tr("A new {} corpus", name)
        self._place = self.add(tr("Add to"), DropDown("", places))
        self._name = self.add(tr("Its name"), QLineEdit(placeholderText=tr("General")))
        self._tagger = self.add(tr("Text without tags gets"), TaggerBox(workspace.project))
        self._metadata = self.add(
            tr("Metadata"),
            button(tr("From a table with a row for each file…"), self._choose_table, "link"),
        )
        self._encrypt = self.add("", QCheckBox(tr("Encrypt it with a password")))
        self._passwords = NewPasswords(self)
        self._about = label(tr("Reading…"), "muted", wrap=True)
        self.sample = named(QTextBrowser(), tr("How the first lines are read"))
        self.body.addWidget(self._about)
        self.body.addWidget(self.sample, 1)
        self._place.currentIndexChanged.connect(self._follow)
        self._encrypt.toggled.connect(self._passwords.show)
        self._follow()
        self.finish(tr("Add"), self._add)

    @property
    def _language(self) -> str:
        return self._place.key or self._source.language

    def _follow(self) -> None:
        for widget in (self._name, self._encrypt):
            self.form.setRowVisible(widget, bool(self._place.key))
        self._passwords.show(bool(self._place.key) and self._encrypt.isChecked())
        self._tagger.offer_for(self._language)
        self.sample.setFont(self._workspace.fonts.font(self._language))
        profile = self._workspace.dictionary.profile(self._language)
        self._query.start(
            lambda _: preview(self._paths[0], profile),
            self._show,
            lambda error: self._about.setText(explain(error)),
        )

    def _show(self, read: TextPreview) -> None:
        others = read.files + len(self._paths) - 2
        if others:
            about = plural(
                "{name} is read as: {format}; {count:,} more file to come",
                "{name} is read as: {format}; {count:,} more files to come",
                others,
                name=read.name,
                format=read.format,
            )
        else:
            about = tr("{name} is read as: {format}", name=read.name, format=read.format)
        self._about.setText(about)
        colours, direction = (
            theme.colours(),
            "rtl" if self._workspace.fonts.right_to_left(self._language) else "ltr",
        )
        tag = read.columns.index("tag") if "tag" in read.columns else 0

        def token(values: tuple[str, ...]) -> str:
            return html.escape(values[0]) + (
                f"<sub style='color:{colours.second_key}'>{html.escape(values[tag])}</sub>" if tag else ""
            )

        bar = f"<span style='color:{colours.line}'> | </span>"
        self.sample.setHtml(
            "".join(
                f"<p dir='{direction}' style='margin:3px'>{bar.join(map(token, tokens[:200]))}</p>"
                for tokens in read.tokens
            )
        )

    def _choose_table(self) -> None:
        if table := choose_file(self, tr("Metadata"), tr("Tables (*.csv *.tsv *.xlsx *.txt)")):
            self._table = table
            self._metadata.setText(literal(table.name))

    def _add(self) -> None:
        corpora, paths, table = self._source.corpora, self._paths, self._table
        link = None if self._place.key else self._link
        model = self._tagger.reader()
        language = self._language
        name = self._name.text().strip() or self._name.placeholderText()
        passwords = self._passwords.typed(required=True) if not link and self._encrypt.isChecked() else None

        def work(progress: Progress) -> BuildResult:
            if link:
                return add_texts(
                    corpora, link, paths, tagger=model(), metadata_table=table, progress=progress
                )
            keys = Keys.create(passwords[0], passwords[1] or None) if passwords else None
            return new_corpus(
                corpora,
                paths,
                language,
                name,
                tagger=model(),
                keys=keys,
                metadata_table=table,
                progress=progress,
            )

        self._run(tr("Adding texts"), work)
