"""What the player must achieve."""

from PySide6.QtWidgets import QPushButton, QWidget

from tilewright.editor.edits import objectives
from tilewright.editor.edits.objectives import recounted, with_objective
from tilewright.editor.features.properties.section import Section, line, show_number, shrinkable
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme, widgets
from tilewright.editor.ui.widgets.objectives import objective_choices
from tilewright.editor.ui.widgets.picker import Choice, Picker, PickerBox
from tilewright.engine.level import MAX_COUNT, MAX_OBJECTIVES, Goal, Level, Objective


def _all_of(level: Level, objective: Objective) -> int | None:
    """How many "all" is as the level opens, if it can be asked for."""
    return level.needed(recounted(objective, None)) if objectives.may_be_all(objective) else None


class _Row(QWidget):
    def __init__(self, section: "Objectives", index: int) -> None:
        super().__init__()
        self._section, self._index = section, index
        name = f"objective {index + 1}"
        self.what = section.field(PickerBox(lambda: section.choices(index)), name.capitalize())
        self.what.picked.connect(self._retype)
        self.count = section.number(f"Count of {name}", 1, MAX_COUNT, self._recount)
        self.remove = widgets.icon_button(
            "mdi6.close",
            f"Remove {name}",
            lambda: section.edit(
                "Remove an objective", lambda old: with_objective(old, index, None)
            ),
        )
        row = line(shrinkable(self.what), self.count, self.remove)
        row.setStretch(0, 2)
        self.setLayout(row)

    def show_level(self, level: Level) -> None:
        objective = level.objectives[self._index]
        name, everything = objectives.name(level, objective), _all_of(level, objective)
        self.what.show_choice(name, art.objective_icon(level, objective))
        self.what.setToolTip(widgets.plain_tip(f"{name}: {objectives.DEEDS[objective.measure]}"))
        self.count.setMinimum(1 if everything is None else 0)
        self.count.setSingleStep(100 if objective.measure is Goal.SCORE else 1)
        self.count.setSpecialValueText("" if everything is None else f"all {everything}")
        self.count.setToolTip("" if everything is None else "A count, or 0 for all")
        show_number(self.count, objective.count or 0)

    def _retype(self, new: Objective) -> None:
        def change(level: Level) -> Level:
            old = level.objectives[self._index]
            same = old.measure is new.measure and (old.count is None) == (new.count is None)
            kept = recounted(new, old.count) if same else new
            return self._section.with_objective(level, self._index, kept)

        self._section.edit(f"Set objective {self._index + 1}", change)

    def _recount(self, level: Level, count: int) -> Level:
        objective = recounted(level.objectives[self._index], count or None)
        return with_objective(level, self._index, objective)


class Objectives(Section):
    title = "Objectives"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.rows: list[_Row] = []
        self.add = QPushButton(theme.icon("mdi6.plus", "accent"), "Add objective", flat=True)
        self.add.clicked.connect(
            lambda: Picker(self.add, "Objective to add", self.choices(), self.append)
        )
        row = line(self.add)
        row.addStretch()
        self.form.addRow(row)

    def part(self, level: Level) -> object:
        needs = [_all_of(level, objective) for objective in level.objectives]
        return level.objectives, level.kinds, level.palette, level.rulebook, needs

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

    def choices(self, replacing: int | None = None) -> list[Choice]:
        if (document := self.bench.document) is None:
            return []
        taken = [each for i, each in enumerate(document.level.objectives) if i != replacing]
        return objective_choices(document.level, self.bench.rulebook_for(document), taken)

    def with_objective(self, level: Level, index: int, objective: Objective) -> Level:
        document = self.bench.document
        offered = None if document is None else self.bench.rulebook_for(document)
        return with_objective(level, index, objective, offered)

    def append(self, objective: Objective) -> None:
        if (document := self.bench.document) is None:
            return
        index = len(document.level.objectives)
        self.edit("Add an objective", lambda old: self.with_objective(old, index, objective))
        if objective.count is not None and len(document.level.objectives) > index:
            self.rows[index].count.setFocus()
            self.rows[index].count.selectAll()
