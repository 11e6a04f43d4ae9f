"""Finding files, and reading them in pieces."""

import gzip
import random
import zipfile

import pytest

from lexapp.errors import LexappError
from lexapp.progress import Cancelled
from lexapp.readers import preview
from lexapp.readers.interning import Interner
from tests.readers.making import ENGLISH, Read, conllu, put, zipped


def test_a_folder_is_read_in_natural_order_without_its_clutter(tmp_path):
    for name in (
        "10.txt",
        "2.txt",
        "news/2020/a.txt",
        ".hidden",
        "~$lock.docx",
        "Thumbs.db",
        "old.lexcorpus",
    ):
        put(tmp_path / "texts" / name, "Words.")
    put(tmp_path / "texts/z.txt.gz", gzip.compress(b"Packed words."))
    put(tmp_path / "texts/zz.zip", zipped({"tales/š.txt": "Zipped words.", "__MACOSX/x": "Junk."}))
    found = Read(tmp_path / "texts", tmp_path / "texts/2.txt")
    assert [(name, about["folder"], about.get("subfolder")) for name, about in found.texts.items()] == [
        ("2.txt", "texts", None),
        ("10.txt", "texts", None),
        ("news/2020/a.txt", "news", "2020"),
        ("z.txt", "texts", None),
        ("tales/š.txt", "tales", None),
    ]
    assert found.sentences == ["Words."] * 3 + ["Packed words.", "Zipped words."]


def test_files_of_one_name_are_told_apart(tmp_path):
    paths = [put(tmp_path / folder / "a.txt", "Words.") for folder in ("one", "two")]
    assert list(Read(*paths).texts) == ["a.txt", "two/a.txt"]


def test_tables_of_metadata_describe_the_files_that_they_name(tmp_path):
    for name in ("news/A.txt", "b.txt"):
        put(tmp_path / "texts" / name, "Words.")
    put(tmp_path / "texts/metadata.csv", "File,Genre\nnews\\a,report\n")
    found = Read(tmp_path / "texts", metadata_table=put(tmp_path / "more.csv", "name;year\nb.txt;1990\n"))
    assert {name: (about.get("genre"), about.get("year")) for name, about in found.texts.items()} == {
        "b.txt": (None, "1990"),
        "news/A.txt": ("report", None),
    }


def test_each_bad_file_is_named_and_leaves_nothing_behind(tmp_path):
    bad = {
        "a.vrt": "a\tX\nb\tX\nc\n",
        "b.gz": "not packed at all, though long enough",
        "c.gz": gzip.compress(b"Some words. " * 50)[:-12],
        "d.zip": zipped({"inner.zip": zipped({"a.txt": "Words."})}),
        "e.zip": zipped({"a.txt": "Words."}, zipfile.ZIP_BZIP2),
        "f.zip": "not a zip file",
        "metadata.csv": "genre,year\nnews,1990\n",
    }
    for name, content in (bad | {"good.txt": "Good words."}).items():
        put(tmp_path / name, content)
    complaints = []
    assert Read(tmp_path, tmp_path / "gone.txt", on_unreadable=complaints.append).sentences == ["Good words."]
    for name in (*bad, "gone.txt"):
        assert sum(str(tmp_path / name) in complaint for complaint in complaints) == 1, name


@pytest.mark.parametrize(
    ("limit", "name", "content", "complaint"),
    [
        ("archives.ALWAYS_ALLOWED_BYTES", "a.zip", zipped({"a.txt": "a " * 200_000}), "200 times its size"),
        ("archives.ALWAYS_ALLOWED_BYTES", "a.gz", gzip.compress(b"a " * 200_000), "200 times its size"),
        ("archives.MAX_MEMBERS", "a.zip", zipped(dict.fromkeys("abc", "Words.")), "more than 2 files"),
        ("source.MAX_PART_BYTES", "a.xml", "<a>Words.</a>", "the most for its format"),
        ("source.MAX_LINE", "a.vrt", "unending", "a line of over 2 characters"),
        ("plain.MAX_LINE", "a.txt", "unending", "without a space"),
    ],
    ids=["zip", "gzip", "members", "part", "line", "word"],
)
def test_what_would_exhaust_memory_is_refused(read, monkeypatch, limit, name, content, complaint):
    monkeypatch.setattr(f"lexapp.readers.{limit}", 2)
    with pytest.raises(LexappError, match=complaint):
        read(name, content)


