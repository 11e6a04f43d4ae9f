"""The manual against the program."""

import re
import shlex
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from lexapp import Project

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_examples_of_commands_and_api_run(lexapp, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(files("lexapp.resources") / "sample", tmp_path / "work"))
    for line in re.findall(r"^lexapp (.*)", page("commands.md"), re.MULTILINE):
        done = lexapp(*shlex.split(line))
        assert not done.failed, (line, done.err)
    script = re.search(r"```python\n(.*?)```", page("commands.md"), re.DOTALL)[1]
    subprocess.run(
        [sys.executable, "-c", f"{script}\nimport sys\nassert 'PySide6' not in sys.modules"], check=True
    )
    with Project.open("words.lexproject") as project:
        assert project.find("zebra")
        simple, _, cql = page("queries.md").partition("## CQL")
        for mode, text in (("simple", simple), ("cql", cql)):
            queries = [
                query
                for cell in re.findall(r"^\| (`.*?`) \|", text, re.MULTILINE)
                for query in re.findall("`(.*?)`", cell)
            ]
            assert (
                sum(bool(len(project.corpus().search(query.replace("\\|", "|"), mode))) for query in queries)
                >= len(queries) - 2
            )


def test_every_link_leads_somewhere():
    links = [
        (file, link)
        for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for link in re.findall(r"\]\(([^)#]+)", file.read_text("utf-8"))
    ]
    assert links and not [(file.name, link) for file, link in links if not (file.parent / link).exists()]


def test_an_existing_file_is_replaced_only_with_force(lexapp, project, tmp_path):
    (out := tmp_path / "out.xml").write_text("mine")
    assert "--force" in lexapp("export", project.path, out).err and out.read_text() == "mine"
    assert not lexapp("export", project.path, out, "--force").failed and "<dictionary" in out.read_text(
        "utf-8"
    )
