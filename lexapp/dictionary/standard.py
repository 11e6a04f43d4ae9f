"""The fields that every project starts with. Each has its own name as its role."""

from dataclasses import replace

from lexapp.dictionary.schema import HEADED, Field, Schema

PARTS_OF_SPEECH = {
    "noun": "n.",
    "verb": "v.",
    "adjective": "adj.",
    "adverb": "adv.",
    "pronoun": "pron.",
    "preposition": "prep.",
    "conjunction": "conj.",
    "determiner": "det.",
    "numeral": "num.",
    "auxiliary verb": "aux.",
    "particle": "part.",
    "interjection": "interj.",
    "ideophone": "ideo.",
    "proper noun": "prop. n.",
}
LABELS = {"formal": "fml", "informal": "infml", "old-fashioned": "old", "figurative": "fig.", "offensive": ""}
FORM_TYPES = {
    "plural": "pl.",
    "singular": "sg.",
    "past": "",
    "past participle": "pp.",
    "comparative": "comp.",
}
REFERENCE_TYPES = {
    "see also": "",
    "synonym": "syn.",
    "antonym": "ant.",
    "compare": "cf.",
    "kind of": "",
    "includes": "",
}
INVERSES = {
    "synonym": "synonym",
    "antonym": "antonym",
    "compare": "compare",
    "kind of": "includes",
    "includes": "kind of",
}
STATUSES = dict.fromkeys(("New", "In progress", "Checked", "Approved"), "")


def standard_schema(bilingual: bool = True) -> Schema:
    sense = ("sense",)
    anywhere = (*HEADED, "sense")
    entry = ("entry",)
    explained = "other" if bilingual else "entry"
    fields = [
        Field("entry", "Entry", "group"),
        Field("headword", "Headword", "text", HEADED, required=True, language="entry", prompted=True),
        Field("pos", "Part of speech", "choice", anywhere, many=False, choices=PARTS_OF_SPEECH),
        Field("pronunciation", "Pronunciation", "text", HEADED),
        Field("form", "Inflected form", "text", anywhere, language="entry"),
        Field("form_type", "Kind of form", "choice", ("form",), many=False, choices=FORM_TYPES),
        Field("variant", "Variant", "text", HEADED, language="entry"),
        Field("label", "Label", "choice", (*anywhere, "example"), choices=LABELS),
        Field("translation", "Translation", "text", sense, language="other", prompted=bilingual),
        Field("definition", "Definition", "text", sense, language="entry", prompted=True),
        Field("collocation", "Collocation", "text", sense, language="entry"),
        Field("example", "Example", "text", (*sense, "collocation"), language="entry"),
        Field(
            "example_translation", "Translation", "text", ("example",), language="other", prompted=bilingual
        ),
        Field("source", "Source", "text", ("example",), many=False),
        Field("sense", "Sense", "group", anywhere),
        Field("note", "Note", "text", (*anywhere, "example"), language=explained),
        Field("etymology", "Etymology", "text", HEADED),
        Field("reference", "See also", "reference", anywhere, choices=REFERENCE_TYPES, inverses=INVERSES),
        Field("picture", "Picture", "media", anywhere),
        Field("caption", "Caption", "text", ("picture",), language="entry"),
        Field("sound", "Sound", "media", (*anywhere, "pronunciation", "example")),
        Field("phrase", "Phrase", "group", ("entry", "subentry", "sense")),
        Field("subentry", "Subentry", "group", ("entry", "subentry")),
        Field("frequency", "Frequency band", "text", entry, many=False),
        Field("sort_as", "Sort as", "text", entry, many=False, language="entry", private=True),
        Field("query", "Corpus query", "text", HEADED, many=False, private=True),
        Field("status", "Status", "choice", entry, many=False, choices=STATUSES, private=True),
        Field("assignee", "Assigned to", "choice", entry, many=False, private=True),
        Field("comment", "Private comment", "text", anywhere, private=True),
    ]
    return Schema({field.name: replace(field, role=field.name) for field in fields})
