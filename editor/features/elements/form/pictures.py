"""Slots for a studio's own pictures, which are chosen or dropped."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from tilewright.editor.ui import widgets
from tilewright.editor.ui.widgets.layouts import column, row
from tilewright.engine.elements import MAX_HITS
from tilewright.engine.palette import Picture
from tilewright.levels.errors import FileError
from tilewright.levels.pack import natural_key
from tilewright.levels.rulebook_file import read_picture

_FILTER = "Pictures (*.png *.svg)"
_IN_A_ROW = 5


class Slot(QToolButton):
    given = Signal(list)  # of Picture

    def __init__(self, name: str, side: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setIconSize(QSize(side, side))
        self.setAcceptDrops(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        widgets.set_role(self, "slot")
        self.clicked.connect(self.choose)

    def choose(self) -> None:
        self._read(widgets.choose_open(self, "Choose a Picture", _FILTER))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._accept(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := self._accept(event):
            # Later, because the file manager waits for the drop to end, and a dialog may follow.
            QTimer.singleShot(0, self, lambda: self._read(paths))

    def _accept(self, event: QDropEvent) -> list[Path]:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source deletes its files
        event.setAccepted(bool(paths))
        return paths

    def _read(self, paths: list[Path]) -> None:
        try:
            pictures = [read_picture(p) for p in sorted(paths, key=lambda p: natural_key(p.name))]
        except FileError as error:
            widgets.tell(self, "Cannot Use the Picture", str(error))
        else:
            if pictures:
                self.given.emit(pictures)


class Pictures(QWidget):
    """One slot for each number of hits left. Several files fill the slots in their names' order."""

    changed = Signal(tuple)  # of Picture

    def __init__(self) -> None:
        super().__init__()
        self._pictures: tuple[Picture, ...] = ()
        self._room = 1
        self.slots = [Slot(f"Picture {index + 1}", 40) for index in range(MAX_HITS)]
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.setColumnStretch(_IN_A_ROW, 1)
        for index, slot in enumerate(self.slots):
            slot.given.connect(lambda pictures, index=index: self.put(pictures, index))
            grid.addWidget(slot, *divmod(index, _IN_A_ROW))
        self.hint = widgets.label(role="muted", wrap=True)
        self.remove = widgets.button("Remove", lambda: self.changed.emit(()))
        self.remove.setFlat(True)
        lines = column(grid, row(self.hint, self.remove, grow=self.hint))
        lines.setSpacing(2)
        self.setLayout(lines)

    def show_pictures(self, pictures: Sequence[Picture], icons: Sequence[QIcon]) -> None:
        """`icons` show how it now looks with 1, 2, ... hits left."""
        self._pictures, self._room = tuple(pictures), len(icons)
        many = len(icons) > 1
        style = Qt.ToolButtonStyle
        for index, slot in enumerate(self.slots):
            slot.setVisible(index < len(icons))
        for index, (slot, icon) in enumerate(zip(self.slots, icons, strict=False)):
            own = pictures[index] if index < len(pictures) else None
            slot.setIcon(icon)
            slot.setText(f"{index + 1} hit{'s' * (index > 0)}")
            slot.setToolButtonStyle(
                style.ToolButtonTextUnderIcon if many else style.ToolButtonIconOnly
            )
            slot.setToolTip(widgets.plain_tip(own.file if own else "Choose a PNG or an SVG."))
            widgets.set_role(slot, "slot" if own is None else "picture")
        lost = next((each for each in pictures if not each.data), None)
        asked = f"Click {'one' if many else 'it'} to choose a PNG or SVG, or drop a file on it."
        self.hint.setText(f"{lost.file} cannot be shown: {lost.fault}" if lost else asked)
        widgets.set_role(self.hint, "warning" if lost else "muted")
        self.remove.setVisible(bool(pictures))

    def put(self, given: list[Picture], index: int = 0) -> None:
        """An empty slot before it takes the picture that it was showing, or else this one."""
        held = self._pictures
        before = (*held, *[held[-1] if held else given[0]] * index)[:index]
        given = given[: self._room - index]
        self.changed.emit((*before, *given, *held[index + len(given) :]))
