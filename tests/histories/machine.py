"""Random histories of three copies and a server, and what must hold whatever happens in them."""

import shutil
import tempfile
from collections import Counter
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lexapp import Project
from lexapp.dictionary import Node, history, restructuring
from lexapp.dictionary.editing import dropped, placed
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.errors import LexappError
from lexapp.project.corpora import changing
from lexapp.project.corpora.correcting import correct
from lexapp.project.corpora.query_log import QueryLog
from lexapp.project.exchange.importing import Choices, import_as_project
from lexapp.project.storage.backup_folders import backups
from lexapp.project.storage.restoring import restore
from lexapp.project.taggers.model_files import Model, read_model
from lexapp.project.taggers.models import find_tagger, keep_tagger
from lexapp.project.team import syncing
from tests.histories.computers import CORPUS_PASSWORD, TYPED, Computer, holds_secret

FORMATS = {
    "xml": "xml",
    "lift": "lift",
    "tei": "tei",
    "dmlex": "dmlex",
    "tlex": "tlex",
    "mdf": "sfm",
    "csv": "csv",
    "xlsx": "xlsx",
}

who = st.integers(0, 2)
# Any one of however many there are.
which = st.integers(0, 23)


def one(options, number):
    return options[number % len(options)] if options else None


def refusal(error):
    """Whether an error is a restructuring's own word that this entry does not allow it."""
    return any(
        words in str(error) for words in ("Put the cursor", "Choose another", "has no place", "nested")
    )


