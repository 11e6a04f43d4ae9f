"""Tagged text in, and out again."""

import pytest

from lexapp.errors import LexappError
from lexapp.readers import TaggedSentence, conform, read_tagged
from lexapp.readers.writing import write_texts
from tests.readers.making import ENGLISH, Read, conllu, put

WORDS, TAGS = ["Dogs bark .", "Cats sleep ."], ["NOUN VERB PUNCT"] * 2
LEMMAS = ["dog bark .", "cat sleep ."]
SENTENCES = [
    list(zip(*map(str.split, parts), strict=True)) for parts in zip(WORDS, TAGS, LEMMAS, strict=True)
]


def spelled(token, sentence="{}\n"):
    return "".join(sentence.format("".join(token.format(*each) for each in tokens)) for tokens in SENTENCES)


@pytest.mark.parametrize(
    ("name", "content", "has_lemmas"),
    [
        ("a.txt", spelled("{0}_{1} "), False),
        ("a.txt", spelled("{0}/{1} ", "{}"), False),
        ("a.txt", spelled("{0}_{1}\n", "{}"), False),
        ("a.txt", spelled("{0}_{1} ", "<s>{}</s>"), False),
        ("a.txt", spelled("{0} {1}\n"), False),
        ("a.txt", spelled("{0}\t{1}\t{2}\n", "{}"), True),
        ("a.vrt", spelled("{0}\t{2}\t{1}\r\n", "<s>\r\n{}</s>\r\n"), True),
        ("a.tsv", "Lemma\tPOS\tToken\n" + spelled("{2}\t{1}\t{0}\n"), True),
        ("a.csv", "word,tag,lemma\n" + spelled("{0},{1},{2}\n"), True),
        ("a.xml", "<text>" + spelled('<w pos="{1}" lemma="{2}">{0}</w>', "<s>{}</s>") + "</text>", True),
        ("a.xml", "<text>" + spelled('<w msd="UPosTag={1}|A=b">{0}</w>\n', "{}") + "</text>", False),
    ],
)
def test_each_notation_gives_the_same_tokens(read, name, content, has_lemmas):
    found = read(name, content)
    assert (found.column("word"), found.column("tag")) == (WORDS, TAGS)
    assert found.sentences == ["Dogs bark.", "Cats sleep."]
    assert not has_lemmas or found.column("lemma") == LEMMAS


def test_words_and_tags_may_hold_the_separator(read):
    found = read("a.txt", "New_York_NNP nyaka_AUX_V it_PRON\n")
    assert (found.column("word"), found.column("tag")) == (["New_York nyaka it"], ["NNP AUX_V PRON"])
    assert read("b.txt", "1/2/NUM cup/NOUN\n").column("word") == ["1/2 cup"]


def test_a_vertical_file_has_texts_glue_entities_and_further_columns(read):
    found = read(
        "a.vrt",
        "<!-- #vrt positional-attributes: word pos gloss -->\n"
        "<doc id='one' genre=\"R &amp; D\">\n<s>\nR\tX\tr\n<g/>\n&amp;\tX\tand\nD\tX\td\n</s>\n</doc>\n"
        '<doc title="two">\n<s>\n<\tSYM\tless\n</s>\n</doc>\n',
    )
    assert (found.sentences, found.column("gloss")) == (["R& D", "<"], ["r and d", "less"])
    assert list(found.texts) == ["one", "two"] and found.texts["one"]["genre"] == "R & D"


def test_untagged_words_between_tagged_ones_are_kept(read):
    found = read("a.xml", '<s><w c5="AT">The </w>big <w c5="NN" hw="elephant">elephants</w><c>!</c></s>')
    assert (found.sentences, found.column("tag")) == (["The big elephants!"], ["AT _ NN PUNCT"])


TREEBANK = conllu(
    "# newdoc id = tale",
    "# meta::genre = fiction",
    "1 I I PRON PRP",
    "2-3 don't",
    "2 do do AUX VBP",
    "3 n't not PART RB",
    "3.1 gone",
    "4 know know VERB VB | SpaceAfter=No",
    "5 . . PUNCT .",
    "",
    "# newdoc id = news",
    "1 R&D R&D NOUN NN",
    "2 <grew> grow VERB VBD",
)


