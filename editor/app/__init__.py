"""Starting the editor. Importing this imports no Qt, so a missing library can be explained."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright.editor.app.requirements import missing_for_qt

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def run_window(make_window: "Callable[[], QWidget]") -> int:
    """Show the window that this makes until it is closed, and give the exit status."""
    if advice := missing_for_qt():
        sys.stderr.write(f"{advice}\n")
        return 2
    from tilewright.solver.warmup import start_compilers

    start_compilers()  # they take longer than all the rest
    from tilewright.editor.app import application

    return application.run(make_window)


def run_editor(paths: Sequence[Path] = (), example: bool = False) -> int:
    def make_window() -> "QWidget":
        from tilewright.editor.app.features import open_editor

        return open_editor(paths, example).window

    return run_window(make_window)
