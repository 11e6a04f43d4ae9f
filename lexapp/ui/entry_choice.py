"""Which entries a command is to work on."""

from lexapp.messages import tr
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.workspace import Workspace


class EntryChoice(DropDown):
    def __init__(self, workspace: Workspace, first: str = "all") -> None:
        super().__init__(tr("Entries"))
        self._ids = {
            "listed": workspace.selection.listed,
            "selected": workspace.selection.chosen,
        }
        listed, selected = map(len, self._ids.values())
        self.offer(
            {
                "all": tr("All"),
                "listed": tr("Those in the list ({:,})", listed),
                "selected": tr("Those selected in it ({:,})", selected),
            }
        )
        self.choose(first)

    def ids(self) -> list[str] | None:
        """None stands for all."""
        return self._ids.get(self.key)