def test_conllu_keeps_the_text_as_written(read):
    found = read("treebank", TREEBANK)
    assert found.sentences == ["I don't know.", "R&D <grew>"]
    assert found.column("xpos") == ["PRP VBP RB VB .", "NN VBD"]
    assert found.texts["tale"] == {"file": "treebank", "id": "tale", "genre": "fiction"}


@pytest.mark.parametrize(
    ("rows", "written"),
    [
        (["1 a a X | SpacesAfter=\\s\\u00A0", "2 b b X"], "a \xa0b"),
        (["# text = a,  b", "1 a a X", "2 , , X", "3 b b X"], "a,  b"),
        (["# text = something else", "1 a a X", "2 b b X"], "a b"),
    ],
)
def test_conllu_spacing_comes_from_the_text_if_that_fits(read, rows, written):
    assert read("a.conllu", conllu(*rows)).sentences == [written]


def test_a_treebank_without_universal_tags_is_tagged_by_its_own(read):
    assert read("a.conllu", conllu("1 Dogs dog _ NNS")).column("tag") == ["NNS"]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.vrt", "a\tX\ta\nb\tX\tb\nc\n", "line 3: this line has 1 column, the others have 3"),
        ("a.vrt", "a\tX\ta\nb\tX\tb\nc\tX\n", "line 3: this line has 2 columns"),
        ("a.vrt", "a\tX\n\tX\nb\tX\n", "line 2: this line has no word"),
        ("a.txt", "a_X b_X c_X\nd_X oops e_X\n", "line 2: “oops” has no tag"),
        ("a.conllu", conllu("1 a") + "2\tb\n", "line 2: this line has 2 columns"),
        ("a.conllu", conllu("1 a", "2x b"), "line 2: this line does not start with a word's number"),
        ("a.conllu", conllu("1-3 abc", "1 a", ""), "line 3: the sentence that ends here lacks words"),
    ],
)
def test_a_bad_line_is_pointed_at(read, name, content, complaint):
    with pytest.raises(LexappError, match=f"{name}, {complaint}"):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "columns"),
    [("b.txt", "word tag"), ("b.vrt", "word tag lemma xpos"), ("b.conllu", "word tag lemma xpos")],
)
def test_what_is_written_reads_back(read, tmp_path, name, columns):
    first = read("a.conllu", TREEBANK)
    write_texts(tmp_path / name, first.batches)
    second = Read(tmp_path / name)
    assert list(map(second.column, columns.split())) == list(map(first.column, columns.split()))
    assert second.sentences == first.sentences
    assert name == "b.txt" or second.texts["tale"]["genre"] == "fiction"


@pytest.mark.parametrize(("name", "format_name"), [("b.doc", None), ("b.txt", "rtf")])
def test_an_unknown_format_writes_nothing(tmp_path, name, format_name):
    with pytest.raises(LexappError, match="one of"):
        write_texts(tmp_path / name, [], format_name)
    assert not list(tmp_path.iterdir())


def test_gold_sentences_know_their_text_and_wholes(tmp_path):
    first, second = read_tagged([put(tmp_path / "a.conllu", TREEBANK)], ENGLISH)
    assert (first.lemmas, first.wholes) == (["I", "do", "not", "know", "."], {1: (3, "don't")})
    assert (first.text.name, second.text.name) == ("tale", "news")
    with pytest.raises(LexappError, match=r"raw\.txt: this text has no tags"):
        read_tagged([tmp_path / "a.conllu", put(tmp_path / "raw.txt", "Dogs bark.")], ENGLISH)


def test_gold_is_split_as_raw_text_would_be():
    gold = [
        TaggedSentence(["'s"], ["PART"], ["'s"]),
        TaggedSentence(["Mary's", "dog"], ["PROPN", "NOUN"], ["Mary", "dog"]),
        TaggedSentence(["un", "happy"], ["X", "ADJ"], ["un", "happy"], space_after=[False, True]),
    ]
    assert [(each.words, each.tags, each.lemmas) for each in conform(gold, ENGLISH)[1:]] == [
        (["Mary", "'s", "dog"], ["PROPN", "PART", "NOUN"], ["Mary", "'s", "dog"]),
        (["unhappy"], ["ADJ"], ["happy"]),
    ]
