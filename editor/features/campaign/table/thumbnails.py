"""The table's pictures of boards, drawn a few at a time so that no frame of a scroll is late."""

import time

from PySide6.QtGui import QPixmap

from tilewright.editor.ui import art, theme
from tilewright.engine.level import Level

PICTURE = 42
FRAME_SECONDS = 0.004  # of drawing in a frame, after which the rest wait for the next
_KEPT = 200


class Thumbnails:
    def __init__(self) -> None:
        self.owed = False  # this frame went without a picture
        self._spent = 0.0
        self._kept: dict[object, tuple[Level, QPixmap]] = {}  # the level, so that its id stays

    def begin_frame(self) -> None:
        self.owed, self._spent = False, 0.0

    def get(self, level: Level, ratio: float) -> QPixmap | None:
        key = id(level), ratio, theme.colours().dark
        if key not in self._kept:
            if self._spent > FRAME_SECONDS:
                self.owed = True
                return None
            began = time.perf_counter()
            self._kept[key] = level, art.thumbnail(level, PICTURE, ratio=ratio)
            self._spent += time.perf_counter() - began
        self._kept[key] = self._kept.pop(key)  # the last in line to be dropped
        if len(self._kept) > _KEPT:
            del self._kept[next(iter(self._kept))]
        return self._kept[key][1]
