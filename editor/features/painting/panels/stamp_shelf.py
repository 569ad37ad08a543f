"""The palette's section of saved stamps."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tilewright.editor.features.painting import stamps
from tilewright.editor.features.painting.hand import Hand
from tilewright.editor.features.painting.panels.buttons import PaletteButton, button_grid
from tilewright.editor.features.painting.stamps import Stamp
from tilewright.editor.features.painting.tools import Tool
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.levels.errors import FileError, explain

_BUTTON, _ACROSS = 55, 4


class StampShelf(QWidget):
    def __init__(self, bench: Workbench, hand: Hand) -> None:
        super().__init__()
        self._bench, self._hand = bench, hand
        self._stamps: dict[Path, Stamp] = {}
        self._taken: Path | None = None
        self._grid = QWidget()
        self.buttons: dict[Path, PaletteButton] = {}
        self.note = widgets.label(role="muted", wrap=True)
        self.delete = widgets.icon_button("mdi6.delete-outline", "Delete the stamp", self._delete)
        heading = QHBoxLayout()
        heading.addWidget(widgets.label("Stamps", "muted"), 1)
        heading.addWidget(self.delete)
        heading.addWidget(widgets.tool_button(bench.commands["paint.save_stamp"]))
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addLayout(heading)
        self._column.addWidget(self.note)
        hand.changed.connect(self._follow_hand)
        theme.changed().connect(self.reload)
        self.reload()

    def reload(self) -> None:
        self._stamps, faults = stamps.load_all()
        self.buttons = {}
        for path, stamp in self._stamps.items():
            ratio = self.devicePixelRatioF()
            picture = art.thumbnail(stamp.patch.as_level(), _BUTTON - 9, ratio=ratio)
            self.buttons[path] = PaletteButton(QIcon(picture), stamp.name, _BUTTON)
            self.buttons[path].clicked.connect(partial(self._take, path))
        self._grid.hide()
        self._grid.deleteLater()
        self._grid = button_grid(list(self.buttons.values()), _ACROSS)
        self._column.addWidget(self._grid)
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
            self._hand.change(tool=Tool.STAMP)
        elif paths:
            self._take(paths[(paths.index(self._taken) + 1) % len(paths) if self._taken else 0])
        else:
            self._bench.notify("There are no stamps yet. Select cells, then Save as a Stamp.")

    def _take(self, path: Path) -> None:
        self._taken = path
        self._hand.change(tool=Tool.STAMP, stamp=self._stamps[path].patch)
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
