"""Short ways to export, import and look at the result."""

import csv
import random
import re
from contextlib import suppress
from datetime import datetime
from itertools import zip_longest

from lexapp import Project
from lexapp.formats.registry import FORMATS
from lexapp.progress import silent
from lexapp.project.exchange.exporting import export
from lexapp.project.exchange.importing import Choices, import_file
from lexapp.publishing.contents import EditionContents
from lexapp.publishing.edition import Edition
from lexapp.publishing.style import load_style
from lexapp.readers.tables import read_rows, write_table


def export_from(project_path, *arguments, **options):
    with Project.open(project_path) as project:
        return export(project, *arguments, replace=True, **options)


def exported(project, name, ending=None):
    suffix = ending or FORMATS[name].suffixes[0]
    export(project, path := project.path.with_name(f"out-{name}{suffix}"), name, replace=True)
    return path


def imported(project, path, **choices):
    """The counts that are not zero."""
    return dict(+import_file(path, Choices(**choices), project).counts)


def state(project):
    return list(project.dictionary.entries()), project.dictionary.stored_documents()


def texts(project, headword, field=None):
    """Those of the first entry with the headword."""
    nodes = project.find(headword)[0].walk()
    return [node.text for node in nodes if node.text and field in (None, node.field)]


def change(project, headword, edit):
    with project.dictionary.transaction("Edit"):
        return project.dictionary.edit(project.find(headword)[0].id, edit)


def retype(project, headword, old, new):
    def edit(entry):
        return entry.replaced(next(node for node in entry.walk() if node.text == old).with_text(new))

    return change(project, headword, edit)


def replace_in(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def published_text(project):
    """All that a publication is made from."""
    contents = EditionContents(project.dictionary, Edition(), load_style(project.dictionary), silent)
    entries = (entry for language in contents.languages for _, entry in contents.entries(language))
    return " ".join(node.text for entry in entries for node in entry.walk())


def resaved(cell):
    """As a spreadsheet program gives back a cell that nobody touched."""
    cell = cell.strip().replace("\n", "\r\n")
    if re.fullmatch(r"\d+(\.\d+)?", cell, re.ASCII):
        return f"{float(cell):.15g}".replace(".", ",")
    with suppress(ValueError):
        return datetime.strptime(cell, "%d/%b/%Y").strftime("%m/%d/%y")
    return cell.upper() if cell in ("true", "false") else cell


class Table:
    """An exported sheet, opened to be edited."""

    def __init__(self, path):
        self.path = path
        self.header, *rows = read_rows(path)
        self.rows = [dict(zip_longest(self.header, row, fillvalue="")) for row in rows]

    def row(self, text):
        return next(row for row in self.rows if any(text in cell.split("\n") for cell in row.values()))

    def save(self, separator=None):
        rows = [[row.get(heading, "") for heading in self.header] for row in self.rows]
        if not separator:
            write_table(self.path, self.header, rows)
            return self.path
        with (path := self.path.with_name("resaved.csv")).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=separator).writerows([self.header, *rows])
        return path

    def saved_by_another_program(self, seed=1):
        """Values retyped and trimmed, rows sorted, columns moved, and another separator."""
        rng = random.Random(seed)
        self.rows = [{heading: resaved(cell) for heading, cell in row.items()} for row in self.rows]
        rng.shuffle(self.rows)
        rng.shuffle(self.header)
        return self.save(";")
