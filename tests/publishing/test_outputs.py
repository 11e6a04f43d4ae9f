import zipfile

import docx
import pypdfium2
import pytest
from PIL import Image

from lexapp.dictionary import Span
from lexapp.dictionary.filters import Condition, Filter
from lexapp.errors import LexappError
from lexapp.progress import Cancelled
from lexapp.project.publishing import KINDS, publish
from lexapp.publishing.edition import Edition
from tests.conftest import program
from tests.publishing.entries import banks, entry, node, sense, store

AS_TYPED = "<script> #panic() $x$ ] *a*"


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(
            " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)).split()
        )
    if path.suffix == ".docx":
        return " ".join(paragraph.text for paragraph in docx.Document(path).paragraphs)
    from lxml import html

    return " ".join(html.parse(page).getroot().text_content() for page in path.glob("*.html")) + "".join(
        script.read_text("utf-8") for script in path.glob("search/*")
    )


@pytest.mark.parametrize("kind", KINDS)
def test_text_is_printed_as_typed_and_private_text_never(project, tmp_path, kind):
    banks(project)
    Image.new("RGB", (40, 30), "red").save(tmp_path / "red.png")
    red = project.dictionary.media.add("red.png", (tmp_path / "red.png").read_bytes())
    store(
        project,
        entry("odd", sense(AS_TYPED), node("picture", "gone.png"), node("picture", red)),
        entry("unaccepted", sense("x"), draft="1"),
    )
    report = publish(project, out := tmp_path / f"out.{kind}", kind, edition=Edition(columns=1))
    text = text_of(out)
    assert AS_TYPED in text and "a business that lends money" in text
    assert not any(secret in text for secret in ("SECRET", "Checked", "unaccepted"))
    assert report.entries == 4 and ["gone.png" in problem for problem in report.problems] == [True]


def test_an_edition_renumbers_and_drops_dead_references(project, tmp_path):
    banks(project)
    pocket = Edition(
        entries=Filter((Condition("translation", "is", "oewer"),)), left_out=("example",), reversal=False
    )
    publish(project, tmp_path / "out.docx", "docx", edition=pocket)
    text = text_of(tmp_path / "out.docx")
    assert "bank " in text and not any(gone in text for gone in ("bank1", "shore", "agreed"))


def test_word_has_a_style_for_each_field_and_guide_words(project, tmp_path):
    banks(project)
    publish(project, out := tmp_path / "out.docx", "docx")
    assert {"Entry", "Field Headword", "Field Definition"} <= {
        style.name for style in docx.Document(out).styles
    }
    with zipfile.ZipFile(out) as archive:
        assert any(b"STYLEREF" in archive.read(name) for name in archive.namelist() if "header" in name)


def test_a_folder_keeps_what_is_not_ours_and_the_last_good_site(project, tmp_path):
    banks(project)
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("mine")
    with pytest.raises(LexappError, match="did not put there"):
        publish(project, site, "html", replace=True)
    (site / "index.html").rename(site / "mine.txt")
    publish(project, site, "html", replace=True)
    good = sorted(site.rglob("*"))

    def cancel(stage, _share):
        if stage == "Writing the search":
            raise Cancelled

    with pytest.raises(Cancelled):
        publish(project, site, "html", edition=Edition(reversal=False), replace=True, progress=cancel)
    assert sorted(site.rglob("*")) == good
    publish(project, site, "html", edition=Edition(reversal=False), replace=True)
    assert (site / "mine.txt").exists() and not list(site.glob("page-1-*"))


def chromium():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for argument in (
        "--headless",
        "--no-sandbox",
        "--disable-dev-shm-usage",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ):
        options.add_argument(argument)
    browser = webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))
    browser.implicitly_wait(20)
    return browser


def test_the_sites_search_and_addresses_work_from_a_disk(project, tmp_path):
    shore = banks(project)[2]
    store(
        project,
        entry("café", sense("kafee", "<img src=x>")),
        entry("go", node("form", "went"), sense("gaan")),
        entry("کتاب", sense("boek")),
    )
    start = publish(project, tmp_path / "site", "html").path.as_uri()
    with chromium() as browser:
        for typed, headword in (
            ("CAFE", "café"),
            ("went", "go"),
            ("strand", "shore"),
            ("g", "go"),
            ("كتا", "کتاب"),
        ):
            browser.get(start)
            browser.find_element("id", "search").send_keys(typed + "\n")
            assert (
                browser.find_element("css selector", "article:target p")
                .text.strip("\u2066\u2067\u2069")
                .startswith(headword)
            )
        browser.get(f"{start}#{shore.id}")
        assert "strand" in browser.find_element("css selector", "article:target").text


def test_what_fieldworks_withheld_stays_out(tmp_path, lexapp):
    entries = (
        f'<entry id="{word}"><lexical-unit><form lang="en"><text>{word}</text></form></lexical-unit>'
        f'<trait name="do-not-publish-in" value="{place}"/></entry>'
        for word, place in (("taboo", "Main Dictionary"), ("usual", "School"))
    )
    (tmp_path / "a.lift").write_text(f'<lift version="0.13">{"".join(entries)}</lift>')
    lexapp("import", tmp_path / "a.lift", tmp_path / "a.lexproject")
    assert "Do not publish" in lexapp("publish", tmp_path / "a.lexproject", out := tmp_path / "a.docx").err
    assert "usual" in text_of(out) and "taboo" not in text_of(out)


def test_a_book_set_in_parts_has_every_entry_once_and_no_more_pages(project, tmp_path, monkeypatch):
    words = [f"word{number:03}" for number in range(240)]
    store(
        project,
        *(entry(word, sense("a few words that fill the line and go on to the next")) for word in words),
    )
    edition = Edition(page="Pocket", reversal=False)
    publish(project, whole := tmp_path / "whole.pdf", edition=edition)
    monkeypatch.setattr("lexapp.publishing.pdf.PART", 600)
    publish(project, parts := tmp_path / "parts.pdf", edition=edition)
    assert len(pypdfium2.PdfDocument(parts)) == len(pypdfium2.PdfDocument(whole)) > 3
    assert text_of(parts) == text_of(whole) and all(word in text_of(parts) for word in words[::40])


def test_a_website_has_its_sounds_and_links_only_to_what_is_published(project, tmp_path):
    draft, river = store(project, entry("unaccepted", sense("x"), draft="1"), entry("river", sense("rivier")))
    spans = [Span(0, 4, "link", draft.id), Span(5, 10, "link", river.id)]
    sounds = node("sound", project.dictionary.media.add("a.mp3", b"sound")), node("sound", "gone.mp3")
    store(project, entry("bank", sense(node("definition", "long river side", spans=spans)), *sounds))
    made = publish(project, site := tmp_path / "site")
    pages = "".join(page.read_text("utf-8") for page in site.glob("*.html"))
    (sound,) = site.glob("media/*")
    assert sound.read_bytes() == b"sound" and f"media/{sound.name}" in pages
    assert f'href="index.html#{river.id}"' in pages and draft.id not in pages
    assert ["gone.mp3" in problem for problem in made.problems] == [True]
