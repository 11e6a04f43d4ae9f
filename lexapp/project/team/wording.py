"""Conflicts, their places and their values, in a lexicographer's words."""

from typing import Any

from lexapp.dictionary import Dictionary
from lexapp.dictionary.merge.conflicts import Conflict
from lexapp.messages import Message, tr


def clash_name(conflict: Conflict) -> Message:
    names = {
        "duplicate": tr("Two people added the same headword"),
        "proposal": tr("A proposal for a locked entry"),
        "text": tr("Written in two ways"),
        "added": tr("Filled in by two people, though there is room for one"),
        "order": tr("Put in two different orders"),
        "keys": tr("Put in two different orders"),
        "parent": tr("Moved to two different places"),
        "field": tr("Changed into two different fields"),
        "language": tr("Given two different languages"),
    }
    if conflict.what in names:
        return names[conflict.what]
    if None in conflict.clash.values and conflict.what != "attribute":
        return tr("Changed by one, deleted by another")
    return tr("Changed in two ways")


def neither(what: str) -> Message:
    """The choice that takes neither side."""
    names = {"duplicate": tr("Keep both as homo&nyms"), "moved": tr("Keep it in both e&ntries")}
    return names.get(what, tr("Leave it as it is &now"))


def document_place(dictionary: Dictionary, conflict: Conflict) -> str:
    kinds = {
        "schema": tr("Fields and lists"),
        "settings": tr("Project settings"),
        "profile": tr("Language settings"),
        "style": tr("Style"),
        "edition": tr("Edition"),
        "filter": tr("Saved filter"),
        "checks": tr("Checks"),
        "tags": tr("Parts of speech and tags"),
        "corpus": tr("Corpus"),
        "marks": tr("Sense marks"),
    }
    steps: list[str] = [kinds.get(conflict.kind, tr("Other settings"))]
    path = list(conflict.clash.place[1:])
    if conflict.kind in ("profile", "tags"):
        steps.append(dictionary.profile(conflict.record.partition("/")[2]).name)
    if conflict.kind == "schema" and len(path) > 1 and path[1] in dictionary.schema.fields:
        steps.append(dictionary.schema[path[1]].label)
        del path[:2]
    return " › ".join([*steps, *map(_key_name, path)])


def document_value(conflict: Conflict, side: int) -> str:
    value = conflict.clash.values[side]
    if value is None:
        return tr("Deleted")
    return _spelled(value[0] if conflict.what == "key" else value)


def edit_name(table: str) -> Message:
    names = {
        "corrections": tr("A word corrected in two ways"),
        "texts": tr("A text described in two ways"),
        "subcorpora": tr("A subcorpus defined in two ways"),
        "sentences": tr("A sentence tagged in two ways"),
        "words": tr("A word given two different tags"),
        "curve": tr("A tagger's accuracy measured twice"),
    }
    return names.get(table, tr("Changed in two ways"))


def edit_value(table: str, value: Any) -> str:
    if value is None:
        return tr("Not corrected") if table == "corrections" else tr("Deleted")
    if table == "sentences":
        tokens = zip(value["words"], value["tags"], value["lemmas"], strict=False)
        return "\n".join("\t".join(token) for token in tokens)
    return _spelled(value)


def _key_name(key: str) -> str:
    names = {
        "tag": tr("Tag"),
        "lemma": tr("Lemma"),
        "many": tr("May be repeated"),
        "parents": tr("Stands under"),
    }
    return names.get(key) or key[:1].upper() + key[1:].replace("_", " ")


def _spelled(value: Any, between: str = "\n") -> str:
    """Stored data without its brackets and quotation marks."""
    if isinstance(value, bool):
        return tr("Yes") if value else tr("No")
    if value in (None, "", [], {}):
        return tr("(empty)")
    if isinstance(value, dict):
        return between.join(f"{_key_name(key)}: {_spelled(each, '; ')}" for key, each in value.items())
    if isinstance(value, list):
        nested = any(isinstance(each, dict | list) for each in value)
        return (between if nested else ", ").join(_spelled(each, "; ") for each in value)
    return str(value)
