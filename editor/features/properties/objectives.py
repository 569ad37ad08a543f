"""What the player must achieve."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tilewright.editor.features.properties.section import Section, line, show_choice, show_number
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.engine.level import (
    CLEARING_GOALS,
    CORE,
    MAX_COUNT,
    MAX_OBJECTIVES,
    CoreSupply,
    Goal,
    Level,
    Objective,
)
from tilewright.solver.wording import capitalised

_FIRST_COUNTS = {Goal.COLLECT: 30, Goal.CORES: 3, Goal.SCORE: 5000, Goal.CHARGES: 5}


def offered(level: Level) -> dict[str, Objective]:
    """Each thing that this level could count, with a count to start from."""
    collects = [Objective(Goal.COLLECT, _FIRST_COUNTS[Goal.COLLECT], kind) for kind in level.kinds]
    others = [Objective(goal, _FIRST_COUNTS.get(goal)) for goal in list(Goal)[1:8]]
    if placed := _cores_placed(level):
        others = [replace(o, count=placed) if o.type is Goal.CORES else o for o in others]
    return {_key(objective): objective for objective in collects + others}


def with_objective(level: Level, index: int, objective: Objective | None) -> Level:
    """Set, append or remove an objective. If it wants more cores than can come, more do."""
    objectives = list(level.objectives)
    objectives[index : index + 1] = [objective] if objective else []
    level = replace(level, objectives=tuple(objectives))
    if objective is None or objective.type is not Goal.CORES:
        return level
    wanted, supply = level.needed(objective), level.cores or CoreSupply(0)
    if wanted <= max(supply.total, _cores_placed(level)) or level.refill.then == "stop":
        return level
    return replace(level, cores=replace(supply, total=wanted))


def _cores_placed(level: Level) -> int:
    return "".join([*level.board, *level.refill.queues.values()]).count(CORE)


def _key(objective: Objective) -> str:
    return objective.kind or objective.type.value


def _name(level: Level, objective: Objective) -> str:
    words = level.describe(objective)
    return capitalised(words)


class _Row(QWidget):
    def __init__(self, section: "Objectives", index: int) -> None:
        super().__init__()
        self._index = index
        self._looks: object = None
        name = f"objective {index + 1}"
        self.what = section.choice(name.capitalize(), {}, self._retype)
        self.what.setIconSize(QSize(18, 18))
        self.what.setMaxVisibleItems(16)
        self.count = section.number(f"Count of {name}", 1, MAX_COUNT, self._recount)
        self.remove = widgets.icon_button(
            "mdi6.close",
            f"Remove {name}",
            lambda: section.edit(
                "Remove an objective", lambda old: with_objective(old, index, None)
            ),
        )
        row = line(self.what, self.count, self.remove)
        row.setStretch(0, 2)
        self.setLayout(row)

    def show_level(self, level: Level) -> None:
        objective = level.objectives[self._index]
        if self._looks != (level.kinds, level.palette):
            self._looks = level.kinds, level.palette
            self.what.clear()
            for key, each in offered(level).items():
                self.what.addItem(art.objective_icon(level, each), _name(level, each), key)
        show_choice(self.what, _key(objective))
        clearing = objective.type in CLEARING_GOALS
        self.count.setMinimum(0 if clearing else 1)
        self.count.setSingleStep(100 if objective.type is Goal.SCORE else 1)
        everything = level.needed(replace(objective, count=None)) if clearing else None
        self.count.setSpecialValueText(f"all {everything}" if clearing else "")
        show_number(self.count, objective.count or 0)

    def _retype(self, level: Level, key: str) -> Level:
        old, new = level.objectives[self._index], offered(level)[key]
        count = old.count if old.type is new.type else new.count
        return with_objective(level, self._index, replace(new, count=count))

    def _recount(self, level: Level, count: int) -> Level:
        objective = replace(level.objectives[self._index], count=count or None)
        return with_objective(level, self._index, objective)


class Objectives(Section):
    title = "Objectives"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.rows: list[_Row] = []
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.add = QPushButton(theme.icon("mdi6.plus", "accent"), "Add objective", flat=True)
        self.add.clicked.connect(
            lambda: self.menu.popup(self.add.mapToGlobal(self.add.rect().bottomLeft()))
        )
        row = line(self.add)
        row.addStretch()
        self.form.addRow(row)

    def part(self, level: Level) -> object:
        needs = [level.needed(replace(objective, count=None)) for objective in level.objectives]
        return level.objectives, level.kinds, level.palette, needs

    def show_level(self, level: Level) -> None:
        for index in range(len(self.rows), len(level.objectives)):
            row = _Row(self, index)
            self.form.insertRow(index, row)
            self.rows.append(row)
        for index, row in enumerate(self.rows):
            self.form.setRowVisible(row, index < len(level.objectives))
            if index < len(level.objectives):
                row.show_level(level)
        self.add.setEnabled(len(level.objectives) < MAX_OBJECTIVES)

    def _fill_menu(self) -> None:
        self.menu.clear()
        if (document := self.bench.document) is None:
            return
        level = document.level
        taken = {_key(objective) for objective in level.objectives}
        for key, objective in offered(level).items():
            name = widgets.menu_text(_name(level, objective))
            action = self.menu.addAction(art.objective_icon(level, objective), name)
            action.setEnabled(key not in taken)
            action.triggered.connect(partial(self._append, objective))

    def _append(self, objective: Objective) -> None:
        self.edit(
            "Add an objective", lambda old: with_objective(old, len(old.objectives), objective)
        )
        if objective.count is not None and (document := self.bench.document):
            count = self.rows[len(document.level.objectives) - 1].count
            count.setFocus()
            count.selectAll()
