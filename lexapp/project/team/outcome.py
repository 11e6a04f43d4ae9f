"""What a merge or a sync did, and saying it."""

from collections import Counter
from dataclasses import dataclass, field

from lexapp.dictionary.merge.intake import Arrivals
from lexapp.messages import Message, isolated, plural, together, tr
from lexapp.project.team.locks import Company


@dataclass
class Outcome:
    report: Arrivals = field(default_factory=Arrivals)
    # Revisions that went to the server.
    sent: int = 0
    # Corrections, tagged sentences and other edits of corpora that came in.
    corrections: int = 0
    # All that are open now, not only the new ones.
    conflicts: int = 0
    warnings: list[Message] = field(default_factory=list)
    company: Company = field(default_factory=Company)

    def lines(self) -> list[Message]:
        """What came in and from whom, what went out, and what is left to do."""
        lines = [_from(author, counts) for author, counts in self.report.by_author().items()]
        if self.report.media:
            lines.append(tr("Pictures and sounds: {0:,}.", self.report.media))
        if self.corrections:
            lines.append(tr("Corrections and tagged sentences: {0:,}.", self.corrections))
        if self.report.unreadable:
            lines.append(tr("Unreadable changes left out: {0:,}.", self.report.unreadable))
        if not lines:
            lines.append(tr("Nothing new came in."))
        if self.sent:
            lines.append(tr("Changes sent: {0:,}.", self.sent))
        if self.conflicts:
            lines.append(tr("Conflicts to settle: {0:,}.", self.conflicts))
        return lines + self.warnings


def _from(author: str, counts: Counter[str]) -> Message:
    parts = {
        "new": plural("{count:,} new", "{count:,} new", counts["new"]),
        "changed": plural("{count:,} changed", "{count:,} changed", counts["changed"]),
        "deleted": plural("{count:,} deleted", "{count:,} deleted", counts["deleted"]),
        "other": plural(
            "{count:,} change to settings or marks", "{count:,} changes to settings or marks", counts["other"]
        ),
    }
    listed = together(*(part for what, part in parts.items() if counts[what]), by=", ")
    return tr("From {author}: {counts}.", author=isolated(author), counts=listed)
