"""Edits of all the chosen levels at once. Each is one step in the pack's history."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from tilewright.editor.frame.documents import PackDocument
from tilewright.engine.level import MAX_COUNT, MAX_MOVES, Goal, Level
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.levels.pack import Entry, Pack
from tilewright.levels.targets import DEFAULT_TARGET
from tilewright.solver.campaign.rows import Row
from tilewright.solver.wording import counted


def scaled_counts(level: Level, percent: int) -> Level:
    """Only those that are not bound to what is on the board."""
    objectives = tuple(
        replace(one, count=min(MAX_COUNT, max(1, round(one.count * percent / 100))))
        if one.count and one.measure in (Goal.COLLECT, Goal.SCORE, *CHARGE_GOALS, Goal.YIELD)
        else one
        for one in level.objectives
    )
    return replace(level, objectives=objectives)


class BatchMenu(QMenu):
    def __init__(
        self, document: PackDocument, chosen: Callable[[], Sequence[Row]], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._document, self._chosen, self._owner = document, chosen, parent
        self.addAction("Override &Target…", self._ask_target)
        self.addAction("&Remove Target Override", lambda: self._set_target(chosen(), None))
        self.addSeparator()
        self.addAction("&Add to Budget…", self._ask_budget)
        self.addAction("&Scale Objective Counts…", self._ask_scale)
        self.addSeparator()
        self.addAction("&Move to Position…", self._ask_position)

    def move_before(self, files: Sequence[str], following: str) -> None:
        """`following` is the file that will come next, or "" for the end."""
        document = self._document
        before = document.index_of(document.folder / following) if following else None
        document.move(self._indices(files), len(document) if before is None else before)

    def _indices(self, files: Sequence[str]) -> list[int]:
        found = (self._document.index_of(self._document.folder / file) for file in files)
        return [index for index in found if index is not None]

    def _ask(
        self,
        prompt: str,
        bounds: tuple[int, int],
        value: int,
        then: Callable[[Sequence[Row], int], object],
    ) -> None:
        if rows := self._chosen():
            dialog = QInputDialog(self._owner)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.setWindowTitle(f"Edit {counted(len(rows), 'Level')}")
            dialog.setLabelText(prompt)
            dialog.setIntRange(*bounds)
            dialog.setIntValue(value)
            # Asked for again, since certifying may have rewritten them meanwhile.
            dialog.intValueSelected.connect(lambda number: then(self._chosen(), number))
            dialog.open()

    def _ask_target(self) -> None:
        now = next((row.target for row in self._chosen() if row.target), DEFAULT_TARGET)
        self._ask(
            "The bot win rate to aim at, in percent",
            (1, 100),
            round(100 * now),
            lambda rows, percent: self._set_target(rows, percent / 100),
        )

    def _set_target(self, rows: Sequence[Row], target: float | None) -> None:
        files = {row.file for row in rows}

        def change(pack: Pack) -> Pack:
            entries = (Entry(e.file, target) if e.file in files else e for e in pack.entries)
            return replace(pack, entries=tuple(entries))

        self._document.edit(f"Set the target of {counted(len(files), 'level')}", change)

    def _ask_budget(self) -> None:
        def add(rows: Sequence[Row], more: int) -> None:
            self._edit(
                "Change the budget",
                rows,
                lambda level: level.with_budget(max(1, min(MAX_MOVES, level.budget + more))),
            )

        self._ask(
            "Moves to add, or seconds for a timed level; below 0 takes away", (-999, 999), 1, add
        )

    def _ask_scale(self) -> None:
        def scale(rows: Sequence[Row], percent: int) -> None:
            self._edit("Scale the objectives", rows, lambda level: scaled_counts(level, percent))

        self._ask(
            "Collect, score, charge and yield counts, in percent of now", (1, 1000), 100, scale
        )

    def _edit(self, label: str, rows: Sequence[Row], edit: Callable[[Level], Level]) -> None:
        levels = {self._document.folder / r.file: edit(r.level) for r in rows if r.level}
        self._document.edit_levels(f"{label} of {counted(len(levels), 'level')}", levels)

    def _ask_position(self) -> None:
        def move(rows: Sequence[Row], number: int) -> None:
            files = {row.file for row in rows}
            others = [e.file for e in self._document.pack.entries if e.file not in files]
            self.move_before(list(files), next(iter(others[number - 1 :]), ""))

        first = min((row.number for row in self._chosen()), default=1)
        self._ask("The number that the first of them gets", (1, len(self._document)), first, move)
