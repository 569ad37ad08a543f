"""What a feature sees of the editor."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QSettings

from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench.opening import Opening
from tilewright.editor.frame.workbench.rulebooks import Rulebooks
from tilewright.editor.frame.workbench.saving import Saving
from tilewright.editor.frame.workbench.state import WorkbenchState
from tilewright.editor.frame.workbench.window import MainWindow
from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Element
from tilewright.engine.rulebook import Rulebook

_Service = TypeVar("_Service")


class Workbench(WorkbenchState):
    """The open levels and pack, with the means to open and save them, and the services."""

    def __init__(self, settings: QSettings) -> None:
        super().__init__(MainWindow(lambda: self.saving.may_quit()), settings)
        self.opening = Opening(self)
        self.rulebooks = Rulebooks(self)
        self.saving = Saving(self, self.opening, self.rulebooks)
        self._services: dict[object, object] = {}

    def open_path(self, path: Path) -> None:
        self.opening.open_path(path)

    def add_opener(self, opener: Callable[[Path], bool]) -> None:
        """`opener` is offered each file that is not ours, and says whether it took it."""
        self.opening.openers.append(opener)

    def save(self, document: LevelDocument) -> bool:
        return self.saving.save(document)

    def settle_unsaved(self, documents: Iterable[LevelDocument], doing: str) -> bool:
        """Offer to save those that are modified, before "exporting". False if any still is."""
        return self.saving.settle(documents, doing, may_discard=False)

    def rulebook_for(self, document: LevelDocument) -> Rulebook:
        """What a level can be painted with: its own rulebook, or its pack's."""
        return self.rulebooks.offered_to(document)

    def add_elements(
        self,
        document: LevelDocument,
        elements: Iterable[Element],
        charges: Iterable[ChargeSort] = (),
    ) -> bool:
        """Add those that `rulebook_for` lacks. False, with a notice, if that cannot be done."""
        return self.rulebooks.add_elements(document, elements, charges)

    def service(self, kind: Callable[["Workbench"], _Service]) -> _Service:
        """This bench's one `kind(bench)`. It is made on first use, so it is never missing."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast(_Service, self._services[kind])
