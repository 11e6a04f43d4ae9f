"""Undo and Redo: one history, of changes to the dictionary and to its corpora."""

from dataclasses import dataclass

from lexapp.dictionary import Change
from lexapp.dictionary.steps import UndoStep
from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent
from lexapp.project.opened import OpenProject


@dataclass(frozen=True)
class Stepped:
    """What to tell the user, whether anything was undone or redone, and what changed in the dictionary."""

    message: Message
    done: bool
    change: Change


def undo(project: OpenProject, progress: Progress = silent) -> Stepped:
    """LexappError if the step's corpus is locked or missing. The step then stays, to be tried again."""
    return _step(project, False, progress)


def redo(project: OpenProject, progress: Progress = silent) -> Stepped:
    return _step(project, True, progress)


def next_step(project: OpenProject, redo: bool = False) -> UndoStep | None:
    return project.dictionary.next_step(redo)


def must_open_corpus(project: OpenProject, step: UndoStep) -> bool:
    """Whether the step is in a corpus that is not open, which may take a while."""
    return step.outside is not None and not project.corpora.is_open(step.outside.get("corpus", ""))


def _step(project: OpenProject, redo: bool, progress: Progress) -> Stepped:
    if not (step := next_step(project, redo)):
        return _nothing(tr("There is nothing to redo.") if redo else tr("There is nothing to undo."))
    if step.outside is not None:
        return _step_in_corpus(project, step, redo)
    change = project.dictionary.undo(progress, redo)
    if change.notice:
        return Stepped(change.notice, bool(change), change)
    return Stepped(_done(step, redo), True, change) if change else _nothing(_overtaken(step))


def _step_in_corpus(project: OpenProject, step: UndoStep, redo: bool) -> Stepped:
    """Redoing takes back what undoing wrote, so a step always names the batches to take back next."""
    assert step.outside is not None
    if not (link := project.corpora.link(step.outside.get("corpus", ""))):
        project.dictionary.drop_step(step)
        return _nothing(
            tr("“{label}” stays, because the project no longer uses that corpus.", label=step.label)
        )
    try:
        edits = project.corpora.open(link).edits
    except LexappError as error:
        raise type(error)(
            tr("“{label}” needs its corpus. {problem}", label=step.label, problem=error.message)
        ) from error
    with edits.recording() as batches:
        changed, left = edits.revert(step.outside["batches"])
    if not changed:
        project.dictionary.drop_step(step)
        return _nothing(_overtaken(step))
    project.dictionary.pass_outside_step(step, {**step.outside, "batches": batches})
    project.corpora.tell_watchers("edited", link)
    if not left:
        message = _done(step, redo)
    elif redo:
        message = tr("Redone in part: {label}. The rest has been changed again since.", label=step.label)
    else:
        message = tr("Undone in part: {label}. The rest has been changed again since.", label=step.label)
    return Stepped(message, True, Change(""))


def _done(step: UndoStep, redo: bool) -> Message:
    return tr("Redone: {label}", label=step.label) if redo else tr("Undone: {label}", label=step.label)


def _overtaken(step: UndoStep) -> Message:
    return tr("Nothing was changed: later changes have taken the place of “{label}”.", label=step.label)


def _nothing(message: Message) -> Stepped:
    return Stepped(message, False, Change(""))
