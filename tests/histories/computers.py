"""A team member's computer: a user's folder of its own, and a copy of the project with its corpus."""

import io
import json
import os
import re
import shutil
import zipfile
from collections import Counter
from contextlib import contextmanager, suppress

from lexapp import Project
from lexapp.corpus import Corpus, PasswordError
from lexapp.dictionary.merge.conflicts import open_conflicts

CORPUS_PASSWORD = "two words"
# Every text that a history types is one such word, used once. Secrets are words of the corpus.
TYPED = re.compile(r"typed\d+x")
SECRET = re.compile(r"zorgblat\d+x")


class Computer:
    def __init__(self, name, root, folder, login):
        self.name, self.root, self.login = name, root, login
        self.home = root / "home"
        self.path = shutil.copytree(folder, root / "work") / "words.lexproject"
        self.project = None

    @contextmanager
    def in_use(self):
        earlier = os.environ["LEXAPP_HOME"]
        os.environ["LEXAPP_HOME"] = str(self.home)
        try:
            yield self
        finally:
            os.environ["LEXAPP_HOME"] = earlier

    def open(self):
        self.project = Project.open(self.path, self.name)

    def close(self):
        if self.project:
            self.project.close()
            self.project = None

    @property
    def dictionary(self):
        return self.project.dictionary

    @property
    def link(self):
        return self.project.corpora.current("en")

    @property
    def encrypted(self):
        return Corpus.is_encrypted(self.link.path)

    def corpus(self):
        with suppress(PasswordError):
            return self.project.corpus()
        return self.project.corpus(password=CORPUS_PASSWORD)

    def parts(self, *roles):
        """Each (entry, node) with one of the roles."""
        schema = self.dictionary.schema
        return [(entry, node) for entry in self.project.entries() for node in schema.below(entry, *roles)]

    def typed(self):
        """What the user can still see of all that was typed: in entries, or under Conflicts."""
        conflicts = [conflict.clash.values for conflict in open_conflicts(self.dictionary)]
        return set(TYPED.findall(json.dumps([self.project.entries(), conflicts])))

    def occurrences(self):
        return Counter(TYPED.findall(json.dumps(self.project.entries())))

    def corrected(self):
        """Likewise for corrections."""
        corpus = self.corpus()
        return set(SECRET.findall(repr([corpus.corrections, corpus.edits.conflicts()])))

    def files_with_secrets(self):
        files = (path for path in self.root.rglob("*") if path.is_file())
        return [path.relative_to(self.root) for path in files if holds_secret(path.read_bytes())]


def holds_secret(content):
    if b"zorgblat" in content:
        return True
    # A tagger is a zip, perhaps behind a header.
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return any(b"zorgblat" in archive.read(name) for name in archive.namelist())
    return False
