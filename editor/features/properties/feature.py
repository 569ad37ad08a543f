"""Plugs the Level panel into the window."""

from typing import cast

from tilewright.editor.features.properties.panel import LevelPanel
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Command, Menu, Needs, Panel, Place, Workbench


def install(bench: Workbench) -> None:
    def panel() -> LevelPanel:
        return cast(LevelPanel, bench.panels.show("level"))

    def welcome(document: LevelDocument) -> None:
        if not document.level.objectives:  # which is the first thing that it needs
            panel().ensureVisible(0, 0)

    bench.tabs.opened.connect(welcome)
    bench.panels.add(Panel("level", "Level", lambda: LevelPanel(bench), Place.RIGHT))
    bench.commands.add(
        Command(
            "level.add_objective",
            "Add &Objective…",
            lambda: panel().offer_objectives(),
            menu=Menu.EDIT,
            section="level",
            shortcut="Ctrl+J",
            icon="mdi6.flag-outline",
            needs=Needs.LEVEL,
        )
    )
