"""Which entries a command is to work on."""

from lexapp.ui.drop_downs import DropDown
from lexapp.ui.workspace import Workspace


class EntryChoice(DropDown):
    def __init__(self, workspace: Workspace, first: str = "all") -> None:
        super().__init__(workspace.tr("Entries"))
        self._ids = {
            "listed": workspace.listed(),
            "selected": workspace.chosen(),
        }
        listed, selected = map(len, self._ids.values())
        self.offer(
            {
                "all": self.tr("All"),
                "listed": self.tr("Those in the list ({:,})").format(listed),
                "selected": self.tr("Those selected in it ({:,})").format(selected),
            }
        )
        self.choose(first)

    def ids(self) -> list[str] | None:
        """None stands for all."""
        return self._ids.get(self.key)
