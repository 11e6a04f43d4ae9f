"""Undoing and redoing a step, never at the cost of a colleague's work.

The user's own step is reversed by new revisions, which leave standing whatever others have changed since.
A merge is never reversed, for that would delete the colleague's work wherever the reversal went. Its
revisions are set aside in this copy, which is possible only until the team's server has them.
"""

from lexapp.dictionary import heads
from lexapp.dictionary.bodies import encode
from lexapp.dictionary.combining import combine
from lexapp.dictionary.kinds import DECISION
from lexapp.dictionary.steps import Move, UndoStep
from lexapp.dictionary.store import Store
from lexapp.errors import LexappError
from lexapp.messages import Message, plural, tr
from lexapp.progress import Progress

_UNDONE = encode({"undone": True})


def travel(store: Store, step: UndoStep, redo: bool, progress: Progress) -> None:
    """In a transaction that is not undoable."""
    if step.outside is not None:
        raise LexappError(
            tr("“{label}” changed a corpus. Undo or redo it through the project.", label=step.label)
        )
    stage = tr("Redo: {label}", label=step.label) if redo else tr("Undo: {label}", label=step.label)
    change = store.spare_merges()
    change.label = stage
    if step.is_shared_merge:
        store.steps.drop(step.number)
        change.label = change.notice = tr(
            "“{label}” can no longer be undone: it has been synced, so the team has that work too.",
            label=step.label,
        )
        return
    store.steps.turn(step.number)
    moves = store.steps.moves(step.number)
    is_merge = not all(move.written for move in moves)
    disputed = heads.records_in_conflict(store)
    kept = 0
    for done, move in enumerate(moves):
        if done % 500 == 0:
            progress(stage, done / len(moves))
        if not is_merge:
            if not _rewrite(store, move, redo):
                kept += 1
            elif move.record in disputed:
                _decide_own_conflicts(store, move, redo)
        elif redo:
            # What was written while the merge was set aside must outlast its next undoing.
            store.steps.set_before(step.number, *store.locate(move.kind, move.record))
            heads.reinstate(store, move.kind, move.record, move.after)
        else:
            heads.withdraw(store, move.kind, move.record, move.before)
    if kept:
        change.notice = _partly(step.label, kept, redo)


def _rewrite(store: Store, move: Move, redo: bool) -> bool:
    """Returns whether no later change stood in the way."""
    start, end = (move.before, move.after) if redo else (move.after, move.before)
    row, head = store.locate(move.kind, move.record)
    now, body = (store.revisions.body(heads.unrepaired(store, seq)) for seq in (head, end))
    was = now if start == head else store.revisions.body(heads.unrepaired(store, start))
    if was != now and move.kind != "entry" and store.kinds[move.kind].itemised:
        was, now, body = (side or b"{}" for side in (was, now, body))
    if was is None and now is not None:
        return now == body
    body, clashes = combine(store.kinds, move.kind, move.record, was, now, body, prefer_first=True)
    if store.write(move.kind, move.record, body):
        store.changed(row, move.kind, move.record)
    return not clashes


def _decide_own_conflicts(store: Store, move: Move, redo: bool) -> None:
    """Undoing an edit that contradicted another's ends the conflict, and redoing it opens that again."""
    was, now = (_UNDONE, None) if redo else (None, _UNDONE)
    for conflict in heads.conflicts_between(store, move.kind, move.record, move.before, move.after):
        record = f"{DECISION.name}/{conflict}"
        if store.read(record) == was:
            store.write(DECISION.name, record, now)


def _partly(label: str, kept: int, redo: bool) -> Message:
    if redo:
        return plural(
            "“{label}” was redone, except in {count:,} place that a colleague has changed since.",
            "“{label}” was redone, except in {count:,} places that colleagues have changed since.",
            kept,
            label=label,
        )
    return plural(
        "“{label}” was undone, except in {count:,} place that a colleague has changed since.",
        "“{label}” was undone, except in {count:,} places that colleagues have changed since.",
        kept,
        label=label,
    )
