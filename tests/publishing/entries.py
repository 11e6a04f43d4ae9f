"""Entries for the tests of publishing. The text is model-written."""

from lexapp.dictionary import Node, Span


def node(field, text="", *children, language="", spans=(), **attributes):
    return Node.new(field, text, language=language, spans=spans, children=children, attributes=attributes)


def sense(*parts):
    """Plain strings are translations."""
    parts = (node("translation", part, language="af") if isinstance(part, str) else part for part in parts)
    return node("sense", "", *parts)


def entry(headword, *parts, language="en", **attributes):
    return node(
        "entry", "", node("headword", headword, language=language), *parts, language=language, **attributes
    )


def store(project, *entries):
    with project.dictionary.transaction("Add"):
        return [project.dictionary.put(each) for each in entries]


def banks(project):
    """Stores and returns bank¹, bank² and shore."""
    shore = entry("shore", node("pos", "noun"), sense("kus"), sense("strand"))
    example = node(
        "example",
        "The bank agreed to lend us half the price.",
        node("example_translation", "Die bank het ingestem om ons die helfte te leen.", language="af"),
        node("source", "news-2019-04"),
        language="en",
        spans=[Span(4, 8, "headword")],
    )
    bank = entry(
        "bank",
        node("pos", "noun"),
        node("pronunciation", "bæŋk"),
        node("form", "banks", node("form_type", "plural"), language="en"),
        sense("bank", node("definition", "a business that lends money", language="en"), example),
        sense("oewer", "wal", node("reference", "shore", target=shore.children[2].id)),
        node("comment", "SECRET remark"),
        node("status", "Checked"),
    )
    return store(project, bank, entry("bank", node("pos", "verb"), sense("kantel")), shore)
