"""Editing the project's style beside a live sample. Each change is stored at once, and can be undone."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor, QFontDatabase, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from lexapp.dictionary import Change
from lexapp.messages import tr
from lexapp.project import Project
from lexapp.publishing.style import (
    BUNDLED,
    LABEL,
    NUMBER,
    NUMBERINGS,
    STYLE,
    SUBHEAD,
    Style,
    load_style,
    style_key,
    style_names,
)
from lexapp.revisions.ids import new_id
from lexapp.ui.dialogs import FormDialog, ask_text
from lexapp.ui.drop_downs import DropDown, field_labels, language_labels
from lexapp.ui.publishing.view import EntryView
from lexapp.ui.widgets import button, column, label, named, row
from lexapp.ui.workspace import Workspace

_SAMPLE = 8


class StylePage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._style = load_style(workspace.dictionary)
        self._labels: dict[str, str] = {}
        self._names: list[str] = []
        self.chosen = DropDown(tr("Style"))
        self.chosen.activated.connect(self._choose)
        self._reset = button("", lambda: self._store(None), "link")
        self.sample = EntryView(workspace)
        self.fields = named(QListWidget(), tr("Fields, in their printed order"))
        self.fields.currentRowChanged.connect(self._show_field)
        moving = row(
            button(tr("Earlier"), partial(self._move, -1)), button(tr("Later"), partial(self._move, 1))
        )
        top = row(
            label(tr("Style")), self.chosen, button(tr("Save a copy…"), self._copy, "link"), self._reset, None
        )
        editing = row(column(self.fields, moving), column(self._field_form(), None))
        layout = row(column(top, self._whole_form(), editing), self.sample, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.fields)
        workspace.changed.connect(self._changed)

    def _whole_form(self) -> QGridLayout:
        grid = QGridLayout()
        texts = {
            "run_on_senses": tr("Senses run on"),
            "run_on_subentries": tr("Subentries run on"),
            "tilde": tr("~ stands for the headword"),
            "justified": tr("Justified"),
            "sans": tr("Without serifs"),
        }
        self.whole = {name: QCheckBox(text) for name, text in texts.items()}
        for place, (name, box) in enumerate(self.whole.items()):
            box.clicked.connect(lambda checked, name=name: self._set_whole(name, checked))
            grid.addWidget(box, place // 3, place % 3)
        self._numbering = [
            DropDown(
                tr("Sense numbers, level {0}", n + 1),
                {k: k for k in ((*NUMBERINGS, "1.1") if n else NUMBERINGS)},
            )
            for n in range(3)
        ]
        for level in self._numbering:
            level.activated.connect(
                lambda: self._set_whole("numbering", tuple(box.key for box in self._numbering))
            )
        self._size = named(
            QDoubleSpinBox(minimum=6, maximum=24, singleStep=0.5, decimals=1, suffix=" pt"),
            tr("Size of text"),
        )
        self._size.setKeyboardTracking(False)
        self._size.valueChanged.connect(partial(self._set_whole, "size"))
        more = (
            button(tr("Colour…"), self._colour, "link"),
            button(tr("Fonts…"), self._fonts, "link"),
            button(tr("Wording…"), self._wording, "link"),
        )
        grid.addLayout(row(label(tr("Numbers")), *self._numbering, self._size, *more, None), 2, 0, 1, 3)
        return grid

    def _field_form(self) -> QFormLayout:
        form = QFormLayout()
        texts = {
            "bold": tr("Bold"),
            "italic": tr("Italic"),
            "small_caps": tr("Small capitals"),
            "sans": tr("Without serifs"),
            "labelled": tr("After its name"),
            "abbreviated": tr("Abbreviated"),
            "own_line": tr("On its own line"),
            "hidden": tr("Not printed"),
        }
        self.switches = {name: QCheckBox(text) for name, text in texts.items()}
        for name, box in self.switches.items():
            box.clicked.connect(lambda checked, name=name: self._set_field(name, checked))
            form.addRow(box)
        captions = {"before": tr("Before"), "between": tr("Between"), "after": tr("After")}
        self.marks = {name: named(QLineEdit(), caption) for name, caption in captions.items()}
        for name, line in self.marks.items():
            line.textEdited.connect(partial(self._set_field, name))
            form.addRow(label(captions[name]), line)
        self._percent = named(QSpinBox(minimum=50, maximum=300, singleStep=5, suffix=" %"), tr("Size"))
        self._percent.setKeyboardTracking(False)
        self._percent.valueChanged.connect(partial(self._set_field, "size"))
        self._tint = DropDown(
            tr("Colour"), {"": tr("As the text"), "accent": tr("The style's colour"), "muted": tr("Grey")}
        )
        self._tint.activated.connect(lambda: self._set_field("colour", self._tint.key))
        form.addRow(label(tr("Size")), self._percent)
        form.addRow(label(tr("Colour")), self._tint)
        return form

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _changed(self, change: Change) -> None:
        if self.isVisible() and change.touches("style", "settings", "schema"):
            self._refresh()

    def _refresh(self) -> None:
        dictionary, entry = self._workspace.dictionary, self._workspace.selection.entry
        style, schema, key = load_style(dictionary), dictionary.schema, style_key(dictionary)
        self._style = style
        self.chosen.offer(style_names(dictionary))
        self.chosen.choose(key)
        self._reset.setText(tr("Reset") if key in BUNDLED else tr("Delete"))
        for name, box in self.whole.items():
            box.setChecked(getattr(style, name))
        for level, numbers in enumerate(self._numbering):
            numbers.choose(style.numbering[min(level, len(style.numbering) - 1)])
        with QSignalBlocker(self._size):
            self._size.setValue(style.size)
        labels = {name: text for name, text in field_labels(schema).items() if not schema[name].private}
        labels = dict(sorted(labels.items(), key=lambda item: style.rank(schema[item[0]])))
        labels |= {
            NUMBER: tr("Sense numbers"),
            LABEL: tr("Names of fields"),
            SUBHEAD: tr("Headwords of subentries"),
        }
        if list(labels.items()) != list(self._labels.items()):
            current = self._name if self._names else ""
            self._labels = labels
            self._names = list(labels)
            self.fields.clear()
            self.fields.addItems(list(labels.values()))
            self.fields.setCurrentRow(self._names.index(current) if current in labels else 0)
        self._show_field()
        ids = self._workspace.selection.listed
        start = ids.index(entry.id) if entry and entry.id in ids else 0
        self.sample.show_entries(dictionary.entries(ids[start : start + _SAMPLE]))

    @property
    def _name(self) -> str:
        return self._names[self.fields.currentRow()]

    def _show_field(self) -> None:
        look = self._style.of(self._workspace.dictionary.schema[self._name])
        for name, box in self.switches.items():
            box.setChecked(getattr(look, name))
        for name, line in self.marks.items():
            if line.text() != getattr(look, name):
                line.setText(getattr(look, name))
        with QSignalBlocker(self._percent):
            self._percent.setValue(look.size)
        self._tint.choose(look.colour)

    def _store(self, style: Style | None, run: str | None = None) -> None:
        if style != self._style:
            key = self.chosen.key
            self._workspace.change(
                tr("Change the style"), lambda project: project.dictionary.write(STYLE, key, style), run=run
            )

    def _set_whole(self, name: str, value: Any) -> None:
        self._store(replace(self._style, **{name: value}))

    def _set_field(self, name: str, value: Any) -> None:
        look = replace(self._style.of(self._workspace.dictionary.schema[self._name]), **{name: value})
        self._store(self._style.with_field(self._name, look), f"style {self._name} {name}")

    def _move(self, step: int) -> None:
        order, place = [name for name in self._names if not name.startswith("#")], self.fields.currentRow()
        if 0 <= place + step < len(order) and place < len(order):
            order.insert(place + step, order.pop(place))
            self._set_whole("order", (*order, *(name for name in self._style.order if name not in order)))

    def _choose(self) -> None:
        key = self.chosen.key
        self._workspace.change(
            tr("Choose a style"), lambda project: project.dictionary.update_settings(style=key)
        )

    def _copy(self) -> None:
        def save(name: str, project: Project) -> None:
            project.dictionary.write(STYLE, key := new_id(), replace(self._style, name=name))
            project.dictionary.update_settings(style=key)

        title = tr("Copy the style")
        ask_text(self, title, tr("Name"), lambda name: self._workspace.change(title, partial(save, name)))

    def _colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self._style.accent), self)).isValid():
            self._set_whole("accent", colour.name())

    def _fonts(self) -> None:
        dialog, families = (
            FormDialog(self, tr("Fonts")),
            {"": tr("Automatic"), **{name: name for name in QFontDatabase.families()}},
        )
        languages = {"": tr("All text"), **language_labels(self._workspace.dictionary)}
        boxes = {code: dialog.add(name, DropDown(name, families)) for code, name in languages.items()}
        for code, box in boxes.items():
            box.choose(self._style.fonts.get(code, ""))
        dialog.finish(
            tr("OK"),
            lambda: self._set_whole("fonts", {code: box.key for code, box in boxes.items() if box.key}),
        )

    def _wording(self) -> None:
        note = tr(
            "What is printed in place of a heading, a field's name or a listed value. One to a line: "
            "Search = Nyaka"
        )
        dialog = FormDialog(self, tr("Wording"), note)
        typed = dialog.add(
            "", QPlainTextEdit("\n".join(" = ".join(pair) for pair in self._style.wording.items()))
        )

        def keep() -> None:
            pairs = (line.split("=", 1) for line in typed.toPlainText().splitlines() if "=" in line)
            self._set_whole("wording", {old.strip(): new.strip() for old, new in pairs})

        dialog.finish(tr("OK"), keep)
