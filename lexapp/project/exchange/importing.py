"""Bringing a dictionary file into a project, as one undo step."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Literal, get_args

from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.creating import new_project
from lexapp.dictionary.merge.concurrent import edit_from
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.past import import_label
from lexapp.dictionary.standard import standard_schema
from lexapp.errors import LexappError
from lexapp.formats.incoming import Edit, Incoming
from lexapp.formats.kinds import IMPORTED, RECEIPT
from lexapp.formats.package import Package
from lexapp.formats.recognising import opened
from lexapp.formats.registry import FORMATS
from lexapp.formats.unmarking import Unmarking
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent
from lexapp.project.exchange.import_languages import Languages
from lexapp.project.exchange.import_links import Links
from lexapp.project.exchange.import_media import copy_media
from lexapp.project.exchange.matching import Matching
from lexapp.project.opened import OpenProject, language_code
from lexapp.revisions.ids import new_id

Mode = Literal["update", "add", "skip"]
_SURVEYED = 300
_NAMED = 20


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
    # By the keys that `lines` has.
    counts: Counter[str] = field(default_factory=Counter)
    new_fields: list[str] = field(default_factory=list)
    # The headwords of entries in which one thing was changed both here and in the file.
    contested: list[str] = field(default_factory=list)

    def lines(self) -> list[Message]:
        counts = self.counts
        wording = {
            "added": tr("Entries added: {:,}", counts["added"]),
            "updated": tr("Entries updated: {:,}", counts["updated"]),
            "unchanged": tr("Entries that were already there: {:,}", counts["unchanged"]),
            "stale": tr(
                "Entries changed here since the file was made, which stay as they are: {:,}", counts["stale"]
            ),
            "gone": tr(
                "Entries deleted or merged here since the file was made, which stay so: {:,}", counts["gone"]
            ),
            "contested": tr(
                "Entries changed both here and in the file, with both texts kept: {count:,} ({headwords})",
                count=counts["contested"],
                headwords=", ".join(self.contested[:_NAMED] + (["…"] if self.contested[_NAMED:] else [])),
            ),
            "conflicts": tr("New conflicts for you to settle: {:,}", counts["conflicts"]),
            "skipped": tr("Entries skipped: {:,}", counts["skipped"]),
            "deleted": tr("Entries that the file marks as deleted: {:,}", counts["deleted"]),
            "unresolved": tr("References that lead to no entry, kept as text: {:,}", counts["unresolved"]),
            "media": tr("Pictures and sounds copied: {:,}", counts["media"]),
            "missing media": tr(
                "Pictures and sounds that were not beside the file: {:,}", counts["missing media"]
            ),
        }
        lines = [line for key, line in wording.items() if counts[key] or key == "added"]
        if self.new_fields:
            lines.append(tr("New fields: {labels}", labels=", ".join(self.new_fields)))
        if self.languages[0] == "und":
            lines.append(tr("The file does not say its language, so it is imported as “und” (undetermined)."))
        return lines


@dataclass(frozen=True)
class ImportPreview:
    """How the start of a file is read, and what would become of it."""

    report: ImportResult
    schema: Schema
    entries: list[Node]
    # Name in the file -> field.
    mapping: dict[str, str]


class _Import:
    def __init__(
        self, package: Package, dictionary: Dictionary | None, choices: Choices, progress: Progress
    ) -> None:
        self.choices = choices
        self.format = FORMATS[package.format]
        # The project, if it has entries to match the file's with.
        self.existing = dictionary if dictionary and dictionary.index.languages() else None
        self.incoming = Incoming(
            package,
            dictionary.schema if dictionary else standard_schema(),
            choices.mapping,
            (dictionary.read(IMPORTED, self.format.family) if dictionary else None) or {},
            self.existing,
            progress,
        )
        self._unmarking = Unmarking(self.incoming)
        self._read = self.format.read(self.incoming)
        self._start = list(islice(self._read, _SURVEYED))
        self.sample = [each.entry if isinstance(each, Edit) else each for each in self._start]
        own = [code for code in dictionary.languages if code != "und" or self.existing] if dictionary else []
        self.languages = Languages(self.incoming, self.format, self.sample, choices.language, own)
        self.report = ImportResult(package.format, self.languages.of_file)
        self.links = Links(dictionary, self.format) if dictionary else None
        self._matching = self.existing and Matching(
            self.existing, self.incoming, self.format, self.languages.entry
        )

    def outcomes(self) -> Iterator[tuple[str, Node | Edit]]:
        """What becomes of each of the file's entries: one to add, or an edit of one that the project has."""
        for read in chain(self._start, self._read):
            if isinstance(read, Edit):
                yield self._outcome(self._completed(read), read.entry)
                continue
            entry = read if self.format.exact else self._unmarking.entry(read)
            entry = self.languages.entry(self.incoming.schema, entry)
            if not self._matching:
                yield "added", entry
            elif edit := self._matching.edit(entry, self._linked):
                yield self._outcome(edit, entry)
            else:
                self._matching.claim(entry.id)
                yield "added", entry

    def _linked(self, entry: Node) -> Node:
        return self.links.resolved(entry) if self.links else entry

    def _completed(self, edit: Edit) -> Edit:
        if edit.entry is edit.base:
            return edit
        old = frozenset(node.id for node in edit.base.walk())
        return replace(edit, entry=self.languages.spoken(self.incoming.schema, edit.entry, old))

    def _outcome(self, edit: Edit, as_read: Node) -> tuple[str, Node | Edit]:
        assert self.existing
        current = self.existing.get(edit.base.id)
        if self.choices.mode == "update" and edit.contested:
            self.report.counts["contested"] += 1
            self.report.contested.append(self.incoming.schema.headword(edit.entry))
        if edit.entry == edit.base and current == edit.base:
            return "unchanged", edit
        if self.choices.mode == "add":
            return "added", as_read.copied() if as_read.id == edit.base.id else as_read
        if edit.entry == edit.base:
            return "stale" if current else "gone", edit
        return "updated" if self.choices.mode == "update" else "skipped", edit


