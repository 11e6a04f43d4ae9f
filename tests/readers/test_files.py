import io
import json
import random
from contextlib import suppress

import docx
import pytest
import typst

from lexapp.errors import LexappError
from tests.corpus.making import corpus_of
from tests.readers.making import zipped

TEXT = "Tšhelete e fedile. Ba ile gae."


def word_file():
    document = docx.Document()
    document.add_paragraph(TEXT)
    document.save(out := io.BytesIO())
    return out.getvalue()


OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
FILES = {
    "a.txt": lambda: TEXT.encode("utf-16"),
    "a.html": lambda: f"<meta charset=utf-8><style>p {{}}</style><p>{TEXT}</p>",
    "a.xml": lambda: (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>gae</p></teiHeader><text><p>{TEXT}</p></text></TEI>'
    ),
    "a.docx": word_file,
    "a.odt": lambda: zipped(
        {
            "content.xml": f'<o:document-content xmlns:o="{OFFICE}:office:1.0" xmlns:t="{OFFICE}:text:1.0">'
            f"<o:body><o:text><t:p>{TEXT}</t:p></o:text></o:body></o:document-content>"
        },
    ),
    "a.pdf": lambda: typst.compile(TEXT.encode()),
    "a.csv": lambda: f"title;text\nOne;{TEXT}\n",
    "a.zip": lambda: zipped({"news/a.txt": TEXT}),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_gives_the_same_lines(tmp_path, name):
    corpus = corpus_of(tmp_path, FILES[name](), "nso", name)
    assert [line.sentence for line in corpus.search("tšhelete|gae").lines()] == [
        "Tšhelete e fedile.",
        "Ba ile gae.",
    ]


def test_a_multiword_token_is_found_whole_or_by_its_parts(tmp_path):
    rows = [
        ("1", "I", "I", "PRON"),
        ("2-3", "don't", "_", "_"),
        ("2", "do", "do", "AUX"),
        ("3", "n't", "not", "PART"),
    ]
    corpus = corpus_of(
        tmp_path, "".join("\t".join(row) + "\t_" * 6 + "\n" for row in rows) + "\n", name="a.conllu"
    )
    assert [corpus.search(query).lines()[0].sentence for query in ("don't", "{not}")] == ["I don't"] * 2


def test_an_unreadable_file_is_named_and_the_rest_are_built(tmp_path, lexapp):
    (texts := tmp_path / "texts").mkdir()
    (texts / "good.txt").write_text(TEXT, "utf-8")
    (texts / "bad.docx").write_bytes(b"\0\1\2")
    assert (
        "bad.docx"
        in lexapp("corpus", "build", texts, "-o", tmp_path / "c.lexcorpus", "--language", "nso").err
    )
    assert json.loads(lexapp("corpus", "info", tmp_path / "c.lexcorpus", "--json").out)["sentences"] == 2


def test_xml_cannot_read_other_files(tmp_path):
    (secret := tmp_path / "secret").write_text("planted")
    found = 0
    with suppress(LexappError):
        found = len(
            corpus_of(
                tmp_path,
                f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]><a>Some &e; text</a>',
                name="a.xml",
            ).search("planted")
        )
    assert not found


@pytest.mark.parametrize("name", ["a.txt", "a.vrt", "a.conllu"])
def test_garbled_tagged_text_builds_or_gets_a_message(tmp_path, name):
    rng, built = random.Random(name), 0
    pieces = [
        "a_N ",
        "b/V ",
        "_",
        "\t",
        "\n",
        "\n",
        "<s>\n",
        "</s>\n",
        '<text id="',
        ">",
        "1\ta\ta\tN\t_\t_\t_\t_\t_\t_\n",
        "1-9\tab" + "\t_" * 8 + "\n",
        "# text = ",
        "š",
        "a\tN\n",
        "\r",
    ]
    for _ in range(80):
        with suppress(LexappError):
            corpus = corpus_of(tmp_path, "".join(rng.choices(pieces, k=rng.randint(1, 25))), name=name)
            assert len(corpus.search("[]", "cql").lines()) == corpus.token_count
            built += 1
    assert built
