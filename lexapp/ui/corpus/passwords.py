"""Encrypting a corpus, and changing or remembering its passwords."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QLineEdit

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.taggers.models import reseal_derived
from lexapp.ui import menus
from lexapp.ui.corpus.source import CorpusSource
from lexapp.ui.dialogs import FormDialog

if TYPE_CHECKING:
    from lexapp.corpus import Keys


def password_box(hint: str = "") -> QLineEdit:
    return QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText=hint)


class NewPasswords(QObject):
    """Rows of a form."""

    def __init__(self, dialog: FormDialog, hint: str = "") -> None:
        super().__init__(dialog)
        self._form = dialog.form
        self._owner = dialog.add(
            tr("Owner's password"), password_box(hint or tr("If it is lost, so is the corpus"))
        )
        self._again = dialog.add(tr("The same again"), password_box())
        self._reader = dialog.add(
            tr("Reader's password"),
            password_box(hint or tr("Optional: lets staff search, but not export")),
        )

    def show(self, shown: bool) -> None:
        for box in (self._owner, self._again, self._reader):
            self._form.setRowVisible(box, shown)

    def keys(self, old: "Keys | None") -> "Keys":
        from lexapp.corpus import Keys

        owner, reader = self._owner.text(), self._reader.text()
        if owner != self._again.text():
            raise LexappError(tr("The two passwords differ. Type them again."))
        keys = Keys.create(owner) if not old else old.with_password(owner) if owner else old
        return keys.with_password(reader, owner=False) if reader else keys


def _change(path: Path, old: "Keys | None", new: "Keys | None", progress: Progress) -> None:
    from lexapp.corpus import change_keys

    change_keys(path, old, new, progress)


class Encryption(QObject):
    def __init__(self, source: CorpusSource) -> None:
        super().__init__(source)
        self._source, self._workspace = source, source.workspace
        add = self._workspace.commands.add
        self._encrypt = add(menus.ENCRYPT_CORPUS, self._ask_passwords)
        self._decrypt = add(menus.DECRYPT_CORPUS, self._ask_decrypt)
        self._lock = add(menus.LOCK_CORPUS, self._forget)
        source.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        corpus = self._source.corpus
        encrypted, owner = bool(corpus and corpus.encrypted), bool(corpus and corpus.is_owner)
        self._encrypt.setText(tr("Change passwords…") if encrypted else tr("Encrypt…"))
        self._encrypt.setEnabled(owner)
        self._decrypt.setEnabled(owner and encrypted)
        self._lock.setEnabled(encrypted)

    def _ask_passwords(self) -> None:
        old = self._source.required().keys
        note = tr(
            "A lost password cannot be recovered. A reader can search and take examples, but cannot export "
            "or decrypt. That only deters: to keep someone out, give them no password."
        )
        dialog = FormDialog(self._workspace.window, tr("Change passwords") if old else tr("Encrypt"), note)
        passwords = NewPasswords(dialog, tr("Leave empty to keep it") if old else "")
        no_reader = dialog.add("", QCheckBox(tr("Remove the reader's password")))
        dialog.form.setRowVisible(no_reader, bool(old and old.lock.reader_slot))
        dialog.finish(
            tr("Save"),
            lambda: self._convert(
                passwords.keys(old.without_reader() if old and no_reader.isChecked() else old)
            ),
        )

    def _ask_decrypt(self) -> None:
        note = tr("Anyone who has the corpus's file will be able to read it.")
        FormDialog(self._workspace.window, tr("Take the passwords off"), note).finish(
            tr("Decrypt"), partial(self._convert, None)
        )

    def _convert(self, new: "Keys | None") -> None:
        from lexapp.corpus.container import read_lock

        source, link, old = self._source, self._source.link, self._source.required().keys
        assert link

        def ended() -> None:
            # Cancel may have come too late, so the file says what happened.
            try:
                if read_lock(link.path) == (new and new.lock):
                    source.corpora.release(link, new)
                    reseal_derived(self._workspace.project, link.path, link.language, old, new)
            finally:
                source.reopen()

        source.release(link)
        job = self._workspace.query(title=tr("Rewriting the corpus"))
        job.start(partial(self._workspace.project.run, partial(_change, link.path, old, new)), lambda _: None)
        job.stopped.connect(partial(self._workspace.commands.run, ended))

    def _forget(self) -> None:
        from lexapp.corpus import passwords

        source, keys = self._source, self._source.required().keys
        if keys and source.link:
            passwords.forget(keys.lock)
            source.release(source.link)
            source.corpora.lock(source.link)
            source.reopen()
