"""The cargo that enters with the refill, under the rulebook's name for it."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QToolButton

from tilewright.editor.features.properties.section import Section, show_number, show_words
from tilewright.editor.frame.workbench import Workbench
from tilewright.engine.classic import SUPPLIED
from tilewright.engine.level import MAX_COUNT, MAX_SIDE, CoreSupply, Level
from tilewright.solver.wording import capitalised

_COLUMNS_A_LINE = 8


def with_supply(level: Level, on: bool) -> Level:
    wanted = [level.needed(each) for each in level.objectives if each.subject == SUPPLIED]
    return replace(level, cores=CoreSupply(max(wanted, default=3)) if on else None)


def toggle_column(level: Level, column: int) -> Level:
    supply = _supply(level)
    columns = tuple(sorted(set(supply.columns or range(level.cols)) ^ {column}))
    every = len(columns) == level.cols
    return replace(level, cores=replace(supply, columns=None if every else columns))


def _supply(level: Level) -> CoreSupply:
    return level.cores or CoreSupply(3)


class Cores(Section):
    title = "Cores"

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.supplied = self.switch("Cores enter with the refill", with_supply)
        self.total = self.number(
            "Cores in all",
            0,
            MAX_COUNT,
            lambda level, total: replace(level, cores=replace(_supply(level), total=total)),
            "Those that are painted or queued count toward this.",
        )
        self.at_once = self.number(
            "Cores at once",
            1,
            MAX_COUNT,
            lambda level, most: replace(level, cores=replace(_supply(level), at_once=most)),
            "None enters while this many are on the board.",
        )
        self.form.addRow(self.supplied)
        self._amounts = self.add_row("How many", self.total, "in all", self.at_once, "at once")
        self._entries = self.add_row("Columns")
        grid = QGridLayout()
        grid.setSpacing(1)
        self.columns = [self._column(column) for column in range(MAX_SIDE)]
        for column, button in enumerate(self.columns):
            grid.addWidget(button, *divmod(column, _COLUMNS_A_LINE))
        self._entries.addLayout(grid)
        self._entries.addStretch()

    def title_for(self, level: Level) -> str:
        return capitalised(level.rulebook[SUPPLIED].called(2))

    def part(self, level: Level) -> object:
        return level.cores, level.cols, self.title_for(level)

    def show_level(self, level: Level) -> None:
        supply, cargo = _supply(level), self.title_for(level)
        show_words(self.supplied, f"{cargo} enter with the refill")
        show_words(self.total, f"{cargo} in all")
        show_words(self.at_once, f"{cargo} at once")
        self.supplied.setChecked(level.cores is not None)
        for row in (self._amounts, self._entries):
            self.form.setRowVisible(row, level.cores is not None)
        show_number(self.total, supply.total)
        show_number(self.at_once, supply.at_once)
        for column, button in enumerate(self.columns):
            words = f"{cargo} may enter column {column + 1}"
            show_words(button, words, words)
            button.setVisible(level.cores is not None and column < level.cols)
            button.setChecked(supply.columns is None or column in supply.columns)

    def _column(self, column: int) -> QToolButton:
        button = self.field(QToolButton(), f"Column {column + 1}")
        button.setText(str(column + 1))
        button.setCheckable(True)
        button.setFixedWidth(26)
        change = partial(toggle_column, column=column)
        button.clicked.connect(lambda: self.edit("Set the columns of entry", change))
        return button