class Histories(RuleBasedStateMachine):
    """`start` is the folder that each computer begins with, and `done` counts what was tried."""

    def __init__(self, start, server, done):
        super().__init__()
        self.root = Path(tempfile.mkdtemp(dir=start.parent))
        self.start, self.server, self.done = start, server, done
        self.numbers = count(1)
        # Each word typed or corrected -> the computer that it was typed on.
        self.authors = {}
        self.deleted, self.private = set(), set()
        self.exports = []
        # The computers that have a tagger and a query history.
        self.derived = set()
        self.broken = False
        server.reset()
        self.computers = [
            Computer(name, self.root / name, start, login) for name, login in server.logins.items()
        ]
        self.owner = self.computers[0]
        for computer in self.computers:
            with computer.in_use():
                computer.open()
        with self.owner.in_use():
            self.authors |= dict.fromkeys(self.owner.typed())

    def word(self, computer, prefix="typed"):
        word = f"{prefix}{100 + next(self.numbers)}x"
        self.authors[word] = computer.name
        return word

    def sense(self, computer):
        return Node.new("sense", children=[Node.new("definition", self.word(computer), language="en")])

    @contextmanager
    def acting(self, place, deletes=lambda word: False):
        """Afterwards, each word that is no longer to be seen there must be one that it `deletes`."""
        computer = self.computers[place]
        self.broken = True
        with computer.in_use():
            before = computer.typed()
            yield computer
            gone = before - computer.typed()
            self.deleted |= set(filter(deletes, gone))
            assert not gone - self.deleted, f"{computer.name} has lost {gone - self.deleted}"
        self.broken = False

    @contextmanager
    def editing(self, place, deletes=lambda word: False):
        with self.acting(place, deletes) as computer:
            try:
                with computer.dictionary.transaction("Edit"):
                    yield computer
            except LexappError as error:
                if not refusal(error):
                    raise

    @contextmanager
    def deleting(self, place):
        """A text that merging has put in two entries is deleted on purpose once either is written over."""
        with self.editing(place, lambda word: True) as computer:
            before = computer.occurrences()
            yield computer
            self.deleted |= set(before - computer.occurrences())

    def take_out_of_draft(self, entry):
        """Whoever moves a draft's words into another entry means them to be published."""
        if "draft" in entry.attributes:
            self.private -= {node.text for node in entry.walk() if node.field != "comment"}

    # Writing

    @rule(place=who, headword=st.sampled_from(["bank", "shore", "river", "lake"]))
    def add_entry(self, place, headword):
        with self.editing(place) as computer:
            entry = computer.project.add_entry(headword, "noun")
            computer.dictionary.put(entry.spliced(entry.children[-1].id, self.sense(computer)))

    @rule(place=who)
    def add_draft(self, place):
        with self.editing(place) as computer:
            children = [Node.new("headword", self.word(computer), language="en"), self.sense(computer)]
            draft = Node.new("entry", language="en", attributes={"draft": "yes"}, children=children)
            self.private |= set(TYPED.findall(repr(computer.dictionary.put(draft))))

    @rule(place=who, number=which, field=st.sampled_from(["sense", "example", "comment"]))
    def add_part(self, place, number, field):
        with self.editing(place) as computer:
            if found := one(computer.parts("sense", *(["entry"] if field != "example" else [])), number):
                entry, parent = found
                part = self.sense(computer) if field == "sense" else Node.new(field, self.word(computer))
                if field == "comment":
                    self.private.add(part.text)
                computer.project.edit(
                    entry, lambda now: placed(computer.dictionary.schema, now, parent.id, part)
                )

    @rule(place=who, number=which, other=which)
    def refer(self, place, number, other):
        with self.editing(place) as computer:
            if entry := one(computer.project.entries(), number):
                _, target = one(computer.parts("entry", "sense"), other)
                link = Node.new("reference", "see", attributes={"target": target.id, "type": "synonym"})
                computer.project.edit(entry, lambda now: now.inserted(now.id, link))

    @rule(place=who, number=which)
    def retype(self, place, number):
        with self.deleting(place) as computer:
            if found := one(computer.parts("definition", "example"), number):
                entry, node = found
                computer.project.edit(entry, lambda now: now.replaced(node.with_text(self.word(computer))))

    @rule(place=who, number=which)
    def delete_part(self, place, number):
        with self.deleting(place) as computer:
            if found := one(computer.parts("sense", "example"), number):
                computer.project.edit(found[0], lambda now: now.without(found[1].id))

    @rule(place=who, number=which)
    def delete_entry(self, place, number):
        with self.deleting(place) as computer:
            if entry := one(computer.project.entries(), number):
                computer.project.delete(entry)

    @rule(place=who, number=which)
    def add_picture(self, place, number):
        with self.editing(place) as computer:
            if entry := one(computer.project.entries(), number):
                name = computer.dictionary.media.add(f"{next(self.numbers)}.png", b"picture")
                computer.project.edit(entry, lambda now: now.inserted(now.id, Node.new("picture", name)))

    # Restructuring

    @rule(place=who, number=which, other=which, side=st.integers(-1, 1))
    def move_within_entry(self, place, number, other, side):
        with self.editing(place) as computer:
            if found := one(computer.parts("sense"), number):
                (entry, sense), schema = found, computer.dictionary.schema
                target = one(schema.below(entry, "sense"), other)
                computer.project.edit(entry, lambda now: dropped(schema, now, sense.id, target.id, side))

    @rule(place=who, number=which, other=which)
    def move_to_entry(self, place, number, other):
        with self.editing(place) as computer:
            if found := one(computer.parts("sense", "example"), number):
                entry, part = found
                self.take_out_of_draft(entry)
                target = one(computer.project.entries(), other)
                restructuring.move_to_entry(computer.dictionary, entry.id, part.id, target.id)

    @rule(place=who, number=which, other=which)
    def paste(self, place, number, other):
        with self.editing(place) as computer:
            if found := one(computer.parts("sense"), number):
                self.take_out_of_draft(found[0])
                target = one(computer.project.entries(), other)
                restructuring.paste(computer.dictionary, target.id, target.id, found[1])

    @rule(place=who, number=which, other=which)
    def merge_entries(self, place, number, other):
        with self.editing(place) as computer:
            if entries := computer.project.entries():
                self.take_out_of_draft(one(entries, other))
                restructuring.merge_entries(
                    computer.dictionary, one(entries, number).id, one(entries, other).id
                )

    @rule(place=who, number=which)
    def split_entry(self, place, number):
        with self.editing(place) as computer:
            if found := one(computer.parts("sense"), number):
                restructuring.split_entry(computer.dictionary, found[0].id, found[1].id)

    # Going back

    @rule(place=who, redo=st.booleans())
    def undo(self, place, redo):
        """It takes back one's own words. A colleague's may go from here, but must last in their copy."""
        computer = self.computers[place]
        self.broken = True
        with computer.in_use():
            before = computer.typed() | computer.corrected()
            step = computer.dictionary.next_step(redo)
            (computer.project.redo if redo else computer.project.undo)()
            gone = before - computer.typed() - computer.corrected()
        is_merge = step and step.label.startswith("Merge")
        self.deleted |= {word for word in gone if self.authors[word] == computer.name and not is_merge}
        self.broken = False

    @rule(place=who, number=which)
    def restore_version(self, place, number):
        with self.deleting(place) as computer:
            seq = one(history.recent(computer.dictionary), number)
            if history.version(computer.dictionary, seq).entry:
                history.restore(computer.dictionary, seq)

    @rule(place=who, number=which, side=st.sampled_from([0, 1, None]))
    def settle_conflict(self, place, number, side):
        with self.deleting(place) as computer:
            if conflict := one(open_conflicts(computer.dictionary), number):
                settle(computer.dictionary, conflict, side)

    @rule(place=who)
    def back_up(self, place):
        with self.acting(place) as computer:
            computer.project.back_up()

    @rule(place=who, number=which)
    def restore_backup(self, place, number):
        with self.acting(place, lambda word: True) as computer:
            if backup := one(backups(computer.path), number):
                corrected = computer.corrected()
                computer.close()
                restore(computer.path, backup)
                computer.open()
                assert computer.corrected() >= corrected - self.deleted

    # Exchanging

    @rule(place=who)
    def sync(self, place):
        with self.acting(place) as computer:
            self.sync_with_server(computer)

    def sync_with_server(self, computer):
        computer.corpus()
        syncing.sync(computer.project, login=computer.login)
        if computer is self.owner and computer.encrypted:
            assert not holds_secret(self.server.everything())

    @rule(place=who, other=st.integers(1, 2), packed=st.booleans())
    def merge_copy(self, place, other, packed):
        with self.computers[(place + other) % 3].in_use() as colleague:
            colleague.project.save()
            path = colleague.path
            if packed:
                colleague.project.pack(path := self.root / "sent.lexpack", with_corpora=False)
        with self.acting(place) as computer:
            computer.corpus()
            computer.project.merge(path)

    @rule(place=who, name=st.sampled_from(list(FORMATS)))
    def export(self, place, name):
        with self.acting(place) as computer:
            if computer.project.entries():
                path = self.root / f"export{next(self.numbers)}.{FORMATS[name]}"
                computer.project.export(path, name)
                self.exports.append((computer, path))

    @precondition(lambda self: self.exports)
    @rule(number=which)
    def import_again(self, number):
        computer, path = one(self.exports, number)
        with self.acting(self.computers.index(computer)):
            computer.project.import_file(path, language="en")

    @precondition(lambda self: self.exports)
    @rule(number=which)
    def import_as_new_project(self, number):
        self.broken = True
        path = self.root / f"new{next(self.numbers)}.lexproject"
        import_as_project(one(self.exports, number)[1], Choices(language="en"), path)
        with Project.open(path) as project:
            self.check_published(project)
        self.broken = False

    @precondition(lambda self: any(path.suffix == ".csv" for _, path in self.exports))
    @rule(number=which, cell=which, place=who)
    def import_edited_sheet(self, number, cell, place):
        _, path = one([each for each in self.exports if each[1].suffix == ".csv"], number)
        text = path.read_text("utf-8")
        if old := one(sorted(set(TYPED.findall(text)) - self.private), cell):
            with self.acting(place, lambda word: word == old) as computer:
                new = self.word(computer)
                (edited := self.root / "edited.csv").write_text(text.replace(old, new), "utf-8")
                computer.project.import_file(edited)
                assert new in computer.typed()

    # Files

    @rule(place=who, what=st.sampled_from(["nothing", "project", "corpus", "folder", "moved project"]))
    def close_and_rename(self, place, what):
        with self.acting(place) as computer:
            corrected, corpus, name = computer.corrected(), computer.link.path, f"renamed{next(self.numbers)}"
            computer.close()
            path = computer.path
            if what == "project":
                computer.path = path.rename(path.with_stem(name))
            elif what == "corpus":
                corpus.rename(corpus.with_stem(name))
            elif what == "folder":
                computer.path = path.parent.rename(path.parent.with_name(name)) / path.name
            elif what == "moved project":
                (folder := path.parent.with_name(name)).mkdir()
                computer.path = path.rename(folder / path.name)
                corpus.rename(folder / corpus.name)
            computer.open()
            assert computer.corrected() == corrected

    @rule(place=who, other=st.integers(1, 2), in_place=st.booleans())
    def overwrite_while_open(self, place, other, in_place):
        """As a cloud folder does."""
        with self.computers[(place + other) % 3].in_use() as colleague:
            colleague.project.save()
            content = colleague.path.read_bytes()
        with self.acting(place) as computer:
            put(computer.path, content, in_place)
            computer.project.save()

    # The corpus. One member owns it, and hands the file to the others.

    @rule(place=who, position=st.integers(0, 5))
    def correct(self, place, position):
        with self.acting(place) as computer:
            before = computer.corrected()
            correct(
                computer.project.corpora, computer.link, [position], lemma=self.word(computer, "zorgblat")
            )
            self.deleted |= before - computer.corrected()

    @rule(place=who, advance=st.booleans())
    def derive_from_corpus(self, place, advance):
        """A tagger and a query history, which hold the corpus's words."""
        with self.acting(place) as computer:
            corpus = computer.corpus()
            keep_tagger(computer.project, "en", "mine", Model(b"zorgblat", [corpus.id]), advance=advance)
            QueryLog(corpus.secrets, computer.link.id).add("zorgblat", "simple")
            self.derived.add(computer.name)

    @rule()
    def encrypt_or_decrypt(self):
        with self.acting(0) as computer:
            corrected, corpora = computer.corrected(), computer.project.corpora
            if computer.encrypted:
                changing.decrypt(corpora, computer.link)
            else:
                changing.encrypt(corpora, computer.link, CORPUS_PASSWORD)
            assert computer.corrected() == corrected

    @rule()
    def rebuild(self):
        with self.acting(0) as computer:
            corrected, encrypted, number = computer.corrected(), computer.encrypted, next(self.numbers)
            (text := self.root / f"more{number}.txt").write_text(f"The zorgblat is number {number}.")
            changing.add_texts(computer.project.corpora, computer.link, [text], tagger=None)
            assert (computer.corrected(), computer.encrypted) == (corrected, encrypted)

    @rule(place=st.integers(1, 2), in_place=st.booleans())
    def hand_over_corpus(self, place, in_place):
        with self.owner.in_use():
            content = self.owner.link.path.read_bytes()
        with self.acting(place) as computer:
            corrected = computer.corrected()
            put(computer.link.path, content, in_place)
            assert computer.corrected() >= corrected - self.deleted

    # What must hold

    @invariant()
    def ids_are_unique(self):
        self.done["steps"] += 1
        for computer in self.computers:
            with computer.in_use():
                entries = computer.project.entries()
            ids = Counter(node.id for entry in entries for node in entry.walk())
            assert max(ids.values(), default=1) == 1, computer.name

    @invariant()
    def an_encrypted_corpus_is_nowhere_in_clear(self):
        for computer in self.computers:
            with computer.in_use():
                if computer.encrypted:
                    assert computer.files_with_secrets() == []

    def check_published(self, project):
        if any("draft" not in entry.attributes for entry in project.entries()):
            site = self.root / f"site{next(self.numbers)}"
            project.publish(site, "html")
            text = "".join(file.read_text("utf-8", "ignore") for file in site.rglob("*") if file.is_file())
            assert not self.private & set(TYPED.findall(text))

    def check_side_files(self, computer):
        assert all(computer.dictionary.media.path(node.text) for _, node in computer.parts("picture"))
        if computer.name in self.derived:
            assert QueryLog(computer.corpus().secrets, computer.link.id).history == [("zorgblat", "simple")]
            assert (
                read_model(computer.project, find_tagger(computer.project, "en").path).content == b"zorgblat"
            )

    def converge(self):
        for place in (1, 2):
            self.hand_over_corpus(place, in_place=False)
        for place in (0, 1, 2, 0, 1, 2):
            self.sync(place)
        self.ids_are_unique()
        self.an_encrypted_corpus_is_nowhere_in_clear()
        states = []
        for computer in self.computers:
            with computer.in_use():
                conflicts = sorted(conflict.id for conflict in open_conflicts(computer.dictionary))
                states.append((computer.project.entries(), conflicts, computer.corpus().corrections))
                self.check_side_files(computer)
                kept = computer.typed() | computer.corrected()
            assert not self.authors.keys() - kept - self.deleted, "neither kept nor deleted on purpose"
        assert states[0] == states[1] == states[2]
        with self.owner.in_use():
            if self.owner.encrypted:
                assert not holds_secret(self.server.everything())
            self.check_published(self.owner.project)

    def teardown(self):
        try:
            if not self.broken:
                self.converge()
                self.done["histories"] += 1
        finally:
            for computer in self.computers:
                with computer.in_use():
                    computer.close()
            shutil.rmtree(self.root)


def put(path, content, in_place):
    if in_place:
        with path.open("r+b") as file:
            file.write(content)
            file.truncate()
    else:
        (download := path.with_name("download.tmp")).write_bytes(content)
        download.replace(path)
