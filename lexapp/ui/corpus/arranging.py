"""Sorting, sampling and filtering the lines."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QListWidget, QMenu, QSpinBox, QWidget

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.corpora.correcting import set_subcorpus
from lexapp.project.evidence.searches import InTexts, Named, Near, Sample, guess_mode, without_duplicates
from lexapp.ui import menus
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.widgets import literal, menu_button, offer, row


class KeyChooser(QObject):
    """A place and what counts there, or a field of the text: the two halves of a sort key."""

    def __init__(self, searcher: Searcher, key: str, optional: bool) -> None:
        super().__init__(searcher)
        corpus = searcher.source.required()
        places: dict[str, str] = {"": tr("nothing")} if optional else {}
        places["node"] = tr("the word itself")
        places |= {f"L{n}": tr("{0} before (L{0})", n) for n in range(1, 6)}
        places |= {f"R{n}": tr("{0} after (R{0})", n) for n in range(1, 6)}
        places |= {f"text.{name}": tr("text: {}", name) for name in corpus.texts.fields()}
        aspects: dict[str, str] = {"": tr("word"), ".lemma": tr("lemma"), ".tag": tr("tag")}
        aspects |= {".ending": tr("word ending")} if optional else {}
        aspects |= {f".{name}": name for name in corpus.index.attribute_names[4:]}
        self.place, self.aspect = DropDown(tr("Place"), places), DropDown(tr("Aspect"), aspects)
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
        for command, each in zip(
            (menus.SORT_LINES, menus.SAMPLE_LINES, menus.FILTER_LINES), self.buttons, strict=True
        ):
            each.setToolTip(self._commands.add(command, each.showMenu).toolTip())
        self._commands.add(menus.UNFILTER_LINES, self._step_back)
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
        amount = str(sample.size) if sample.size else f"1/{sample.nth}" if sample.nth else tr("all")
        self.buttons[0].setText(literal(tr("Sort: {}", order)) if order else tr("Sort"))
        self.buttons[1].setText(tr("Sample: {}", amount))
        self.buttons[2].setText(tr("Filters: {}", filters) if filters else tr("Filter"))

    def _offer_sorts(self, menu: QMenu) -> None:
        for text, keys in {
            tr("By the words before"): ("L1", "L2", "L3"),
            tr("By the words after"): ("R1", "R2", "R3"),
            tr("By the word itself"): ("node", "R1", "R2"),
            tr("By source"): ("text.source",),
            tr("As in the corpus"): (),
        }.items():
            search = self._searcher.search
            offer(
                menu,
                text,
                partial(self._searcher.change, sort=keys, ordering=None),
                keys == search.sort and not search.ordering,
            )
        offer(menu, tr("By other keys…"), partial(self._commands.run, self._ask_sort))

    def _ask_sort(self) -> None:
        keys = [
            KeyChooser(self._searcher, key, True) for key in (*self._searcher.search.sort, "", "", "")[:3]
        ]
        dialog = FormDialog(self._page, tr("Sort lines"))
        for caption, key in zip((tr("First by"), tr("Then by"), tr("Last by")), keys, strict=True):
            dialog.form.addRow(caption, row(key.place, key.aspect, None))
        dialog.finish(
            tr("Sort"),
            lambda: self._searcher.change(sort=tuple(key.key for key in keys if key.key), ordering=None),
        )

    def _offer_samples(self, menu: QMenu) -> None:
        now = self._searcher.search.sample
        samples = {tr("All lines"): Sample(seed=now.seed)}
        samples |= {tr("{} at random", size): Sample(size, seed=now.seed) for size in (20, 100, 500)}
        samples[tr("Every tenth line")] = Sample(nth=10, seed=now.seed)
        for text, sample in samples.items():
            offer(menu, text, partial(self._searcher.change, sample=sample), sample == now)
        offer(menu, tr("Another number…"), self._ask_sample)
        if now.size:
            offer(
                menu,
                tr("Reshuffle"),
                partial(self._searcher.change, sample=replace(now, seed=now.seed + 1)),
            )

    def _ask_sample(self) -> None:
        now, dialog = self._searcher.search.sample, FormDialog(self._page, tr("Sample lines"))
        size = dialog.add(tr("N"), QSpinBox(minimum=1, maximum=1_000_000, value=now.size or now.nth or 50))
        kind = dialog.add(
            tr("Take"),
            DropDown("", {"size": tr("N lines at random"), "nth": tr("every Nth line")}),
        )
        dialog.finish(
            tr("Sample"),
            lambda: self._searcher.change(sample=Sample(seed=now.seed, **{kind.key: size.value()})),
        )

    def _offer_filters(self, menu: QMenu) -> None:
        search, corpus = self._searcher.search, self._source.corpus
        if not corpus:
            return
        offer(menu, tr("By a word or tag nearby…"), self._ask_near)
        offer(menu, tr("By kind of text…"), self._ask_texts)
        offer(
            menu,
            tr("Hide duplicate sentences"),
            partial(self._searcher.narrow, Named(tr("no duplicates"), without_duplicates)),
        )
        menu.addSeparator()
        for place, step in enumerate(search.filters):
            offer(
                menu,
                tr("Back to before: {}", step.name),
                partial(self._searcher.change, filters=search.filters[:place]),
            )
        menu.addSeparator()
        for name in ("", *corpus.subcorpora) if corpus.subcorpora else ():
            offer(
                menu,
                tr("Subcorpus: {}", name) if name else tr("All texts"),
                partial(self._choose_subcorpus, name),
                name == search.subcorpus,
            )
        if search.subcorpus:
            offer(
                menu,
                tr("Forget this subcorpus"),
                partial(self._commands.run, partial(self._forget_subcorpus, search.subcorpus)),
            )

    def _step_back(self) -> None:
        self._searcher.change(filters=self._searcher.search.filters[:-1])

    def _choose_subcorpus(self, name: str) -> None:
        if self._source.log:
            self._source.log.choose_subcorpus(name)
        self._searcher.change(subcorpus=name)

    def _forget_subcorpus(self, name: str) -> None:
        self._choose_subcorpus("")
        set_subcorpus(self._source.corpora, self._source.required_link(), name, None)

    def _keep_or_drop(self, dialog: FormDialog) -> DropDown:
        return dialog.add(tr("These lines are"), DropDown("", {"": tr("kept"), "drop": tr("left out")}))

    def _ask_near(self) -> None:
        dialog = FormDialog(self._page, tr("Filter by a word or tag nearby"))
        query = dialog.add(tr("Lines with"), QLineEdit(placeholderText=tr("word, {lemma} or _TAG")))
        before = dialog.add(tr("Within so many words before"), QSpinBox(maximum=50, value=5))
        after = dialog.add(tr("Or so many after"), QSpinBox(maximum=50, value=5))
        drop = self._keep_or_drop(dialog)

        def apply() -> None:
            text = query.text().strip()
            self._source.required().parse(text, guess_mode(text))
            name = tr("without {}", text) if drop.key else tr("with {}", text)
            self._searcher.narrow(Named(name, Near(text, -before.value(), after.value(), bool(drop.key))))

        dialog.finish(tr("Filter"), apply)

    def _ask_texts(self) -> None:
        corpus, dialog = self._source.required(), FormDialog(self._page, tr("Filter by kind of text"))
        fields = sorted(corpus.texts.fields(), key=("source", "name", "file").__contains__)
        field = dialog.add(tr("Texts whose"), DropDown("", {name: name for name in fields}))
        values = dialog.add(tr("Is one of"), QListWidget())
        values.setUniformItemSizes(True)
        values.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        drop = self._keep_or_drop(dialog)
        name = dialog.add(tr("Keep as a subcorpus named"), QLineEdit(placeholderText=tr("optional")))

        def list_values() -> None:
            values.clear()
            values.addItems([value for value, _ in corpus.texts.values(field.key)])

        def apply() -> None:
            if not (chosen := [item.text() for item in values.selectedItems()]):
                raise LexappError(tr("Select at least one value."))
            if drop.key:
                chosen = sorted({value for value, _ in corpus.texts.values(field.key)} - set(chosen))
            if name.text().strip():
                set_subcorpus(
                    self._source.corpora,
                    self._source.required_link(),
                    name.text().strip(),
                    {field.key: chosen},
                )
                self._choose_subcorpus(name.text().strip())
            else:
                self._searcher.narrow(
                    Named(f"{field.key} = {', '.join(chosen)[:40]}", InTexts({field.key: chosen}))
                )

        field.currentIndexChanged.connect(list_values)
        list_values()
        dialog.finish(tr("Filter"), apply)
