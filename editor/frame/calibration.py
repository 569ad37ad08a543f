"""The calibration in use, which is remembered from one run to the next."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tilewright.editor import folders
from tilewright.editor.frame.workbench import Workbench
from tilewright.levels.errors import FileError, explain

if TYPE_CHECKING:
    from tilewright.solver.calibration.stored import Calibration

_LAST_FILE = "analysis/calibration"


class CalibrationInUse(QObject):
    changed = Signal()  # another calibration is in use, or none

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._bench = bench
        self._calibration: Calibration | None = None

    def current(self) -> "Calibration | None":
        """The last one made or opened, in this run or an earlier one. Raises FileError."""
        from tilewright.solver.calibration.stored import load_calibration

        last = Path(str(self._bench.settings.value(_LAST_FILE, "")))
        if self._calibration is None and last.is_file():
            self._calibration = load_calibration(last)
        return self._calibration

    def usable(self) -> "Calibration | None":
        """The current one, if it can be read and the bots still play as they did for it."""
        try:
            calibration = self.current()
        except FileError:
            return None
        return None if calibration is None or calibration.stale else calibration

    def drop(self) -> None:
        self._bench.settings.remove(_LAST_FILE)
        self._calibration = None
        self.changed.emit()

    def load(self, path: Path) -> None:
        from tilewright.solver.calibration.stored import load_calibration

        self.use(load_calibration(path), path)

    def keep(self, calibration: "Calibration") -> None:
        """Use one that has no file yet. The next run must not fall back on an older one."""
        from tilewright.solver.calibration.stored import SUFFIX, save_calibration

        path = folders.data_dir() / f"latest{SUFFIX}"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            save_calibration(calibration, path)
        except OSError as error:
            text = f"Save the calibration, or it is lost on quitting: {explain(error)}"
            self._bench.notify(text, "error")
        self.use(calibration, path)

    def use(self, calibration: "Calibration", path: Path) -> None:
        self._bench.settings.setValue(_LAST_FILE, str(path.absolute()))
        if calibration != self._calibration:
            self._calibration = calibration
            self.changed.emit()
