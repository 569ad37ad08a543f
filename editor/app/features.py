"""The editor is a bare workbench with these features installed."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer

from tilewright.editor.app.application import open_settings
from tilewright.editor.features.analysis import feature as analysis
from tilewright.editor.features.attempt_logs import feature as attempt_logs
from tilewright.editor.features.campaign import feature as campaign
from tilewright.editor.features.difficulty import feature as difficulty
from tilewright.editor.features.elements import feature as elements
from tilewright.editor.features.files import feature as files
from tilewright.editor.features.files import window_commands
from tilewright.editor.features.game_launcher import feature as game_launcher
from tilewright.editor.features.lab import feature as lab
from tilewright.editor.features.painting import feature as painting
from tilewright.editor.features.playtest import feature as playtest
from tilewright.editor.features.properties import feature as properties
from tilewright.editor.features.transfer import feature as transfer
from tilewright.editor.frame.workbench import Workbench

# Menus fill in this order.
FEATURES: Sequence[Callable[[Workbench], None]] = (
    files.install,
    transfer.install,
    painting.install,
    properties.install,
    elements.install,
    difficulty.install,
    playtest.install,
    game_launcher.install,
    attempt_logs.install,
    analysis.install,
    campaign.install,
    lab.install,
)
# With their modules. They would stall the first Balance and the first play.
_SLOW_PANELS = {"balance": "difficulty.balance.panel", "playtest": "playtest.panel"}


def build_workbench() -> Workbench:
    bench = Workbench(open_settings())
    for install in FEATURES:
        install(bench)
    window_commands.install(bench)
    bench.window.restore(bench.settings)
    bench.panels.lay_out(bench.settings)
    return bench


def open_editor(paths: Sequence[Path], example: bool) -> Workbench:
    bench = build_workbench()
    bench.window.show()
    files.begin(bench, paths, example)
    QTimer.singleShot(0, bench, lambda: _load_ahead(bench))
    return bench


def _load_ahead(bench: Workbench, panels: Sequence[str] = tuple(_SLOW_PANELS)) -> None:
    """The rules, and then these panels, one at a time."""

    def build(_: object) -> None:
        bench.panels.widget(panels[0]).ensurePolished()
        _load_ahead(bench, panels[1:])

    if panels:
        module = f"tilewright.editor.features.{_SLOW_PANELS[panels[0]]}"
        bench.jobs.start("Loading", lambda _: import_module(module), on_done=build, quiet=True)
