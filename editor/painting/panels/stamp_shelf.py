"""The panel of saved stamps."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from tilewright.editor import art, theme, widgets
from tilewright.editor.painting import stamps
from tilewright.editor.painting.hand import Hand
from tilewright.editor.painting.stamps import Stamp
from tilewright.editor.painting.tools import Tool
from tilewright.editor.workbench import Workbench
from tilewright.levels.errors import FileError

_THUMBNAIL = 52


class StampShelf(QWidget):
    def __init__(self, bench: Workbench, hand: Hand) -> None:
        super().__init__()
        self._bench, self._hand = bench, hand
        self._stamps: list[tuple[Path, Stamp]] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Stamps")
        self.list.setIconSize(QSize(_THUMBNAIL, _THUMBNAIL))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._take_current)
        self.list.itemActivated.connect(self._take_current)
        self.note = widgets.label(role="muted", wrap=True)
        self.delete = widgets.icon_button("mdi6.delete-outline", "Delete the stamp", self._delete)
        self.list.currentRowChanged.connect(lambda row: self.delete.setEnabled(row >= 0))
        top = QHBoxLayout()
        top.addWidget(widgets.tool_button(bench.commands["paint.save_stamp"], text=True))
        top.addStretch()
        top.addWidget(self.delete)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 4)
        layout.addLayout(top)
        layout.addWidget(self.note)
        layout.addWidget(self.list, 1)
        theme.changed().connect(self.reload)

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def reload(self) -> None:
        found, faults = stamps.load_all()
        self._stamps = list(found.items())
        self.list.clear()
        for _, stamp in self._stamps:
            picture = art.thumbnail(
                stamp.patch.as_level(), _THUMBNAIL, ratio=self.devicePixelRatioF()
            )
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)
            self.list.addItem(QListWidgetItem(icon, stamp.name))
        empty = "" if found else "Select cells and save them, to paint with in any level."
        self.note.setText("\n".join(f"Left out: {fault}" for fault in faults[:3]) or empty)
        self.note.setVisible(bool(self.note.text()))
        self.delete.setEnabled(False)

    def keep(self, stamp: Stamp) -> None:
        try:
            path = stamps.save(stamp)
        except (OSError, FileError) as error:
            self._bench.notify(f"The stamp was not saved: {error}", "error")
            return
        self.reload()
        self._take([known for known, _ in self._stamps].index(path))

    def take_next(self) -> None:
        """The stamp in hand, if another tool is; otherwise the next on the shelf."""
        kit = self._hand.kit
        if kit.stamp is not None and (kit.tool is not Tool.STAMP or not self._stamps):
            self._hand.change(tool=Tool.STAMP)
        elif self._stamps:
            self._take((self.list.currentRow() + 1) % len(self._stamps))

    def _take(self, row: int) -> None:
        self.list.setCurrentRow(row)
        self._hand.change(tool=Tool.STAMP, stamp=self._stamps[row][1].patch)
        if (tab := self._bench.tabs.current) is not None:
            tab.setFocus()

    def _take_current(self) -> None:
        self._take(self.list.currentRow())

    def _delete(self) -> None:
        path, stamp = self._stamps[self.list.currentRow()]
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self._bench.notify(f"The stamp was not deleted: {error}", "error")
            return
        self.reload()
        undo = "Undo", lambda: self.keep(stamp)
        self._bench.notify(f"Deleted the stamp {stamp.name}", action=undo)
