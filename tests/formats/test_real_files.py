"""The dictionaries in ../shared: counts, round trips, and conversions that validate."""

import csv
import json
import re
from functools import cache

import jsonschema
import pytest
import xmlschema
from lxml import etree

from lexapp import Project
from lexapp.project.exchange.importing import Choices, import_as_project, import_file
from tests.conftest import SHARED
from tests.formats.exchanging import Table, export_from, exported, imported, state
from tests.formats.words import words

DATA = SHARED / "data"
# SOURCES.tsv counts nested entries and rows too.
COUNTS = {"lex0-examples.xml": 39, "lex0-etym.xml": 3, "pashto-eng-pus.psv.txt": 10217}


def dictionaries():
    if not DATA.is_dir():
        return [
            pytest.param("", 0, marks=pytest.mark.skip("../shared, with real dictionaries, is not there"))
        ]
    with (DATA / "SOURCES.tsv").open(encoding="utf-8") as file:
        rows = [(row[0], row[-1]) for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    return [
        pytest.param(
            name,
            COUNTS.get(
                name.rpartition("/")[2], int(found[1]) - int((re.search(r"deleted=(\d+)", notes) or "00")[1])
            ),
            id=name.rpartition("/")[2],
        )
        for name, notes in rows
        if (found := re.match(r"entries (\d+)", notes))
    ]


@cache
def validator(name):
    schemas = DATA / "schemas"
    if name == "dmlex":
        return xmlschema.XMLSchema11(schemas / "dmlex/dmlex.xsd").validate
    if name == "json":
        return lambda path: jsonschema.validate(
            json.loads(path.read_text("utf-8")), json.loads((schemas / "dmlex/dmlex.schema.json").read_text())
        )
    grammar = etree.RelaxNG(
        file=str(schemas / {"lift": "lift/lift-0.13.rng", "tei": "tei/TEILex0.rng"}[name])
    )
    return lambda path: grammar.assertValid(etree.parse(path))


def assert_valid_in_other_formats(path, own="", most=60):
    with Project.open(path) as project:
        ids = project.dictionary.index.ids()
    for name in {"lift", "tei", "dmlex", "json"} - {own, "json" * (own == "dmlex")}:
        output = path.with_name(f"converted.{name}")
        export_from(path, output, name.replace("json", "dmlex"), ids=ids[:: len(ids) // most + 1])
        validator(name)(output)


@pytest.mark.parametrize(("name", "count"), dictionaries())
def test_comes_in_whole_and_goes_back_with_every_word(name, count, tmp_path):
    source, path = DATA / name, tmp_path / "p.lexproject"
    report = import_as_project(source, Choices(), path)
    assert report.counts["added"] == count
    output = tmp_path / f"back{'.csv' if report.format == 'csv' else source.suffix}"
    export_from(path, output, report.format)
    lost = words(source) - words(output)
    assert not lost, lost.most_common(12)
    assert_valid_in_other_formats(path, report.format)
    if source.stat().st_size < 1_000_000:
        with Project.open(path) as project:
            again = import_file(source, Choices(), project).counts
        assert (again["added"], again["updated"]) == (0, 0)
        with Project.open(path) as project:
            before = state(project)
            for returned in (output, Table(exported(project, "csv")).saved_by_another_program()):
                assert imported(project, returned).keys() <= {"unchanged", "deleted"}
            assert state(project) == before
