"""Seeded random histories. LEXAPP_HISTORIES sets their number, and LEXAPP_SEED gives others."""

import hashlib
import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from lexapp import Project
from lexapp.dictionary import Node
from lexapp.project.corpora import changing
from tests.histories.machine import Histories
from tests.team.teams import Team

HISTORIES = int(os.environ.get("LEXAPP_HISTORIES", "20"))
STEPS = 30


class ResettableServer:
    """A team's database, which goes back to how it began. That is quicker than making a new one."""

    def __init__(self, team):
        self.logins = {"first": team.login("")}
        for name in ("second", "third"):
            team.give(name, "editor")
            self.logins[name] = team.login(name)
        self.admin = team.enter_context(team.postgres.admin(team.database))
        found = self.admin.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'lexapp'")
        self.tables = [table for (table,) in found]
        # Without the triggers that guard the history.
        self.admin.execute("SET session_replication_role = replica")
        for table in self.tables:
            self.admin.execute(f"CREATE TEMPORARY TABLE first_{table} AS TABLE lexapp.{table}")

    def reset(self):
        for table in self.tables:
            self.admin.execute(f"DELETE FROM lexapp.{table}; INSERT INTO lexapp.{table} TABLE first_{table}")

    def everything(self):
        rows = [row for table in self.tables for row in self.admin.execute(f"TABLE lexapp.{table}")]
        return repr(rows).encode()


@pytest.fixture
def beginning(tmp_path, postgres, monkeypatch):
    """A folder with three entries and a corpus, and a server that has them."""
    # Stretching a password is slow on purpose, and has its own tests.
    monkeypatch.setattr(
        "lexapp.corpus.keys._stretch",
        lambda password, salt: hashlib.sha256((password + salt).encode()).digest(),
    )
    (text := tmp_path / "text.txt").write_text("The zorgblat works by the bank. A river runs there.")
    (folder := tmp_path / "start").mkdir()
    with Project.create(folder / "words.lexproject", "en") as project:
        for number, headword in enumerate(["bank", "banc", "shore"]):
            definitions = [
                Node.new("definition", f"typed{number}{place}x", language="en") for place in (1, 2)
            ]
            senses = [Node.new("sense", children=[definition]) for definition in definitions]
            children = [Node.new("headword", headword, language="en"), *senses]
            with project.dictionary.transaction("Begin", undoable=False):
                project.dictionary.put(Node.new("entry", language="en", children=children))
        changing.new_corpus(project.corpora, [text], "en", "texts", tagger=None)
        team = Team(postgres, project)
        server = ResettableServer(team)
        project.dictionary.forget_local("corpus_places")
    with team:
        yield folder, server


def test_random_histories_lose_and_leak_nothing(beginning):
    done = Counter()
    machine = seed(int(os.environ.get("LEXAPP_SEED", "1")))(lambda: Histories(*beginning, done))
    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=HISTORIES,
            stateful_step_count=STEPS,
            database=None,
            deadline=None,
            # Ids are random, so a history cannot be replayed exactly. The failure lists its steps.
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(dict(done))
    assert done["histories"] >= HISTORIES
