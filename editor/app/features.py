"""The editor is a bare workbench with these features installed."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer

from tilewright.editor.app.application import open_settings
from tilewright.editor.workbench import Workbench
from tilewright.editor.workspace import frame
from tilewright.editor.workspace.feature import begin

# Modules under tilewright.editor, each with an install(bench). Menus fill in this order.
FEATURES = [
    "workspace.feature",
    "transfer.feature",
    "painting.feature",
    "properties.feature",
    "difficulty.feature",
    "playtest.feature",
    "player.feature",
    "playtesters.feature",
    "analysis.feature",
    "campaign.feature",
    "lab.feature",
]


def build_workbench() -> Workbench:
    bench = Workbench(open_settings())
    for feature in FEATURES:
        import_module(f"tilewright.editor.{feature}").install(bench)
    frame.install(bench)
    bench.window.restore(bench.settings)
    bench.panels.lay_out(bench.settings)
    return bench


def open_editor(paths: Sequence[Path], example: bool) -> Workbench:
    bench = build_workbench()
    bench.window.show()
    begin(bench, paths, example)
    QTimer.singleShot(0, bench, lambda: _load_ahead(bench))
    return bench


def _load_ahead(bench: Workbench) -> None:
    """The rules, then the plots and their panel, which would stall the first Balance."""
    bench.jobs.start(
        "Loading",
        lambda _: import_module("tilewright.editor.plots"),
        on_done=lambda _: bench.panels.widget("balance").ensurePolished(),
        quiet=True,
    )
