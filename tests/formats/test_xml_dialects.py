"""What the shared XML reader and writer do with less usual files."""

from lxml import etree

from tests.formats.exchanging import exported, imported, texts
from tests.publishing.entries import entry, node, sense, store


def test_attributes_of_unknown_xml_become_fields_and_go_back(project, tmp_path):
    items = "".join(
        f'<item word="{word}" pos="n" page="7"><gloss>g</gloss></item>' for word in ("ant", "bee")
    )
    (path := tmp_path / "in.xml").write_text(f"<list>{items}</list>")
    imported(project, path)
    assert (texts(project, "ant", "pos"), texts(project, "ant", "page")) == (["n"], ["7"])
    first = etree.parse(exported(project, "other")).find("item")
    assert (first.get("word"), first.get("pos"), first.get("page")) == ("ant", "n", "7")


def test_text_between_elements_is_kept_in_its_place(project, tmp_path):
    (path := tmp_path / "in.tei").write_text(
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><entry><form><orth>ant</orth></form>'
        "<sense>mostly <def>an insect</def> in heaps</sense></entry></body></text></TEI>"
    )
    imported(project, path)
    written = etree.parse(exported(project, "tei")).find(".//{*}sense")
    assert "".join(written.itertext()).split() == ["mostly", "an", "insect", "in", "heaps"]


def test_another_formats_attributes_are_carried_in_notes(project):
    store(project, entry("ant", node("note", "small", **{"tei:resp": "editor"})))
    assert etree.parse(exported(project, "other")).xpath("//note[@type='resp']/text()") == ["editor"]


def test_each_side_of_a_dictionary_goes_to_its_own_part_of_a_tlex_file(project):
    store(project, entry("ant", sense("mier")), entry("mier", language="af"))
    sides = etree.parse(exported(project, "tlex")).iterfind("Language")
    assert {side.get("Code"): side.xpath("Lemma/@LemmaSign") for side in sides} == {
        "en": ["ant"],
        "af": ["mier"],
    }
