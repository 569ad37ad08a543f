"""The palette's section of saved stamps."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tilewright.editor.edits.patches import Patch
from tilewright.editor.features.painting import newcomers, stamps
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.panels.buttons import ButtonGrid, PaletteButton
from tilewright.editor.features.painting.stamps import Stamp
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.levels.errors import FileError, explain

_BUTTON = 55


class StampShelf(QWidget):
    def __init__(self, bench: Workbench, hand: Hand) -> None:
        super().__init__()
        self._bench, self._hand = bench, hand
        self._stamps: dict[Path, Stamp] = {}
        self._taken: Path | None = None
        self._grid = ButtonGrid(_BUTTON)
        self.buttons: dict[Path, PaletteButton] = {}
        self.note = widgets.label(role="muted", wrap=True)
        self.delete = widgets.icon_button("mdi6.delete-outline", "Delete the stamp", self._delete)
        heading = QHBoxLayout()
        heading.addWidget(widgets.label("Stamps", "heading"), 1)
        heading.addWidget(self.delete)
        heading.addWidget(widgets.tool_button(bench.commands["paint.save_stamp"]))
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(4, 2, 0, 0)
        self._column.setSpacing(0)
        self._column.addLayout(heading)
        self._column.addWidget(self.note)
        self._column.addWidget(self._grid)
        hand.changed.connect(self._follow_hand)
        theme.changed().connect(self.reload)
        self.reload()

    def reload(self) -> None:
        self._stamps, faults = stamps.load_all()
        self._grid.hold(len(self._stamps), self._wire)
        self.buttons = dict(zip(self._stamps, self._grid.buttons, strict=True))
        for path, stamp in self._stamps.items():
            self.buttons[path].present(stamp.name, partial(self._draw, stamp))
        empty = "" if self._stamps else "Save a selection, to paint with it in any level."
        self.note.setText("\n".join(f"Left out: {fault}" for fault in faults[:3]) or empty)
        self.note.setVisible(bool(self.note.text()))
        self._follow_hand()

    def keep(self, stamp: Stamp) -> None:
        try:
            path = stamps.save(stamp)
        except (OSError, FileError) as error:
            self._bench.notify(f"The stamp was not saved: {explain(error)}", "error")
            return
        self.reload()
        self._take(path)

    def take_next(self) -> None:
        """The last stamp used, if another tool is in hand; otherwise the next on the shelf."""
        kit, paths = self._hand.kit, list(self._stamps)
        if kit.stamp is not None and (kit.tool is not Tool.STAMP or not paths):
            self.take_up(kit.stamp)
        elif paths:
            self._take(paths[(paths.index(self._taken) + 1) % len(paths) if self._taken else 0])
        else:
            self._bench.notify("There are no stamps yet. Select cells, then Save as a Stamp.")

    def take_up(self, patch: Patch) -> bool:
        """Paint with it, once the level's rulebook has what it brings or does without."""
        if (document := self._bench.document) is not None:
            if not newcomers.admit(self._bench, document, patch):
                return False
            if other := newcomers.differences(self._bench, document, patch):
                self._bench.notify(other, "warning")
        self._hand.change(tool=Tool.STAMP, stamp=patch)
        return True

    def _wire(self, button: PaletteButton, index: int) -> None:
        button.clicked.connect(lambda: self._take(list(self._stamps)[index]))

    def _draw(self, stamp: Stamp) -> QIcon:
        return QIcon(art.thumbnail(stamp.patch.level, _BUTTON - 9, ratio=self.devicePixelRatioF()))

    def _take(self, path: Path) -> None:
        if self.take_up(self._stamps[path].patch):
            self._taken = path
        self._follow_hand()
        if (tab := self._bench.tabs.current) is not None:
            tab.setFocus()

    def _follow_hand(self) -> None:
        kit, taken = self._hand.kit, self._stamps.get(self._taken) if self._taken else None
        if taken is None or kit.stamp not in taken.patch.orientations():
            self._taken = None
        for path, button in self.buttons.items():
            button.setChecked(kit.tool is Tool.STAMP and path == self._taken)
        self.delete.setEnabled(kit.tool is Tool.STAMP and self._taken is not None)

    def _delete(self) -> None:
        assert self._taken is not None
        stamp = self._stamps[self._taken]
        try:
            self._taken.unlink(missing_ok=True)
        except OSError as error:
            self._bench.notify(f"The stamp was not deleted: {explain(error)}", "error")
            return
        self._hand.resume_painting()
        self._hand.change(stamp=None)
        self.reload()
        undo = "Undo", lambda: self.keep(stamp)
        self._bench.notify(f"Deleted the stamp {stamp.name}", action=undo)
