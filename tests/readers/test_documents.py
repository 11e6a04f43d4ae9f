"""Running text in each format. The texts are model-written."""

import io

import docx
import pikepdf
import pytest
import typst

from lexapp.errors import LexappError
from lexapp.readers import safe_xml
from tests.readers.making import zipped

OFFICE = "urn:oasis:names:tc:opendocument:xmlns"


def test_a_web_page_gives_what_a_browser_shows(read):
    found = read(
        "page",
        """<!doctype html><html><head><title>River news</title><meta name="Author" content="Ann">
        <script>var hidden = 1;</script></head><body><h1>Floods</h1><p>The <b>riv</b>er
        rose &amp; fell.<p hidden>Not <i>this</i>.</p><ul><li>Eggs<li>Milk</ul><pre>One\nTwo</pre>""",
    )
    assert found.sentences == ["Floods", "The river rose & fell.", "Eggs", "Milk", "One", "Two"]
    assert found.texts == {"page": {"file": "page", "title": "River news", "author": "Ann"}}


def test_a_word_file_gives_its_tables_and_properties(read):
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = "Tales", "Ann"
    document.add_heading("The hare")
    document.add_paragraph("It ran").add_run(" fast.").bold = True
    document.add_table(1, 2).rows[0].cells[1].text = "In a cell"
    document.save(out := io.BytesIO())
    found = read("a.docx", out.getvalue())
    assert found.sentences == ["The hare", "It ran fast.", "In a cell"]
    assert found.texts["a.docx"] == {"file": "a.docx", "title": "Tales", "author": "Ann"}


def test_tracked_changes_are_accepted_and_notes_follow_the_text(read):
    parts = {
        "word/document.xml": "<d><p><t>It was </t><del><t>bad</t></del><ins><t>good.</t></ins></p></d>",
        "word/footnotes.xml": "<d><p><t>A note.</t></p></d>",
    }
    assert read("a.docx", zipped(parts)).sentences == ["It was good.", "A note."]


def test_a_note_in_an_opendocument_does_not_break_its_sentence(read):
    content = (
        f'<o:content xmlns:o="{OFFICE}:office:1.0" xmlns:t="{OFFICE}:text:1.0"><o:body><t:p>The hare<t:note>'
        "<t:note-citation>1</t:note-citation><t:note-body><t:p>A note.</t:p></t:note-body></t:note>"
        '<t:s t:c="2"/>ran<o:annotation><t:p>Check!</t:p></o:annotation>.</t:p></o:body></o:content>'
    )
    assert read("a.odt", zipped({"content.xml": content})).sentences == ["The hare  ran.", "A note."]


def test_a_pdf_loses_its_running_heads_and_page_numbers(read):
    pages = [
        f"The {animal} ran down \\ to the river and \\ drank there." for animal in ("hare", "dog", "cow")
    ]
    source = '#set page(header: [Tales], numbering: "1")\n' + "\n#pagebreak()\n".join(pages)
    expected = [page.replace("\\ ", "") for page in pages]
    assert read("a.pdf", typst.compile(source.encode())).sentences == expected


def blank_pdf(**options):
    document = pikepdf.new()
    document.add_blank_page()
    document.save(out := io.BytesIO(), **options)
    return out.getvalue()


def test_tei_gives_each_document_its_header_and_the_corrected_text(read):
    found = read(
        "a.xml",
        """<teiCorpus><TEI xml:id="one"><teiHeader><bibl><title>First</title><date when="1990"/></bibl>
        </teiHeader><text><head>Hares</head><p>The <choice><sic>hair</sic><corr>hare</corr></choice> ran<note>
        A note.</note> ho-<lb break="no"/>me<fw>12</fw>.</p></text></TEI>
        <TEI><text><lg><l>Row</l><l>on.</l></lg></text></TEI></teiCorpus>""",
    )
    assert found.sentences == ["Hares", "The hare ran home.", "A note.", "Row on."]
    assert found.texts == {
        "one": {"file": "a.xml", "id": "one", "title": "First", "date": "1990"},
        "a.xml, text 2": {"file": "a.xml"},
    }


def test_an_unknown_element_is_part_of_a_sentence_only_beside_text(read):
    found = read("a.xml", "<news><lead>Big <place>Town</place> floods</lead><story>It rained.</story></news>")
    assert found.sentences == ["Big Town floods", "It rained."]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.txt", " \n", "there is no text"),
        ("a.txt", bytes(range(32)) * 20, "not a text file"),
        ("a.txt", "é\n\n".encode("utf-8-sig") + b"\xff", "line 3 is not UTF-8"),
        ("a.doc", b"\xd0\xcf\x11\xe0....", "Save it as DOCX"),
        ("a.json", "{}", "not read"),
        ("a.docx", "Plain words.", "not the DOCX file"),
        ("a.docx", zipped({"word/document.xml": "<d/>"})[:40], "damaged or incomplete"),
        ("a.pptx", zipped({"slides.xml": "<d/>"}), "not read"),
        ("a.pdf", b"%PDF-1.7 and no more", "PDF is damaged"),
        ("a.pdf", blank_pdf(), "OCR"),
        ("a.pdf", blank_pdf(encryption=pikepdf.Encryption(user="x", owner="y")), "password"),
        ("a.xml", "<a>\n<b></a>", "line 2: this is not well-formed"),
        ("a.xml", '<!DOCTYPE a SYSTEM "a.dtd"><a>caf&eacute;</a>', "other files are never read"),
        ("a.xml", "<a>" * 300 + "</a>" * 300, "nested more than 256"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_an_unreadable_file_is_named_with_the_cause(read, name, content, complaint):
    with pytest.raises(LexappError, match=f"{name}.*{complaint}"):
        read(name, content)


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(LexappError, match="expand without bound"):
        safe_xml.parse(f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>'.encode())


def test_xml_may_have_blank_lines_before_its_declaration():
    assert safe_xml.parse(b'\n\n<?xml version="1.0"?><a>b</a>').text == "b"
