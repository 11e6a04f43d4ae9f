"""Encrypting a corpus, and changing or remembering its passwords."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QLineEdit

from lexapp.corpus.keys import check_passwords
from lexapp.errors import LexappError
from lexapp.messages import Message, together, tr
from lexapp.progress import Progress
from lexapp.ui import menus
from lexapp.ui.corpus.source import CorpusSource
from lexapp.ui.dialogs import FormDialog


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

    def typed(self, *, required: bool) -> tuple[str, str]:
        """The owner's and the reader's. What is wrong with them is said while the dialog is still open."""
        owner, reader = self._owner.text(), self._reader.text()
        if owner != self._again.text():
            raise LexappError(tr("The two passwords differ. Type them again."))
        if owner or required:
            check_passwords(owner, reader or None)
        return owner, reader


class Encryption(QObject):
    def __init__(self, source: CorpusSource) -> None:
        super().__init__(source)
        self._source, self._workspace = source, source.workspace
        add = self._workspace.commands.add
        self._encrypt = add(menus.ENCRYPT_CORPUS, self._ask_passwords)
        self._decrypt = add(menus.DECRYPT_CORPUS, self._ask_decrypt)
        self._lock = add(menus.LOCK_CORPUS, lambda: source.corpora.lock(source.required_link()))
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
        from lexapp.project.corpora.changing import change_passwords, encrypt

        corpora, link = self._source.corpora, self._source.required_link()
        old = self._source.required().keys
        note = tr(
            "A lost password cannot be recovered. A reader can search and take examples, but cannot export "
            "or decrypt. That only deters: to keep someone out, give them no password."
        )
        dialog = FormDialog(self._workspace.window, tr("Change passwords") if old else tr("Encrypt"), note)
        passwords = NewPasswords(dialog, tr("Leave empty to keep it") if old else "")
        no_reader = dialog.add("", QCheckBox(tr("Remove the reader's password")))
        dialog.form.setRowVisible(no_reader, bool(old and old.lock.reader_slot))

        def save() -> None:
            owner, reader = passwords.typed(required=not old)
            if not old:
                work = partial(encrypt, corpora, link, owner, reader or None)
                self._run(
                    tr("Encrypting"),
                    work,
                    tr("The corpus is encrypted."),
                    tr("The corpus has not been encrypted."),
                )
                return
            change = partial(
                change_passwords,
                corpora,
                link,
                owner=owner or None,
                reader=reader or None,
                no_reader=no_reader.isChecked(),
            )
            self._run(
                tr("Changing passwords"),
                lambda progress: change(progress=progress),
                tr("The passwords have been changed."),
            )

        dialog.finish(tr("Save"), save)

    def _ask_decrypt(self) -> None:
        from lexapp.project.corpora.changing import decrypt

        work = partial(decrypt, self._source.corpora, self._source.required_link())
        note = tr("Anyone who has the corpus's file will be able to read it.")
        FormDialog(self._workspace.window, tr("Decrypt"), note).finish(
            tr("Decrypt"),
            partial(self._run, tr("Decrypting"), work, tr("The corpus is no longer encrypted.")),
        )

    def _run(
        self, title: Message, work: Callable[[Progress], None], done: Message, undone: Message | None = None
    ) -> None:
        """`undone` is said if another job stood in the way."""
        from lexapp.corpus.errors import BusyError

        workspace = self._workspace

        def failed(error: LexappError | OSError) -> None:
            if undone and isinstance(error, BusyError):
                error = LexappError(together(undone, error.message, by=" "))
            workspace.report(error)

        workspace.query(title=title).start(work, lambda _: workspace.tell(done), failed)