class _Storing:
    """Until an entry is stored nothing else is, so that a file without news changes nothing at all."""

    def __init__(self, job: _Import, dictionary: Dictionary, links: Links) -> None:
        self._job = job
        self._dictionary = dictionary
        self._links = links
        self._schema: Schema | None = None
        self._conflicts: set[str] = set()
        self._receipts: list[str] = []
        self._media: dict[str, list[str]] = {}
        if not job.existing:
            self._begin()

    def _begin(self) -> None:
        if self._schema is None:
            self._conflicts = {conflict.id for conflict in open_conflicts(self._dictionary)}
            _take_settings(self._job, self._dictionary)
        if self._job.incoming.schema is not self._schema:
            self._schema = self._job.incoming.schema
            self._dictionary.put_schema(self._schema)

    def add(self, entry: Node) -> None:
        self._begin()
        self._note(self._dictionary.put(entry), set())

    def edit(self, edit: Edit) -> None:
        self._begin()
        dictionary = self._dictionary
        old = {node.id for node in edit.base.walk()}
        entry = edit.entry
        if dictionary.get(entry.id) == edit.base:
            self._note(dictionary.put(entry), old)
        else:
            self._note(edit_from(dictionary, edit.base, entry), old)
        self._receipts += edit.receipts

    def _note(self, entry: Node, old: set[str]) -> None:
        for node in self._links.note(entry):
            if node.id not in old:
                self._media.setdefault(node.text, []).append(entry.id)

    def finish(self, progress: Progress) -> None:
        job = self._job
        dictionary = self._dictionary
        incoming = job.incoming
        counts = job.report.counts
        counts["unresolved"] = self._links.finish(incoming.references, bool(job.existing), progress)
        counts["deleted"] = len(incoming.deleted)
        for name in filter(None, incoming.deleted) if job.choices.mode == "update" and job.existing else ():
            for entry_id in dictionary.index.holders("id", name):
                self._begin()
                dictionary.delete(entry_id)
        if self._schema is None:
            return
        _take_schema(job, dictionary)
        if incoming.kept:
            dictionary.write(IMPORTED, job.format.family, incoming.kept)
        if self._receipts:
            dictionary.write(RECEIPT, new_id(), {"edits": self._receipts})
        copy_media(incoming.package, dictionary, self._media, counts)
        counts["conflicts"] = sum(
            conflict.id not in self._conflicts for conflict in open_conflicts(dictionary)
        )


