"""Small dictionaries, and colleagues with copies of them."""

import shutil

from lexapp.dictionary import Dictionary, Node
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.merge.intake import Arrivals, Intake, lacking
from lexapp.dictionary.merge.outbox import Outbox
from lexapp.messages import verbatim

LABEL = verbatim("Edit")


def node(field, text="", *children, **attributes):
    return Node.new(field, text, children=children, attributes=attributes)


def sense(definition, *children):
    return node("sense", "", node("definition", definition), *children)


def entry(headword, *parts, language="en"):
    """A part that is text is a sense with that definition."""
    parts = [sense(part) if isinstance(part, str) else part for part in parts]
    return Node.new("entry", language=language, children=[node("headword", headword), *parts])


def do(dictionary, operation, *arguments):
    """One undo step."""
    with dictionary.transaction(LABEL):
        return operation(dictionary, *arguments)


def add(dictionary, headword, *parts, language="en"):
    return do(dictionary, Dictionary.put, entry(headword, *parts, language=language))


def find(dictionary, headword):
    (found,) = (e for e in dictionary.entries() if dictionary.schema.headword(e) == headword)
    return found


def saying(tree, text):
    return next(n for n in tree.walk() if n.text == text)


def sense_of(tree, definition):
    return tree.path(saying(tree, definition).id)[-2]


def change(dictionary, headword, edit):
    return do(dictionary, Dictionary.put, edit(find(dictionary, headword)))


def reword(dictionary, headword, old, new):
    return change(dictionary, headword, lambda e: e.replaced(saying(e, old).with_text(new)))


def illustrate(dictionary, headword, definition, example):
    return change(
        dictionary, headword, lambda e: e.inserted(sense_of(e, definition).id, node("example", example))
    )


def texts(tree):
    return [n.text for n in tree.walk() if n.text]


def contents(dictionary):
    return [texts(each) for each in dictionary.entries()]


def has_unique_ids(dictionary):
    ids = [n.id for each in dictionary.entries() for n in each.walk()]
    return len(ids) == len(set(ids))


def state(dictionary):
    """All that copies with the same revisions must agree on."""
    conflicts = sorted(conflict.id for conflict in open_conflicts(dictionary))
    return list(dictionary.entries()), dictionary.stored_documents(), conflicts


def exchange(*copies):
    for _ in range(2):
        for one in copies:
            for other in copies:
                if one is not other:
                    merge_copy(one, other.path)
    assert all(state(other) == state(copies[0]) and has_unique_ids(other) for other in copies)


class Desk:
    """Opens dictionaries in a folder, and closes them all."""

    def __init__(self, folder):
        self._folder = folder
        self._open = []

    def open(self, path, author):
        self._open.append(Dictionary(path, author, copy=path))
        return self._open[-1]

    def new(self, author="ann"):
        path = self._folder / f"{author}.lexproject"
        Dictionary.create(path, ["en", "af"], author=author).close()
        return self.open(path, author)

    def copy(self, path, author):
        return self.open(shutil.copy(path, self._folder / f"{author}.lexproject"), author)

    def close(self):
        for dictionary in self._open:
            dictionary.close()


class Relay:
    """Passes revisions on as a team's server does, a few at a time."""

    def __init__(self, page=250):
        self._page = page
        self._held = {}
        self._received = {}

    def sync(self, *copies, send=True):
        for dictionary in copies:
            outbox = Outbox(dictionary)
            for page in outbox.pages(self._page) if send else ():
                self._held |= {parcel.id: parcel for parcel in page.parcels}
                outbox.confirm(page)
            waiting = list(self._held.values())
            for start in range(self._received.get(dictionary.path, 0), len(waiting), self._page):
                take_in(dictionary, waiting[start : start + self._page])
            self._received[dictionary.path] = len(waiting)


def take_in(dictionary, parcels):
    report = Arrivals()
    with dictionary.transaction("Sync", undoable=False):
        intake = Intake(dictionary, report)
        wanted = lacking(dictionary, [parcel.id for parcel in parcels])
        for parcel in parcels:
            if parcel.id in wanted:
                intake.add(parcel)
            else:
                intake.mark(parcel.id, parcel.proposal)
        intake.finish()
    return report
