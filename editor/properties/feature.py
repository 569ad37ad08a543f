"""Plugs the Level panel into the window."""

from PySide6.QtWidgets import QWidget

from tilewright.editor.workbench import Panel, Place, Workbench


def install(bench: Workbench) -> None:
    def build() -> QWidget:
        from tilewright.editor.properties.panel import LevelPanel

        return LevelPanel(bench)

    bench.panels.add(Panel("level", "Level", build, Place.RIGHT))