@pytest.fixture
def small_pieces(monkeypatch):
    """Every size at which reading cuts or forgets is made tiny, so that a short file meets them all."""
    for name, size in {
        "source.BLOCK_BYTES": 500,
        "plain._PIECE": 600,
        "reading._LONGEST_PROSE": 700,
        "reading.BATCH_TOKENS": 300,
        "reading._HELD_TOKENS": 400,
        "prose._MOST_REMEMBERED": 20,
        "token_stream._BATCH_ITEMS": 100,
        "token_stream._MOST_REMEMBERED": 10,
        "conllu._BATCH_TOKENS": 70,
        "interning._SMALL_TEXT": 400,
        "interning._SLOT_BITS": 4,
        "interning._STEP": 50,
    }.items():
        monkeypatch.setattr(f"lexapp.readers.{name}", size)


NOTATIONS = {
    "plain.txt": lambda words: " ".join(words[:-1]) + ". ",
    "tags.txt": lambda words: "".join(f"{word}_X " for word in words),
    "a.vrt": lambda words: "<s>\r\n" + "".join(f"{word}\tX\r\n" for word in words) + "</s>\r\n",
    "a.conllu": lambda words: conllu(*(f"{n} {word} _ X" for n, word in enumerate(words, 1)), ""),
}


@pytest.mark.parametrize("name", NOTATIONS)
def test_where_a_file_is_cut_makes_no_difference(read, small_pieces, name):
    rng = random.Random(name)
    words = ["tšhelete", "river", "water", "long" * 12, *(letter * 4 for letter in "abcdefghijklmnop")]
    sentences = [["Then", *rng.choices(words, k=rng.randint(1, 8)), "."] for _ in range(200)]
    found = read(name, "".join(map(NOTATIONS[name], sentences)))
    assert len(found.batches) > 2 and list(found.texts) == [name]
    assert found.column("word") == list(map(" ".join, sentences))


def test_a_fault_late_in_a_huge_file_stops_the_reading(read, small_pieces):
    with pytest.raises(LexappError, match=r"line 2001: .* too large to skip"):
        read("a.vrt", "a\tX\n.\tX\n" * 1000 + "oops\n", on_unreadable=print)


def test_the_cache_of_chunks_agrees_with_a_dict(small_pieces):
    class Counting(Interner):
        def __missing__(self, item):
            return self.setdefault(item, len(self))

    rng, interner, plain = random.Random(1), Counting(), {}
    distinct = [
        start + end for start in ("", "š", "a" * 30, "a" * 31, "a" * 40) for end in ("", "a", "b", "\0")
    ]
    for _ in range(3):
        items = rng.choices(distinct, k=400)
        expected = [plain.setdefault(item, len(plain)) for item in items]
        assert interner.numbers(" ".join(items) + " ", " ").tolist() == expected


def test_text_without_punctuation_is_cut_into_sentences_of_bounded_length(read):
    assert [len(sentence.split()) for sentence in read("a.txt", "word " * 4500).sentences] == [
        2000,
        2000,
        500,
    ]


def test_progress_rises_to_the_end_and_can_stop_the_reading(read, small_pieces):
    shares = []
    read("a.txt", "Some words. " * 200, progress=lambda stage, share: shares.append(share or 0))
    assert shares == sorted(shares) and shares[-1] == 1

    def stop(stage, share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        read("a.txt", "Some words. " * 200, progress=stop, on_unreadable=print)


def test_a_preview_shows_the_first_readable_file(tmp_path):
    with pytest.raises(LexappError, match="no files in this folder"):
        preview(tmp_path, ENGLISH)
    put(tmp_path / "a.txt", "")
    with pytest.raises(LexappError, match="no text"):
        preview(tmp_path, ENGLISH)
    put(tmp_path / "b.txt", "Dogs_NOUN bark_VERB\nCats_NOUN sleep_VERB\n")
    shown = preview(tmp_path, ENGLISH, sentences=1)
    assert (shown.name, shown.format, shown.files) == ("b.txt", "word_TAG", 2)
    assert (shown.sentences, shown.tokens) == (["Dogs bark"], [[("Dogs", "NOUN"), ("bark", "VERB")]])