def preview(
    path: Path, dictionary: Dictionary | None, choices: Choices, progress: Progress = silent
) -> ImportPreview:
    with opened(path) as package:
        job = _Import(package, dictionary, choices, progress)
        outcomes = list(islice(job.outcomes(), _SURVEYED))
        job.report.counts.update(outcome for outcome, _ in outcomes)
        # What would change comes first.
        outcomes.sort(key=lambda pair: pair[0] not in ("added", "updated"))
        entries = [each.entry if isinstance(each, Edit) else each for _, each in outcomes]
        return ImportPreview(job.report, job.incoming.schema, entries, job.incoming.met)


def import_file(
    path: Path, choices: Choices, project: OpenProject, progress: Progress = silent
) -> ImportResult:
    """Take in what the file says that is new. Nothing that was done since it was exported is undone."""
    dictionary = project.dictionary
    with (
        opened(path) as package,
        dictionary.transaction(import_label(path.name), progress=progress) as change,
    ):
        before = dictionary.schema
        job = _Import(package, dictionary, choices, progress)
        assert job.links
        storing = _Storing(job, dictionary, job.links)
        for outcome, what in job.outcomes():
            job.report.counts[outcome] += 1
            if isinstance(what, Node):
                storing.add(what.copied() if what.id in change.entries else what)
            elif outcome == "updated":
                storing.edit(what)
        storing.finish(progress)
        new_fields = (field for name, field in dictionary.schema.fields.items() if name not in before.fields)
        job.report.new_fields = [field.label for field in new_fields]
    return job.report


def import_as_project(
    path: Path, choices: Choices, target: Path, progress: Progress = silent
) -> ImportResult:
    """The project appears only if the import succeeds."""
    target = target.absolute()
    if target.exists():
        raise LexappError(tr("{path} already exists. Choose another name.", path=target))
    with (
        new_project(target, ["und"]) as dictionary,
        dictionary.transaction(import_label(path.name), undoable=False),
    ):
        return import_file(path, choices, OpenProject(dictionary), progress)


def _take_settings(job: _Import, dictionary: Dictionary) -> None:
    incoming = job.incoming
    for (kind, key), data in incoming.documents.items():
        if kind != "schema":
            dictionary.add_stored_document(kind, key, data)
    if not job.existing and (whole := incoming.documents.get(("schema", ""))):
        incoming.schema = Schema.from_data(whole)
    elif not job.existing:
        translated = len(job.languages.of_project) > 1 or any(
            incoming.schema.below(entry, "translation") for entry in job.sample
        )
        for name in ("translation", "example_translation"):
            incoming.schema = incoming.schema.changing(name, prompted=translated)
    title = incoming.title.strip() if dictionary.languages == ["und"] and not job.existing else ""
    dictionary.update_settings(languages=job.languages.of_project or ["und"], title=title or dictionary.title)


def _take_schema(job: _Import, dictionary: Dictionary) -> None:
    """A first import's own parts of speech and labels take the place of the standard lists."""
    schema = job.incoming.schema
    for name, values in job.incoming.choices.items():
        if values:
            field = schema[name]
            used = {value: short for value, short in field.choices.items() if value in values}
            listed = field.choices if job.existing or field.role not in ("pos", "label") else used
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
