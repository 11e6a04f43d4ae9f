"""Copies of one project, and edits to them."""

import shutil

from lexapp import Project
from lexapp.dictionary import Node


def copy_of(project, name):
    folder = project.path.parent.with_name(f"{project.path.parent.name}-{name}")
    copy = Project.open(shutil.copytree(project.path.parent, folder) / project.path.name, name)
    copy.dictionary.database.execute("PRAGMA synchronous=OFF")
    return copy


def retype(project, node, text):
    dictionary = project.dictionary
    with dictionary.transaction("Type"):
        for entry in list(dictionary.entries()):
            if found := entry.find(node.id):
                dictionary.put(entry.replaced(found.with_text(text)))


def add_note(project, entry_id, text):
    with project.dictionary.transaction("Note"):
        project.dictionary.edit(entry_id, lambda entry: entry.inserted(entry.id, Node.new("note", text)))


def all_texts(project):
    return {node.text for entry in project.dictionary.entries() for node in entry.walk()}


def lemmas(project, password=None):
    """Those that have been corrected in the project's corpus."""
    return {fix.lemma for fix in project.corpus(password=password).corrections.values()}
