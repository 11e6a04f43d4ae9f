import pytest

from lexapp.dictionary.checks import all_problems, live_problems, set_levels
from lexapp.dictionary.filters import Condition, Filter, read_filter, select, write_filter
from lexapp.dictionary.patterns import Pattern
from lexapp.dictionary.search import search
from lexapp.dictionary.templates import templates
from lexapp.errors import LexappError
from tests.publishing.entries import banks, entry, node, sense, store

NOUN = node("pos", "noun")


@pytest.mark.parametrize(
    ("kind", "wrong"),
    [
        ("missing", entry("reef", NOUN, sense(node("label", "rare")))),
        ("reference", entry("reef", NOUN, sense("rif", node("reference", "x", target="gone")))),
        ("duplicate", entry("shore", NOUN, sense("kus"))),
        ("untranslated", entry("reef", NOUN, sense("rif", node("example", "A reef.")))),
        ("headword", entry("reef", NOUN, sense("rif", node("example", "A rock.")))),
        ("alphabet", entry("rееf", NOUN, sense("rif"))),
    ],
)
def test_each_check_finds_its_fault_and_no_other(project, kind, wrong):
    banks(project)
    assert not list(all_problems(project.dictionary, [kind]))
    store(project, wrong)
    assert wrong.id in [problem.entry_id for problem in all_problems(project.dictionary, [kind])]


def test_a_filter_finds_verbs_with_a_sense_that_has_no_example(project, tmp_path):
    verb = banks(project)[1]
    write_filter(
        tmp_path / "f.json",
        Filter((Condition("pos", "is", "verb"), Condition("example", negated=True, scope="sense"))),
    )
    assert select(project.dictionary, read_filter(tmp_path / "f.json", project.dictionary.schema.fields)) == [
        verb.id
    ]


@pytest.mark.parametrize(
    ("pattern", "count"),
    [
        (Pattern("KU"), 1),
        (Pattern("k?n*", "wildcards"), 1),
        (Pattern("^(wal|kus)$", "regex"), 2),
        (Pattern("%"), 0),
    ],
)
def test_search(project, pattern, count):
    banks(project)
    assert len(search(project.dictionary, pattern)) == count


def test_a_bad_regex_gets_a_message(project):
    with pytest.raises(LexappError):
        search(project.dictionary, Pattern("(", "regex"))


@pytest.mark.parametrize("name", templates())
def test_a_templates_fields_all_have_a_place(name):
    schema = templates()[name].schema(True)
    assert {parent for field in schema.fields.values() for parent in field.parents} <= schema.fields.keys()


@pytest.mark.parametrize(
    ("kind", "part", "said"),
    [
        ("media", node("picture", "reef.jpg"), "The file “reef.jpg” is not there"),
        ("structure", node("pos", "thing"), "Part of speech “thing” is not in its list"),
        (
            "undefined",
            sense(node("definition", "shores of zzz")),
            "Sense 1: Words of the definition have no entry: of, zzz",
        ),
        ("duplicate", sense("rif", "rif"), "Sense 1: Translation “rif” is there twice"),
    ],
)
def test_a_problem_says_what_and_where(project, kind, part, said):
    banks(project)
    store(project, entry("reef", part))
    assert said in [problem.message() for problem in all_problems(project.dictionary, [kind])]


def test_a_check_runs_only_where_it_is_wanted(project):
    dictionary, wrong = project.dictionary, entry("reef", NOUN, sense("rif", node("picture", "reef.jpg")))
    store(project, wrong)
    for level, live, listed in (("live", 1, 1), ("list", 0, 1), ("off", 0, 0)):
        with dictionary.transaction("Checks"):
            set_levels(dictionary, {"media": level})
        assert (len(live_problems(dictionary, wrong)), len(list(all_problems(dictionary)))) == (live, listed)
