"""Steps that tests of a project's taggers share."""

import io
import zipfile
from dataclasses import replace

from lexapp.project.corpora import changing
from lexapp.project.taggers.annotation import Annotation
from lexapp.project.taggers.models import list_taggers
from lexapp.project.taggers.using import import_tagger
from tests.tagging.language import raw, trained

DIALECT_TAGS = ["DET", "NOUN", "VERB", "PRON", "ADV", "PUNCT"]


def add_corpus(project, name="texts", seed=7):
    text = raw(project.path.with_name(f"{name}.txt"), seed, dialect=True)
    changing.new_corpus(project.corpora, [text], "xx", name, tagger=None)
    text.unlink()
    return project.corpora.current("xx")


def add_tagger(project, name, method="tnt", language="xx", **options):
    trained(method, **options).save(path := project.path.with_name("added.lextagger"))
    kept = import_tagger(project, language, path, name)
    path.unlink()
    return kept


def names(project, language="xx"):
    return [kept.name for kept in list_taggers(project, language)]


def sitting(project):
    annotation = Annotation(project, project.corpora.current("xx"))
    annotation.follow(annotation.gather())
    return annotation


def annotate(project, count):
    annotation = sitting(project)
    for _ in range(count):
        annotation.accept(replace(annotation.next(), tags=list(DIALECT_TAGS)))
    return annotation


def files_showing(word, *folders):
    """Those that hold the word in clear, be it inside a model's zip."""

    def shows(data):
        if (start := data.find(b"PK\3\4")) >= 0 and zipfile.is_zipfile(io.BytesIO(data[start:])):
            return word.encode() in zipfile.ZipFile(io.BytesIO(data[start:])).read("model.json")
        return word.encode() in data

    paths = (path for folder in folders for path in folder.rglob("*.lextagger*") if path.is_file())
    return [path.name for path in paths if shows(path.read_bytes())]
