"""Opening playtesters' logs, by the Play menu, by File > Open or by a drop."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from tilewright.editor.frame.workbench import Command, Menu, Workbench
from tilewright.editor.ui import widgets

VIEW = "playtesters"


def install(bench: Workbench) -> None:
    def offer(path: Path) -> bool:
        from tilewright.levels.attempts import is_log

        if taken := is_log(path):
            open_logs(bench, [path])
        return taken

    def choose() -> None:
        kinds = "Attempt logs (*.jsonl);;All files (*)"
        if paths := widgets.choose_open(bench.window, "Open playtesters' logs", kinds):
            open_logs(bench, paths)

    bench.add_opener(offer)
    bench.commands.add(
        Command(
            "play.logs",
            "Open Playtesters' Logs…",
            choose,
            menu=Menu.PLAY,
            section="player",
            icon="mdi6.account-group-outline",
            tip="See their results beside the bots', and replay any attempt.",
        )
    )


def open_logs(bench: Workbench, paths: Sequence[Path]) -> None:
    """Add logs to those that the view holds already."""
    from tilewright.editor.features.attempt_logs.view import AttemptLogsView

    view = bench.tabs.show_view(
        VIEW, "Playtesters", lambda: AttemptLogsView(bench), "mdi6.account-group-outline"
    )
    cast(AttemptLogsView, view).add(paths)
