"""Bringing a dictionary file into a project, as one undo step."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path, PureWindowsPath
from typing import Literal, get_args
from urllib.parse import unquote

from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.editing import language_of
from lexapp.dictionary.media import PICTURES, SOUNDS
from lexapp.dictionary.replacing import mapped
from lexapp.dictionary.standard import standard_schema
from lexapp.dictionary.updating import own_id, updated
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.formats.incoming import Incoming
from lexapp.formats.package import Package
from lexapp.formats.recognising import opened
from lexapp.formats.registry import FORMATS
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.exchange.import_links import Links
from lexapp.project.opened import OpenProject, language_code

Mode = Literal["update", "add", "skip"]
_SURVEYED = 300
_PHONETIC = re.compile(r"(?i)(?:fon)?ipa$|audio$|^zxx-zxxx")


@dataclass(frozen=True)
class Choices:
    # What becomes of an entry that the project already has.
    mode: Mode = "update"
    language: str = ""
    mapping: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.mode not in get_args(Mode):
            raise LexappError(tr("“{mode}” is none of update, add and skip.", mode=self.mode))
        object.__setattr__(self, "language", self.language and language_code(self.language))


@dataclass
class ImportResult:
    format: str
    languages: list[str]
    # added, updated, unchanged, skipped, deleted, unresolved, media, missing media
    counts: Counter[str] = field(default_factory=Counter)
    new_fields: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        wording = {
            "added": "Entries added",
            "updated": "Entries updated",
            "unchanged": "Entries that were already there",
            "skipped": "Entries skipped",
            "deleted": "Entries that the file marks as deleted",
            "unresolved": "References that lead to no entry, kept as text",
            "media": "Pictures and sounds copied",
            "missing media": "Pictures and sounds that were not beside the file",
        }
        lines = [
            f"{text}: {self.counts[key]:,}"
            for key, text in wording.items()
            if self.counts[key] or key == "added"
        ]
        lines += [f"New fields: {', '.join(self.new_fields)}"] * bool(self.new_fields)
        return lines + ["The file does not say its language, so it is imported as “und” (undetermined)."] * (
            self.languages[0] == "und"
        )


@dataclass(frozen=True)
class ImportPreview:
    """How the start of a file is read, and what would become of it."""

    report: ImportResult
    schema: Schema
    entries: list[Node]
    # Name in the file -> field.
    mapping: dict[str, str]


def _incoming(
    package: Package, dictionary: Dictionary | None, choices: Choices, progress: Progress
) -> Incoming:
    if not dictionary:
        return Incoming(package, standard_schema(), choices.mapping, progress=progress)
    return Incoming(
        package,
        dictionary.schema,
        choices.mapping,
        dictionary.document("imported", FORMATS[package.format].family) or {},
        dictionary.get,
        progress,
    )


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


class _Import:
    def __init__(
        self, package: Package, dictionary: Dictionary | None, choices: Choices, progress: Progress
    ) -> None:
        self.dictionary, self.choices = dictionary, choices
        self.incoming = _incoming(package, dictionary, choices, progress)
        self.has_entries = bool(dictionary and dictionary.index.languages())
        self._read = FORMATS[package.format].read(self.incoming)
        self.sample = list(islice(self._read, _SURVEYED))
        own = (
            [code for code in dictionary.languages if code != "und" or self.has_entries] if dictionary else []
        )
        found = _languages(self.incoming, self.sample, choices.language, own)
        self.report = ImportResult(package.format, found)
        self.languages = list(dict.fromkeys([*own, *found]))
        self._claimed: set[str] = set()
        self._defaults: dict[tuple[str, str], str] = {}

    def entries(self) -> Iterator[Node]:
        return map(self._in_languages, chain(self.sample, self._read))

    def _in_languages(self, entry: Node) -> Node:
        """The entry on its side of the dictionary, with the headword in that language first."""
        if self.report.format == "xml" or entry.id in self.incoming.edited:
            return entry
        schema, side = self.incoming.schema, self.report.languages[0]
        heads = schema.having(entry, "headword")
        codes = [node.language or entry.language for node in heads] or [entry.language]
        if side not in codes and codes[0] in self.report.languages[1:] and not self.choices.language:
            side = codes[0]
        if len(heads) > 1 and side in codes[1:] and (main := heads[codes.index(side)]).text:
            entry = entry.with_children([main, *(child for child in entry.children if child is not main)])
        if self.report.format == "lift":
            return entry._replace(language=side)

        def spoken(node: Node) -> Node:
            if (key := (node.field, side)) not in self._defaults:
                self._defaults[key] = (
                    language_of(schema[node.field], side, self.languages)
                    if schema.role(node) != "note"
                    else ""
                )
            return (
                node._replace(language=self._defaults[key])
                if self._defaults[key] and not node.language
                else node
            )

        return mapped(entry, spoken)._replace(language=side)

    def outcome(self, entry: Node) -> tuple[str, Node | None]:
        """What becomes of an entry, and what is to be stored."""
        if not self.dictionary or not self.has_entries or not (found := self._match(self.dictionary, entry)):
            self._claimed.update([entry.id] * self.has_entries)
            return "added", entry
        old, same_record = found
        new = (
            entry
            if entry.id in self.incoming.edited
            else updated(self.incoming.schema, old, entry, same_record)
        )
        if _content(new) == _content(old):
            result: tuple[str, Node | None] = "unchanged", None
        elif self.choices.mode == "add":
            result = "added", entry.copied() if entry.id == old.id else entry
        else:
            result = ("updated", new) if self.choices.mode == "update" else ("skipped", None)
        self._claimed.add(result[1].id if result[1] else old.id)
        return result

    def _match(self, dictionary: Dictionary, entry: Node) -> tuple[Node, bool] | None:
        schema, imported = self.incoming.schema, entry.attributes.get("id", "")
        headword = schema.headword(entry)
        ids = (
            [entry.id, own_id(imported), *dictionary.index.holders("id", imported)]
            if imported
            else [entry.id]
        )
        for old in dictionary.entries(each for each in ids if each not in self._claimed and "/" not in each):
            # Two dictionaries may both have an entry 1.
            if len(imported) > 20 or not imported or schema.headword(old) == headword:
                return old, True
        ids = [
            each for each in dictionary.index.homonyms(entry.language, headword) if each not in self._claimed
        ]
        classes, alike = set(schema.parts_of_speech(entry)), []
        for old in dictionary.entries(ids):
            if _content(updated(schema, old, entry, False)) == _content(old):
                return old, False
            theirs = set(schema.parts_of_speech(old))
            if not (imported and "id" in old.attributes) and (
                not classes or not theirs or _same_class(classes, theirs)
            ):
                alike.append(old)
        return (alike[0], False) if alike else None


def _same_class(one: set[str], other: set[str]) -> bool:
    from lexapp.project.tags import universal_tag

    return not {universal_tag(name) or name for name in one}.isdisjoint(
        universal_tag(name) or name for name in other
    )


def _content(entry: Node) -> list[tuple[str, str]]:
    return [(node.field, node.attributes.get("target") or node.text) for node in entry.walk() if node.text]


def preview(
    path: Path, dictionary: Dictionary | None, choices: Choices, progress: Progress = silent
) -> ImportPreview:
    with opened(path) as package:
        job = _Import(package, dictionary, choices, progress)
        entries = list(islice(job.entries(), _SURVEYED))
        job.report.counts.update(job.outcome(entry)[0] for entry in entries)
        return ImportPreview(job.report, job.incoming.schema, entries, job.incoming.met)


def import_file(
    path: Path, choices: Choices, project: OpenProject, progress: Progress = silent
) -> ImportResult:
    dictionary = project.dictionary
    with (
        opened(path) as package,
        dictionary.transaction(tr("Import {name}", name=path.name), progress=progress),
    ):
        job, before = _Import(package, dictionary, choices, progress), dictionary.schema
        incoming, counts = job.incoming, job.report.counts
        _take_settings(job, dictionary)
        links, media, stored_schema = Links(dictionary, package.format), dict[str, list[str]](), None
        for entry in job.entries():
            if incoming.schema is not stored_schema:
                dictionary.put_schema(stored_schema := incoming.schema)
            outcome, new = job.outcome(links.resolved(entry) if job.has_entries else entry)
            counts[outcome] += 1
            if new:
                for node in links.note(dictionary.put(new)):
                    media.setdefault(node.text, []).append(new.id)
        counts["unresolved"] = links.finish(incoming.references, progress)
        counts["deleted"] = len(incoming.deleted)
        for name in filter(None, incoming.deleted) if choices.mode == "update" and job.has_entries else ():
            for entry_id in dictionary.index.holders("id", name):
                dictionary.delete(entry_id)
        _take_schema(job, dictionary)
        if incoming.kept:
            dictionary.put_document("imported", FORMATS[package.format].family, incoming.kept)
        _copy_media(package, dictionary, media, counts)
        job.report.new_fields = [
            field.label for name, field in dictionary.schema.fields.items() if name not in before.fields
        ]
    return job.report


def import_as_project(
    path: Path, choices: Choices, target: Path, progress: Progress = silent
) -> ImportResult:
    """The project appears only if the import succeeds."""
    target = target.absolute()
    if target.exists():
        raise LexappError(tr("{path} already exists. Choose another name.", path=target))
    with replacing(target) as draft:
        Dictionary.create(draft, ["und"], target.stem).close()
        with closing(Dictionary(target, copy=draft)) as dictionary:
            dictionary.database.execute("PRAGMA synchronous=OFF")
            dictionary.database.execute("PRAGMA cache_size=-400000")
            with dictionary.transaction(tr("Import"), undoable=False):
                return import_file(path, choices, OpenProject(dictionary), progress)


def _take_settings(job: _Import, dictionary: Dictionary) -> None:
    incoming = job.incoming
    for (kind, key), data in incoming.documents.items():
        if kind != "schema" and dictionary.document(kind, key) is None:
            dictionary.put_document(kind, key, data)
    if not job.has_entries and (whole := incoming.documents.get(("schema", ""))):
        incoming.schema = Schema.from_data(whole)
    elif not job.has_entries:
        translated = len(job.languages) > 1 or any(
            incoming.schema.below(entry, "translation") for entry in job.sample
        )
        for name in ("translation", "example_translation"):
            incoming.schema = incoming.schema.changing(name, prompted=translated)
    title = incoming.title.strip() if dictionary.languages == ["und"] and not job.has_entries else ""
    dictionary.update_settings(languages=job.languages or ["und"], title=title or dictionary.title)


def _take_schema(job: _Import, dictionary: Dictionary) -> None:
    """A first import's own parts of speech and labels take the place of the standard lists."""
    schema = job.incoming.schema
    for name, values in job.incoming.choices.items():
        if values:
            field = schema[name]
            used = {value: short for value, short in field.choices.items() if value in values}
            listed = field.choices if job.has_entries or field.role not in ("pos", "label") else used
            schema = schema.with_field(
                replace(
                    field,
                    choices={
                        **listed,
                        **{value: listed.get(value) or short for value, short in values.items()},
                    },
                )
            )
    dictionary.put_schema(schema)


def _copy_media(
    package: Package, dictionary: Dictionary, named: Mapping[str, list[str]], counts: Counter[str]
) -> None:
    files = (
        {PureWindowsPath(name).name.casefold(): source for name, source in package.beside().items()}
        if named
        else {}
    )
    for name, entry_ids in named.items():
        short = PureWindowsPath(name).name
        source = files.get(short.casefold()) or files.get(unquote(short).casefold())
        if not source or source.suffix not in PICTURES + SOUNDS:
            counts["missing media"] += not dictionary.media.path(name)
            continue
        counts["media"] += 1
        if (kept := dictionary.media.add(short, source.read())) != short:
            for entry in dictionary.entries(entry_ids):
                dictionary.put(mapped(entry, partial(_renamed, dictionary.schema, name, kept)))


def _renamed(schema: Schema, old: str, new: str, node: Node) -> Node:
    return node.with_text(new) if node.text == old and schema[node.field].kind == "media" else node
