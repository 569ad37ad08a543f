"""What other features may use of this one."""

from PySide6.QtCore import QObject, Signal

from tilewright.editor.frame.workbench import Workbench


class Elements(QObject):
    asked = Signal(object)  # an element's id, or None
    asked_for_new = Signal()
    asked_for_charge = Signal(str)

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)

    def open(self, element_id: str | None = None) -> None:
        """Show the rulebook of the level in front, or else the pack's, at this element."""
        self.asked.emit(element_id)

    def open_charge(self, charge: str) -> None:
        self.asked_for_charge.emit(charge)

    def new(self) -> None:
        """The same, with the templates on offer."""
        self.asked_for_new.emit()
