"""Plugs the Level and Spawn Point panels into the window."""

from typing import cast

from tilewright.editor.features.painting.service import Painting
from tilewright.editor.features.properties.basics import LOCK_TIP, Notes, toggle_lock
from tilewright.editor.features.properties.kinds import Kinds
from tilewright.editor.features.properties.panel import LevelPanel
from tilewright.editor.features.properties.rules import Rules, Scoring
from tilewright.editor.features.properties.section import Section
from tilewright.editor.features.properties.spawn_point import SpawnPanel
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Command, Menu, Needs, Page, Panel, Place, Workbench
from tilewright.resources.sentences import KIND_WORDS

_SECTIONS: dict[type[Section], str] = {  # with the words that the search finds each by
    Kinds: f"{KIND_WORDS} spawn chance probability",
    Rules: "boosters gravity shuffle diagonal",
    Scoring: "score points thresholds random",
    Notes: "comment description",
}


def install(bench: Workbench) -> None:
    def panel() -> LevelPanel:
        return cast(LevelPanel, bench.panels.show("level"))

    def welcome(document: LevelDocument) -> None:
        if not document.level.objectives:  # which is the first thing that it needs
            panel().ensureVisible(0, 0)

    def finding(sort: type[Section]) -> Command:
        return Command(
            "level.section",
            sort.title,
            lambda: panel().go_to(sort),
            submenu="Level panel",
            icon="mdi6.tune",
            needs=Needs.LEVEL,
            words=_SECTIONS[sort],
        )

    bench.tabs.opened.connect(welcome)
    bench.panels.add(Panel("level", "Level", lambda: LevelPanel(bench), Place.RIGHT))
    bench.commands.finders.append(lambda: map(finding, _SECTIONS))
    _add_spawn_panel(bench)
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
    _add_lock(bench)
    bench.commands.add(
        Command(
            "pack.fields",
            "Studio &Fields…",
            lambda: _define_fields(bench),
            menu=Menu.PACK,
            section="fields",
            icon="mdi6.form-textbox",
            tip="Define your own numbers, texts, choices and flags, which every level can set.",
            needs=Needs.PACK,
        )
    )


def _define_fields(bench: Workbench) -> None:
    from tilewright.editor.features.properties.fields.dialog import FieldsDialog

    if bench.pack is not None:
        FieldsDialog(bench, bench.pack).open()


def _add_lock(bench: Workbench) -> None:
    action = bench.commands.add(
        Command(
            "level.lock_budget",
            "Loc&k Budget",
            lambda: toggle_lock(bench),
            menu=Menu.EDIT,
            section="level",
            tip=LOCK_TIP,
            needs=Needs.LEVEL,
            checked=False,
        )
    )
    bench.level_changed.connect(
        lambda: action.setChecked(bench.document is not None and bench.document.level.budget_locked)
    )


def _add_spawn_panel(bench: Workbench) -> None:
    painting = bench.service(Painting)

    def follow() -> None:
        if painting.spawn is None:
            bench.panels.update()
        else:
            bench.panels.show("spawn")

    painting.spawn_changed.connect(follow)
    painting.spawn_wanted.connect(lambda: bench.panels.show("spawn").setFocus())
    bench.panels.add(
        Panel(
            "spawn",
            "Spawn Point",
            lambda: SpawnPanel(bench),
            Place.RIGHT,
            Page.PAINT,
            lambda: painting.spawn is not None,
        )
    )
