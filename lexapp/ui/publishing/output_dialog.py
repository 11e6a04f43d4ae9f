"""A form whose action goes on to ask where to write."""

from contextlib import suppress

from lexapp.progress import Cancelled
from lexapp.ui.dialogs import FormDialog


class OutputDialog(FormDialog):
    """The action raises `Cancelled` if no place is chosen, and the form then stays as it is."""

    def _confirm(self) -> None:
        with suppress(Cancelled):
            super()._confirm()
