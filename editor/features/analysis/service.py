"""What other features may use of this one."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from tilewright.editor.frame.workbench import Workbench

ICON = "mdi6.account-group-outline"


class Calibrate:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def open(self, sources: Sequence[Path]) -> None:
        """Show the calibration view, and fit to these tables or attempt logs if there are any."""
        from tilewright.editor.features.analysis.calibration.view import CalibrationView

        view = self._bench.tabs.show_view(
            "calibration", "Calibration", lambda: CalibrationView(self._bench), ICON
        )
        if sources:
            cast(CalibrationView, view).open(sources)
