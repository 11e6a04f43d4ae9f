"""The sample project, which is made on first use and is then the user's own to change."""

from importlib.resources import as_file, files
from pathlib import Path

from lexapp.folders import user_folder
from lexapp.messages import tr
from lexapp.project.opened import OpenProject


def sample_project() -> Path:
    path = user_folder("data") / "Sample.lexproject"
    if not path.exists():
        make_sample(path)
    return path


def make_sample(path: Path) -> None:
    from lexapp.project.corpora.building import build
    from lexapp.project.exchange.importing import Choices, import_as_project
    from lexapp.text import Profile

    corpus = path.with_suffix(".lexcorpus")
    with as_file(files("lexapp.resources") / "sample") as folder:
        build([folder / "texts"], corpus, Profile.for_language("en"), metadata_table=folder / "texts.csv")
        import_as_project(folder / "entries.csv", Choices(language="en"), path)
    with OpenProject.open(path) as project:
        with project.dictionary.transaction(tr("Name the project"), undoable=False):
            project.dictionary.update_settings(title=tr("Sample dictionary (model-written)"))
        project.corpora.attach(corpus, "en", tr("Sample texts (model-written)"))
