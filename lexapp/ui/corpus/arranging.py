"""Sorting, sampling and filtering the lines."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QListWidget, QMenu, QSpinBox, QWidget

from lexapp.errors import LexappError
from lexapp.project.queries import InTexts, Named, Near, Sample, guess_mode, without_duplicates
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.widgets import literal, menu_button, offer, row


class KeyChooser(QObject):
    """A place and what counts there, or a field of the text: the two halves of a sort key."""

    def __init__(self, searcher: Searcher, key: str, optional: bool) -> None:
        super().__init__(searcher)
        corpus = searcher.source.required()
        places = {"": self.tr("nothing")} if optional else {}
        places["node"] = self.tr("the word itself")
        for side, text in (("L", self.tr("{0} before (L{0})")), ("R", self.tr("{0} after (R{0})"))):
            places |= {f"{side}{n}": text.format(n) for n in range(1, 6)}
        places |= {f"text.{name}": self.tr("text: {}").format(name) for name in corpus.texts.fields()}
        aspects = {"": self.tr("word"), ".lemma": self.tr("lemma"), ".tag": self.tr("tag")}
        aspects |= {".ending": self.tr("word ending")} if optional else {}
        aspects |= {f".{name}": name for name in corpus.index.attribute_names[4:]}
        self.place, self.aspect = DropDown(self.tr("Place"), places), DropDown(self.tr("Aspect"), aspects)
        self.place.currentIndexChanged.connect(lambda: self.aspect.setEnabled("." not in self.place.key))
        place, dot, aspect = (key, "", "") if key.startswith("text.") else key.partition(".")
        self.place.choose(place)
        self.aspect.choose(dot + aspect)

    @property
    def key(self) -> str:
        return self.place.key and self.place.key + ("" if "." in self.place.key else self.aspect.key)


class Arranging(QObject):
    def __init__(self, searcher: Searcher, page: QWidget) -> None:
        super().__init__(page)
        self._searcher, self._page, self._source = searcher, page, searcher.source
        self._commands = searcher.source.workspace.commands
        self.buttons = [
            menu_button("", fill) for fill in (self._offer_sorts, self._offer_samples, self._offer_filters)
        ]
        for name, text, keys, each in zip(
            ("sort_lines", "sample_lines", "filter_lines"),
            (self.tr("Sort lines…"), self.tr("Sample lines…"), self.tr("Filter lines…")),
            ("F8", "Shift+F8", "Ctrl+F8"),
            self.buttons,
            strict=True,
        ):
            each.setToolTip(self._commands.add(name, text, each.showMenu, "corpus", keys, group=3).toolTip())
        self._commands.add(
            "unfilter_lines",
            self.tr("Take off the last filter"),
            self._step_back,
            "corpus",
            "Ctrl+Shift+F8",
            group=3,
        )
        searcher.answered.connect(self._show)
        self._show()

    def _show(self) -> None:
        search = self._searcher.search
        sample, filters = search.sample, len(search.filters) + bool(search.subcorpus)
        order = (
            search.ordering.name
            if search.ordering
            else ", ".join(key.removeprefix("text.") for key in search.sort)
        )
        amount = str(sample.size) if sample.size else f"1/{sample.nth}" if sample.nth else self.tr("all")
        self.buttons[0].setText(literal(self.tr("Sort: {}").format(order)) if order else self.tr("Sort"))
        self.buttons[1].setText(self.tr("Sample: {}").format(amount))
        self.buttons[2].setText(self.tr("Filters: {}").format(filters) if filters else self.tr("Filter"))

    def _offer_sorts(self, menu: QMenu) -> None:
        for text, keys in {
            self.tr("By the words before"): ("L1", "L2", "L3"),
            self.tr("By the words after"): ("R1", "R2", "R3"),
            self.tr("By the word itself"): ("node", "R1", "R2"),
            self.tr("By source"): ("text.source",),
            self.tr("As in the corpus"): (),
        }.items():
            search = self._searcher.search
            offer(
                menu,
                text,
                partial(self._searcher.change, sort=keys, ordering=None),
                keys == search.sort and not search.ordering,
            )
        offer(menu, self.tr("By other keys…"), partial(self._commands.run, self._ask_sort))

    def _ask_sort(self) -> None:
        keys = [
            KeyChooser(self._searcher, key, True) for key in (*self._searcher.search.sort, "", "", "")[:3]
        ]
        dialog = FormDialog(self._page, self.tr("Sort lines"))
        for caption, key in zip(
            (self.tr("First by"), self.tr("Then by"), self.tr("Last by")), keys, strict=True
        ):
            dialog.form.addRow(caption, row(key.place, key.aspect, None))
        dialog.finish(
            self.tr("Sort"),
            lambda: self._searcher.change(sort=tuple(key.key for key in keys if key.key), ordering=None),
        )

    def _offer_samples(self, menu: QMenu) -> None:
        now = self._searcher.search.sample
        samples = {self.tr("All lines"): Sample(seed=now.seed)}
        samples |= {
            self.tr("{} at random").format(size): Sample(size, seed=now.seed) for size in (20, 100, 500)
        }
        samples[self.tr("Every tenth line")] = Sample(nth=10, seed=now.seed)
        for text, sample in samples.items():
            offer(menu, text, partial(self._searcher.change, sample=sample), sample == now)
        offer(menu, self.tr("Another number…"), self._ask_sample)
        if now.size:
            offer(
                menu,
                self.tr("Reshuffle"),
                partial(self._searcher.change, sample=replace(now, seed=now.seed + 1)),
            )

    def _ask_sample(self) -> None:
        now, dialog = self._searcher.search.sample, FormDialog(self._page, self.tr("Sample lines"))
        size = dialog.add(
            self.tr("N"), QSpinBox(minimum=1, maximum=1_000_000, value=now.size or now.nth or 50)
        )
        kind = dialog.add(
            self.tr("Take"),
            DropDown("", {"size": self.tr("N lines at random"), "nth": self.tr("every Nth line")}),
        )
        dialog.finish(
            self.tr("Sample"),
            lambda: self._searcher.change(sample=Sample(seed=now.seed, **{kind.key: size.value()})),
        )

    def _offer_filters(self, menu: QMenu) -> None:
        search, corpus = self._searcher.search, self._source.corpus
        if not corpus:
            return
        offer(menu, self.tr("By a word or tag nearby…"), self._ask_near)
        offer(menu, self.tr("By kind of text…"), self._ask_texts)
        offer(
            menu,
            self.tr("Hide duplicate sentences"),
            partial(self._searcher.narrow, Named(self.tr("no duplicates"), without_duplicates)),
        )
        menu.addSeparator()
        for place, step in enumerate(search.filters):
            offer(
                menu,
                self.tr("Back to before: {}").format(step.name),
                partial(self._searcher.change, filters=search.filters[:place]),
            )
        menu.addSeparator()
        for name in ("", *corpus.subcorpora) if corpus.subcorpora else ():
            offer(
                menu,
                self.tr("Subcorpus: {}").format(name) if name else self.tr("All texts"),
                partial(self._choose_subcorpus, name),
                name == search.subcorpus,
            )
        if search.subcorpus:
            offer(
                menu,
                self.tr("Forget this subcorpus"),
                partial(self._commands.run, partial(self._forget_subcorpus, search.subcorpus)),
            )

    def _step_back(self) -> None:
        self._searcher.change(filters=self._searcher.search.filters[:-1])

    def _choose_subcorpus(self, name: str) -> None:
        if self._source.log:
            self._source.log.choose_subcorpus(name)
        self._searcher.change(subcorpus=name)

    def _forget_subcorpus(self, name: str) -> None:
        self._source.required().set_subcorpus(name, None)
        self._choose_subcorpus("")

    def _keep_or_drop(self, dialog: FormDialog) -> DropDown:
        return dialog.add(
            self.tr("These lines are"), DropDown("", {"": self.tr("kept"), "drop": self.tr("left out")})
        )

    def _ask_near(self) -> None:
        dialog = FormDialog(self._page, self.tr("Filter by a word or tag nearby"))
        query = dialog.add(self.tr("Lines with"), QLineEdit(placeholderText=self.tr("word, {lemma} or _TAG")))
        before = dialog.add(self.tr("Within so many words before"), QSpinBox(maximum=50, value=5))
        after = dialog.add(self.tr("Or so many after"), QSpinBox(maximum=50, value=5))
        drop = self._keep_or_drop(dialog)

        def apply() -> None:
            text = query.text().strip()
            self._source.required().parse(text, guess_mode(text))
            name = (self.tr("without {}") if drop.key else self.tr("with {}")).format(text)
            self._searcher.narrow(Named(name, Near(text, -before.value(), after.value(), bool(drop.key))))

        dialog.finish(self.tr("Filter"), apply)

    def _ask_texts(self) -> None:
        corpus, dialog = self._source.required(), FormDialog(self._page, self.tr("Filter by kind of text"))
        fields = sorted(corpus.texts.fields(), key=("source", "name", "file").__contains__)
        field = dialog.add(self.tr("Texts whose"), DropDown("", {name: name for name in fields}))
        values = dialog.add(self.tr("Is one of"), QListWidget())
        values.setUniformItemSizes(True)
        values.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        drop = self._keep_or_drop(dialog)
        name = dialog.add(
            self.tr("Keep as a subcorpus named"), QLineEdit(placeholderText=self.tr("optional"))
        )

        def list_values() -> None:
            values.clear()
            values.addItems([value for value, _ in corpus.texts.values(field.key)])

        def apply() -> None:
            if not (chosen := [item.text() for item in values.selectedItems()]):
                raise LexappError(self.tr("Select at least one value."))
            if drop.key:
                chosen = sorted({value for value, _ in corpus.texts.values(field.key)} - set(chosen))
            if name.text().strip():
                corpus.set_subcorpus(name.text().strip(), {field.key: chosen})
                self._choose_subcorpus(name.text().strip())
            else:
                self._searcher.narrow(
                    Named(f"{field.key} = {', '.join(chosen)[:40]}", InTexts({field.key: chosen}))
                )

        field.currentIndexChanged.connect(list_values)
        list_values()
        dialog.finish(self.tr("Filter"), apply)
