"""Which languages an imported file is in, and which of its texts are in each."""

import re
from collections import Counter

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.editing import language_of
from lexapp.dictionary.replacing import mapped
from lexapp.formats.declaration import Format
from lexapp.formats.incoming import Incoming

_PHONETIC = re.compile(r"(?i)(?:fon)?ipa$|audio$|^zxx-zxxx")


class Languages:
    def __init__(
        self, incoming: Incoming, chosen: Format, sample: list[Node], language: str, project: list[str]
    ) -> None:
        """`language` is that of the headwords, if the user named it."""
        self._format = chosen
        self._is_named = bool(language)
        self.of_file = _languages(incoming, sample, language, project)
        self.of_project = list(dict.fromkeys([*project, *self.of_file]))
        self._defaults: dict[tuple[str, str], str] = {}

    def entry(self, schema: Schema, entry: Node) -> Node:
        """The entry on its side of the dictionary, with the headword in that language first."""
        if self._format.exact:
            return entry
        side = self.of_file[0]
        heads = schema.having(entry, "headword")
        codes = [node.language or entry.language for node in heads] or [entry.language]
        if side not in codes and codes[0] in self.of_project and not self._is_named:
            side = codes[0]
        if len(heads) > 1 and side in codes[1:] and (main := heads[codes.index(side)]).text:
            entry = entry.with_children([main, *(child for child in entry.children if child is not main)])
        entry = entry._replace(language=side)
        return entry if self._format.states_languages else self.spoken(schema, entry, frozenset())

    def spoken(self, schema: Schema, entry: Node, except_ids: frozenset[str]) -> Node:
        """With its field's usual language for each text that has none."""
        side = entry.language

        def given(node: Node) -> Node:
            if node.language or node.id in except_ids:
                return node
            if (key := (node.field, side)) not in self._defaults:
                usual = language_of(schema[node.field], side, self.of_project)
                self._defaults[key] = "" if schema.role(node) == "note" else usual
            return node._replace(language=self._defaults[key]) if self._defaults[key] else node

        return mapped(entry, given)


def _languages(incoming: Incoming, sample: list[Node], chosen: str, project: list[str]) -> list[str]:
    """That of the headwords, then those translated into."""
    schema = incoming.schema
    heads = Counter(
        node.language or entry.language
        for entry in sample
        for node in schema.having(entry, "headword")
        if node.text
    )
    others = Counter(
        node.language
        for entry in sample
        for node in schema.below(entry, "translation", "definition", "example_translation")
    )
    written = [code for code, _ in heads.most_common() if code and not _PHONETIC.search(code)]
    first = chosen or next(iter([*incoming.languages, *written, *project]), "und")
    return list(
        dict.fromkeys(
            filter(
                None,
                [
                    first,
                    *incoming.languages[1:],
                    *(code for code, _ in others.most_common(4) if code not in written),
                ],
            )
        )
    )
