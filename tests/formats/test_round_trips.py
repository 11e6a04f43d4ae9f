import random
from contextlib import suppress
from importlib.resources import files

import openpyxl
import pytest
from lxml import etree

from lexapp import Project
from lexapp.dictionary import Node, Span
from lexapp.errors import LexappError
from lexapp.project.exchange.exporting import export
from lexapp.project.exchange.importing import Choices, import_as_project, import_file
from tests.formats.exchanging import export_from
from tests.publishing.entries import banks, entry, sense, store
from tests.team.copies import add_note, all_texts

PIECES = ["a", " ", "š", "<b>", "&amp;", "]]>", "\n", "\t", "\r", "'\"", "کتاب‌ها", "😀", "=1", "\\lx "]


def random_node(rng, schema, name, depth=0):
    text = (
        "".join(rng.choices(PIECES, k=rng.randint(1, 4))) if schema[name].kind in ("text", "choice") else ""
    )
    cuts = (
        [sorted(rng.sample(range(len(text) + 1), 2)) for _ in range(rng.randrange(3))]
        if schema[name].kind == "text"
        else []
    )
    spans = sorted({Span(*cut, kind) for cut, kind in zip(cuts, ("bold", "italic"), strict=False)})
    fields = [field.name for field in schema.offered_in(name) if field.kind not in ("reference", "media")]
    children = (
        [
            random_node(rng, schema, child, depth + 1)
            for child in rng.choices(fields, k=rng.randrange(5 - depth))
        ]
        if fields
        else []
    )
    return Node.new(name, text, language=rng.choice(["en", "af"]), spans=spans, children=children)


def outline(project):
    """Only entries and senses keep their ids in XML."""
    nodes = (node for each in project.dictionary.entries() for node in each.walk())
    return [(node.id * (node.field in ("entry", "sense")), *node[1:6], len(node.children)) for node in nodes]


@pytest.mark.parametrize("seed", range(5))
def test_random_entries_come_back_from_our_xml(project, tmp_path, seed):
    rng = random.Random(seed)
    store(
        project,
        *(entry(f"w{n}", *random_node(rng, project.dictionary.schema, "entry").children) for n in range(30)),
    )
    export(project, tmp_path / "all.xml", "xml")
    etree.XMLSchema(file=str(files("lexapp.resources") / "lexapp.xsd")).assertValid(
        etree.parse(tmp_path / "all.xml")
    )
    import_as_project(tmp_path / "all.xml", Choices(), tmp_path / "back.lexproject")
    with Project.open(tmp_path / "back.lexproject") as back:
        assert outline(back) == outline(project)


@pytest.mark.parametrize(
    ("kind", "suffix"),
    [
        ("lift", "lift"),
        ("lift", "zip"),
        ("tei", "tei"),
        ("dmlex", "xml"),
        ("dmlex", "json"),
        ("tlex", "xml"),
        ("mdf", "sfm"),
        ("csv", "csv"),
        ("xlsx", "xlsx"),
    ],
)
def test_every_format_brings_back_what_was_typed(project, tmp_path, lexapp, kind, suffix):
    banks(project)
    store(project, *(entry(word, sense("=SUM(A1)", "a\x01b")) for word in ("null", "007", "true")))
    assert not lexapp("export", project.path, tmp_path / f"out.{suffix}", "--format", kind).failed
    assert not lexapp("import", tmp_path / f"out.{suffix}", tmp_path / "back.lexproject").failed
    with Project.open(tmp_path / "back.lexproject") as back:
        assert len(back.dictionary.index.ids()) == 6
        assert {
            "null",
            "007",
            "true",
            "=SUM(A1)",
            "oewer",
            "a business that lends money",
            "The bank agreed to lend us half the price.",
        } <= all_texts(back)


def test_an_edited_sheet_goes_back_onto_the_same_entries(project, tmp_path):
    before = banks(project)
    export(project, sheet := tmp_path / "out.csv", "csv")
    sheet.write_bytes(sheet.read_bytes().replace(b"kantel", b"hel"))
    assert import_file(sheet, Choices(), project).counts["updated"] == 1
    after = list(project.dictionary.entries())
    assert (
        [each.id for each in after] == [each.id for each in before]
        and after[0] == before[0]
        and "hel" in all_texts(project)
    )


def test_a_truncated_file_names_the_line_and_changes_nothing(project, tmp_path, lexapp):
    banks(project)
    export(project, cut := tmp_path / "out.lift", "lift")
    cut.write_bytes(cut.read_bytes()[:-200])
    done = lexapp("import", cut, tmp_path / "new.lexproject")
    assert done.failed and "line" in done.err and not (tmp_path / "new.lexproject").exists()


def test_garbled_toolbox_files_import_or_get_a_message(tmp_path):
    rng, read = random.Random(1), 0
    pieces = [
        *(
            f"\n\\{marker} "
            for marker in [
                "lx",
                "lx",
                "se",
                "sn",
                "ps",
                "ge",
                "xv",
                "xe",
                "hm",
                "cf",
                "lf",
                "lv",
                "zz",
                "_sh",
                "",
            ]
        ),
        "a",
        "1",
        "fv:",
        "|fs{",
        "}",
        "š",
        "\n",
        "=",
        ";",
    ]
    for turn in range(60):
        (file := tmp_path / "a.sfm").write_text("\\lx a" + "".join(rng.choices(pieces, k=30)), "utf-8")
        with suppress(LexappError):
            read += bool(
                import_as_project(file, Choices(), path := tmp_path / f"{turn}.lexproject").counts["added"]
            )
            export_from(path, tmp_path / "back.sfm", "mdf")
    assert read > 30


def test_a_workbook_may_have_a_cover_and_a_sheet_a_letter(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Our word list"])
    for word in ("ant", "bee"):
        sheet = book.create_sheet(word[0])
        sheet.append(["HEADWORD", "Translation"])
        sheet.append([word, "insek"])
    book.save(tmp_path / "list.xlsx")
    import_as_project(tmp_path / "list.xlsx", Choices(), tmp_path / "p.lexproject")
    with Project.open(tmp_path / "p.lexproject") as project:
        assert all_texts(project) == {"", "ant", "bee", "insek"}


def test_only_an_edited_lift_entry_gets_a_new_date(tmp_path):
    old = "2014-01-10T03:00:37Z"
    entries = (
        f'<entry id="{word}" dateModified="{old}">'
        f'<lexical-unit><form lang="en"><text>{word}</text></form></lexical-unit></entry>'
        for word in "ab"
    )
    (tmp_path / "a.lift").write_text(f'<lift version="0.13">{"".join(entries)}</lift>')
    import_as_project(tmp_path / "a.lift", Choices(), path := tmp_path / "p.lexproject")
    with Project.open(path) as project:
        add_note(project, project.find("b")[0].id, "edited")
    export_from(path, tmp_path / "b.lift", "lift")
    first, second = etree.parse(tmp_path / "b.lift").xpath("//entry/@dateModified")
    assert first == old < second
